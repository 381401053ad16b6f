#!/bin/sh
# Process 1 of a test machine: real systemd, journald and sshd in private namespaces. systemd sees only the
# units in $1/units, so none of the outer machine's services, generators or clean-up jobs run.
set -eu
hostname testbox
for folder in /run /var/log /dev/shm; do mount -t tmpfs -o mode=755 tmpfs $folder; done
mount -t tmpfs tmpfs /sys/fs/cgroup
mount -t cgroup2 cgroup2 /sys/fs/cgroup
for folder in /proc/sys /sys; do
  mount --rbind $folder $folder
  mount -o remount,bind,ro $folder
done
mount --bind /dev/null /dev/kmsg
[ ! -e /dev/console ] || mount --bind /dev/null /dev/console
mount -t overlay -o "lowerdir=$1/etc:/etc" overlay /etc
mount -t tmpfs -o size=1m,nr_inodes=100 tmpfs /mnt
mkdir /run/sshd /run/dbus
exec env -i container=test SYSTEMD_UNIT_PATH="$1/units" SYSTEMD_GENERATOR_PATH="$1/none" \
  SYSTEMD_ENVIRONMENT_GENERATOR_PATH="$1/none" /lib/systemd/systemd --system --unit=test.target
