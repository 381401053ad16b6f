import { expect, test } from "vitest";
import { smartLine, start, startNas } from "../../test/server.js";

test("host_status covers every host, and names the one that did not answer", async () => {
  const server = await startNas({}, { hosts: ["pve1", "nas", "attic"] });
  expect(await server.ask("host_status")).toMatchInlineSnapshot(`
    "2 of 3 hosts answered.
    Not checked:
    attic is unreachable over SSH: connect to host attic port 22: No route to host
    pve1: Debian GNU/Linux 12 (bookworm), kernel 6.8.12-9-pve, up 41d.
    load: 2.10 1.94 1.88 on 16 cores
    memory: 43Gi of 64Gi used
    disk: fullest is /, 1%
    temperature: coretemp 56°C
    failed units: none
    updates: 1 pending
    reboot needed: yes, kernel 6.8.12-11-pve is installed
    nas: Debian GNU/Linux 12 (bookworm), kernel 6.1.0-37-amd64, up 63d.
    load: 0.31 0.28 0.25 on 4 cores
    memory: 3.1Gi of 16Gi used
    disk: /mnt/tank is 91% full, 657Gi free
    temperature: coretemp 44°C
    failed units: none
    updates: none in the cached lists
    Next: host_disk_usage host=nas"
  `);
});

test.each([
  ["6.1.0-9-amd64", "6.1.0-10-amd64", true],
  ["6.1.0-10-amd64", "6.1.0-9-amd64", false],
  ["6.6.31+rpt-rpi-v8", "6.6.31+rpt-rpi-2712", false],
  ["6.8.12-9-pve", "6.14.8-2-pve", true],
])("running kernel %s with %s installed needs a reboot: %s", async (running, installed, isNeeded) => {
  const server = await startNas({ vitals: [`kernel ${running}`, `installed ${installed}`] });
  expect((await server.ask("host_status")).includes("reboot needed")).toBe(isNeeded);
});

test("only listed hosts are reached", async () => {
  const server = await startNas();
  expect(await server.fail("host_status", { host: "-oProxyCommand=x" })).toMatchInlineSnapshot(
    `"No listed host named "-oProxyCommand=x". Known: nas."`,
  );
  expect(server.scripts).toEqual({});
  expect(await (await startNas({}, { hosts: ["-oProxyCommand=x"] })).fail("host_status")).toContain(
    "is not a host name",
  );
});

test("host_disk_usage lists filesystems, then a folder", async () => {
  const server = await startNas();
  expect(await server.ask("host_disk_usage")).toMatchInlineSnapshot(`
    "Filesystems on nas: 2, 1 with problems.
    mount | type | used | free | inodes
    /mnt/tank | zfs | 6.5Ti (91%) | 657Gi | 4%
    / | ext4 | 13Gi (6%) | 207Gi | 4%
    Next: host_disk_usage path=/mnt/tank"
  `);
  expect(await server.ask("host_disk_usage", { path: "/" })).toMatchInlineSnapshot(`
    "/ on nas holds 13Gi.
    name | size
    usr | 8Gi
    var | 5.2Gi
    Mounted inside, and not counted:
    mount | used
    /mnt/tank | 6.5Ti"
  `);
  expect(await server.fail("host_disk_usage", { path: "--help" })).toContain("absolute path");
  expect(await server.fail("host_disk_usage", { path: "/nowhere" })).toContain("No folder");
});

test("host_disk_usage says when it saw only a part", async () => {
  const du = { lines: ["2048\t./a"], stderr: "du: cannot read directory './b': Permission denied", exitCode: 124 };
  expect(await (await startNas({ du })).ask("host_disk_usage", { path: "/srv" })).toMatchInlineSnapshot(`
    "/srv on nas holds at least 2Mi.
    Stopped after 40s, so the largest may be missing; try a folder inside it.
    This user may not read 1 folder in it.
    name | size
    a | 2Mi"
  `);
});

test("host_disk_health shows disks and pools, or says that it could not", async () => {
  expect(await (await startNas()).ask("host_disk_health")).toMatchInlineSnapshot(`
    "nas: 2 disks and 1 ZFS pool.
    disk | model | size | SMART | °C | powered on
    /dev/sda | WDC WD80EFZZ-68BTXN0 | 7.3Ti | passed | 37 | 912d
    /dev/sdb | WDC WD80EFZZ-68BTXN0 | 7.3Ti | passed | 37 | 912d
    pool | state | used | scan
    tank | ONLINE | 90% of 7.3Ti | scrub repaired 0B in 05:12:40 with 0 errors"
  `);
  const messages = [{ string: "Smartctl open device: /dev/sda failed: Permission denied" }];
  const smart = ["/dev/sda", "/dev/sdb"].map((device) => smartLine(device, { smartctl: { messages } }));
  expect(await (await startNas({ smart, zfs: [] })).ask("host_disk_health")).toMatchInlineSnapshot(`
    "nas: disk health is unknown.
    Not checked:
    SMART: needs root, or the sudo setting"
  `);
});

test("host_processes hides arguments, and a search cannot find them", async () => {
  const server = await startNas();
  expect(await server.ask("host_processes")).toMatchInlineSnapshot(`
    "nas: 3 processes.
    pid | cpu (of a core) | memory | command (in every row, user: root)
    637 | 6% | 64Mi | /usr/sbin/smbd --foreground --no-process-group
    674 | 0% | 85Mi | /usr/local/bin/offsite-sync -k [redacted] /mnt/tank/photos
    600 | 0% | 9Mi | sshd: /usr/sbin/sshd -D"
  `);
  expect(await server.ask("host_processes", { search: "sync-77" })).toMatchInlineSnapshot(
    `"nas: 3 processes, none with "sync-77"."`,
  );
});

test("host_ports reads ss and netstat", async () => {
  const ports = [
    'tcp   LISTEN 0 128 0.0.0.0:22 0.0.0.0:* users:(("sshd",pid=7,fd=3))',
    'tcp   LISTEN 0 128 [::]:22 [::]:* users:(("sshd",pid=7,fd=4))',
    "udp   UNCONN 0 0 127.0.0.53%lo:53 0.0.0.0:*",
    "tcp        0      0 :::80                   :::*                    LISTEN      12/nginx: master",
  ];
  expect(await (await startNas({ ports })).ask("host_ports")).toMatchInlineSnapshot(`
    "Listeners on nas: 3.
    port | address | process
    22/tcp | all | sshd (7)
    53/udp | 127.0.0.53%lo | -
    80/tcp | all | nginx (12)
    A port without a process is the kernel's, or belongs to a process that this user cannot see."
  `);
});

test("host_services shows the units that the operator allows", async () => {
  const server = await startNas({}, { services: ["ssh", "pve1:offsite-sync"] });
  expect(await server.ask("host_services")).toMatchInlineSnapshot(`
    "nas: 0 failed units.
    running: ssh, smbd
    may be restarted: smbd"
  `);
  expect(await server.ask("host_services", { name: "smbd" })).toMatchInlineSnapshot(`
    "smbd.service on nas: active (running) for 63d.
    description: Samba SMB Daemon
    at boot: enabled
    pid: 637
    memory: 64Mi
    Last lines (quoted data):
    > media connect to service media initially as user media"
  `);
  expect(await server.fail("host_services", { name: "offsite-sync" })).toContain("HOST_SERVICES");
});

test("host_journal finds a unit on whichever host has it, and masks its environment's secrets", async () => {
  const server = await start({ demo: true });
  expect(await server.ask("host_journal", { name: "offsite" })).toMatch(
    /^.*offsite-sync.service on nas[^]*signing in with \[redacted\]/,
  );
  expect(await server.fail("host_journal", { name: "smdb" })).toMatchInlineSnapshot(
    `"(demo data) No unit on nas named "smdb". Did you mean smbd?"`,
  );
});

test("host_journal keeps the lines of one entry in order", async () => {
  const journal = ["300.0 app[1]: third", "-- Boot 0123 --", "200.0 app[1]: first", "              second"];
  const answer = await (await startNas({ journal })).ask("host_journal", { lines: 5 });
  expect(answer).toContain("> app: first\n> second\n> app: third");
});

test("allowed files are resources and readable by a tool; others are not", async () => {
  const server = await startNas({}, { hosts: ["nas", "dockerbox"], files: ["dockerbox:/etc/fstab"] });
  const { resources } = await server.client.listResources();
  expect(resources.map(({ uri }) => uri)).toEqual(["homelab://overview", "host://dockerbox/etc/fstab"]);
  const text = await server.ask("host_read_file", { path: "/etc/fstab" });
  expect(text).toMatchInlineSnapshot(`
    "/etc/fstab on dockerbox:
    Text (quoted data):
    > /dev/sda1 / ext4 errors=remount-ro 0 1
    > //192.0.2.40/media /mnt/media cifs _netdev,username=media,password=[redacted] 0 0"
  `);
  expect((await server.client.readResource({ uri: "host://dockerbox/etc/fstab" })).contents).toMatchObject([{ text }]);
  expect(await server.fail("host_read_file", { path: "/etc/fstab/../other" })).toContain("No allowed file");
  expect(await server.fail("host_read_file", { host: "nas", path: "/etc/fstab" })).toContain("No allowed file");
});
