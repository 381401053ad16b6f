#!/bin/sh
# Runs an SSH command as if on real hardware, in a mount namespace with an invented /sys. smartctl is the real
# one, though it finds no disk; zpool prints a degraded pool.
set -eu
put() { mkdir -p "${1%/*}" && printf '%s\n' "$2" >"$1"; }
for folder in /sys /dev /run/systemd /usr/local/sbin; do mount -t tmpfs tmpfs $folder; done
mknod /dev/null c 1 3
touch /dev/sdzy /dev/sdzz
put /sys/class/hwmon/hwmon0/name coretemp
put /sys/class/hwmon/hwmon0/temp1_input 98000
put /sys/class/hwmon/hwmon0/temp1_crit 100000
put /sys/class/hwmon/hwmon0/temp2_input 60000
put /sys/class/hwmon/hwmon1/name nct6775
put /sys/class/hwmon/hwmon1/temp1_input 127000
put /sys/block/sdzy/size 1000
put /sys/block/sdzy/device/vendor QEMU
put /sys/block/sdzz/size 1000
put /sys/block/sdzz/device/vendor ATA
mkdir -p /sys/module/zfs
put /usr/local/sbin/zpool '#!/bin/sh
[ "$1" = list ] && exec printf "tank\tDEGRADED\t1000000\t500000\n"
printf "  pool: tank\n state: DEGRADED\nconfig:\n\n\tsda  FAULTED  3  0  0  too many errors\n\nerrors: No known data errors\n"'
chmod +x /usr/local/sbin/zpool
exec $SSH_ORIGINAL_COMMAND
