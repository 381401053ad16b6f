// A machine for the lab tests: real systemd, journald and sshd, reached on a loopback port with keys of its own.
import { execFileSync, spawn } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort } from "@homelab/mcp-core/testing";
import { vi } from "vitest";

const service = (body: string, needs = "After=systemd-journald.service") =>
  `[Unit]\nDefaultDependencies=no\n${needs}\n[Service]\n${body}\n`;

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export async function startTestbox() {
  const folder = mkdtempSync(join(tmpdir(), "testbox-"));
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  const newKey = (name: string) => {
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", join(folder, name)]);
    return readFileSync(join(folder, `${name}.pub`), "utf8");
  };
  const [port, closedPort] = [await freePort(), await freePort()];
  const [hostKey, otherKey] = [newKey("host_key"), newKey("other_key")];
  write("etc/authorized_keys", newKey("user_key"));
  write("known_hosts", `testbox ${hostKey}changed ${otherKey}`);
  write(
    "ssh_config",
    `Host stranger\n HostKeyAlias stranger\n StrictHostKeyChecking no
Host changed\n HostKeyAlias changed
Host locked\n User nobody-here
Host guest\n User guest
Host small\n User small
Host metal\n User metal
Host admin\n User admin
Host off\n Port ${closedPort}
Host *\n HostName 127.0.0.1\n Port ${port}\n User root\n HostKeyAlias testbox\n IdentityFile ${folder}/user_key
 IdentitiesOnly yes\n IdentityAgent none\n UserKnownHostsFile ${folder}/known_hosts\n GlobalKnownHostsFile /dev/null\n`,
  );
  write(
    "sshd_config",
    `ListenAddress 127.0.0.1:${port}\nHostKey ${folder}/host_key\nAuthorizedKeysFile /etc/authorized_keys
StrictModes no\nUsePAM no\nPasswordAuthentication no\nPidFile none\nLogLevel VERBOSE
Match User small\n ForceCommand ${folder}/busybox-only
Match User metal\n ForceCommand unshare --mount sh ${beside("metal.sh")}\n`,
  );
  // Every folder of programs is replaced by BusyBox's, as on Alpine or OpenWrt.
  mkdirSync(join(folder, "busybox"));
  execFileSync("cp", ["/bin/busybox", join(folder, "busybox")]);
  execFileSync(join(folder, "busybox/busybox"), ["--install", join(folder, "busybox")]);
  write(
    "busybox-only",
    `#!/bin/sh\nexec unshare --mount ${folder}/busybox/sh -c 'for to in /usr/sbin /usr/local/bin /usr/bin; do ${folder}/busybox/mount --bind ${folder}/busybox $to; done; exec $SSH_ORIGINAL_COMMAND'\n`,
  );
  chmodSync(join(folder, "busybox-only"), 0o755);

  const users = [
    "root:*:0:0",
    "small:*:0:0",
    "metal:*:0:0",
    "admin:*:4241:4241",
    "guest:*:4242:4242",
    "sshd:*:4243:4243",
    "messagebus:*:4244:4244",
  ];
  write("etc/passwd", users.map((user) => `${user}::/:/bin/sh\n`).join(""));
  write(
    "etc/sudoers",
    "Defaults !fqdn, !pam_session, !pam_acct_mgmt, !pam_setcred\nadmin ALL=(root) NOPASSWD: /usr/bin/systemctl --no-ask-password --no-block restart web.service\n",
  );
  write("etc/hosts", "127.0.0.1 localhost testbox\n");
  write("etc/machine-id", "0123456789abcdef0123456789abcdef\n");
  write("etc/systemd/journald.conf", "[Journal]\nStorage=volatile\nReadKMsg=no\nAudit=no\nRateLimitBurst=0\n");
  write("etc/fstab", "//nas/media /mnt/media cifs username=media,password=canary-fstab-1,vers=3.0 0 0\n");
  write("etc/backup.env", 'REPO_PASSWORD="canary-envfile-2"\n');
  const units = {
    "test.target": "[Unit]\nWants=systemd-journald.service sshd.service dbus.service web.service backup.service\n",
    "systemd-journald.socket": `[Unit]\nDefaultDependencies=no\n[Socket]\nListenStream=/run/systemd/journal/stdout
ListenDatagram=/run/systemd/journal/socket\nPassCredentials=yes\n`,
    "systemd-journald.service": service(
      "Type=notify\nExecStart=/lib/systemd/systemd-journald\nStandardOutput=null",
      "Requires=systemd-journald.socket\nAfter=systemd-journald.socket",
    ),
    "dbus.socket": "[Unit]\nDefaultDependencies=no\n[Socket]\nListenStream=/run/dbus/system_bus_socket\n",
    "dbus.service": service(
      "ExecStart=/usr/bin/dbus-daemon --system --address=systemd: --nofork --nopidfile --systemd-activation",
      "Requires=dbus.socket\nAfter=dbus.socket",
    ),
    "sshd.service": service(`ExecStart=/usr/sbin/sshd -D -e -f ${folder}/sshd_config`),
    "web.service": service(
      `Environment=API_KEY=canary-unit-3\nExecStart=/bin/sh -c 'seq -f "request %%g" 300; echo "using $$API_KEY"; exec sleep 9999'`,
    ),
    "flaky.service": service(
      `Restart=always\nRestartSec=1h\nExecStart=/bin/sh -c 'echo "port 80 is already in use"; sleep 0.3; exit 1'`,
    ),
    "backup.service": service(
      `Type=oneshot\nEnvironmentFile=/etc/backup.env
ExecStart=/bin/sh -c 'echo "cannot open repository with $$REPO_PASSWORD: permission denied"; echo bye; sleep 0.3; exit 3'`,
    ),
  };
  for (const [name, text] of Object.entries(units)) write(`units/${name}`, text);

  const cgroup = join(/^\S+ (\S+) cgroup2 /m.exec(readFileSync("/proc/mounts", "utf8"))![1]!, basename(folder));
  mkdirSync(cgroup);
  const boot = beside("boot.sh");
  const enter = `echo $$ >"$1/cgroup.procs" && exec unshare --mount --pid --uts --ipc --cgroup --fork --kill-child --mount-proc sh "$2" "$3"`;
  const init = spawn("sh", ["-c", enter, "sh", cgroup, boot, folder], { stdio: ["ignore", "inherit", "inherit"] });
  const sshConfig = join(folder, "ssh_config");
  const ssh = (command: string) =>
    execFileSync("ssh", ["-F", sshConfig, "-oBatchMode=yes", "testbox", command], { encoding: "utf8", stdio: "pipe" });
  const stop = async () => {
    init.kill("SIGKILL");
    const removeCgroup = () => execFileSync("find", [cgroup, "-depth", "-type", "d", "-delete"], { stdio: "pipe" });
    await vi.waitFor(removeCgroup, { timeout: 30_000, interval: 200 });
    rmSync(folder, { recursive: true });
  };
  try {
    await vi.waitFor(() => ssh("systemctl is-failed backup"), { timeout: 40_000, interval: 500 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { folder, port, sshConfig, ssh, stop };
}
