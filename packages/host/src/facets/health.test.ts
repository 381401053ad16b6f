import { expect, test } from "vitest";
import { mount, smartLine, start, startNas } from "../../test/server.js";
import { startDemo } from "../demo/index.js";
import { host } from "../index.js";

const overviewWith = async (...args: Parameters<typeof startNas>) =>
  (await startNas({ filesystems: [mount("/")], ...args[0] }, args[1])).ask("host_overview");

test("the demo has one problem, which the share's client does not repeat", async () => {
  expect(await (await start({ demo: true })).ask("host_overview")).toMatchInlineSnapshot(`
    "(demo data) 1 problem. host: hosts 3/3 answering.
    - nas: /mnt/tank is 91% full, 657Gi free"
  `);
});

test("names full, read-only and dead filesystems", async () => {
  const filesystems = [
    "fstab / errors=remount-ro",
    mount("/", { options: "ro,relatime" }),
    mount("/srv/my\\0040data", { used: 100 }),
    mount("/var", { inodes: 96 }),
    mount("/opt/bound/var", { inodes: 96, source: "/dev/disk/var" }),
    "mount 192.0.2.9:/export /mnt/old nfs4 rw network 137 ",
  ];
  expect(await overviewWith({ filesystems })).toMatchInlineSnapshot(`
    "4 problems. host: hosts 1/1 answering.
    - nas: / is mounted read-only
    - nas: /mnt/old (192.0.2.9:/export) is not responding
    - nas: /srv/my data is 100% full, 0B free
    - nas: /var has used 96% of its inodes"
  `);
});

test("names failed units with the cause from their last run", async () => {
  const failedUnits = [
    "Id=restic.service",
    "ActiveState=failed",
    "Result=exit-code",
    "ExecMainCode=1",
    "ExecMainStatus=1",
    "log 100.0 restic[4]: Fatal: no space left on device",
    "log 200.0 systemd[1]: Starting restic.service...",
    "log 201.0 restic[9]: repository is locked, key canary-host-env-30d4",
    "log 202.0 systemd[1]: Failed to start restic.service.",
    "",
    "Id=ml.service",
    "SubState=auto-restart",
    "Result=oom-kill",
    "ExecMainCode=2",
    "ExecMainStatus=9",
    "NRestarts=4",
    "",
    "Id=poller.service",
    "SubState=auto-restart",
    "Result=success",
  ];
  expect(await overviewWith({ failedUnits })).toMatchInlineSnapshot(`
    "2 problems. host: hosts 1/1 answering.
    - restic (unit on nas): failed, exit 1: "repository is locked, key [redacted]"
    - ml (unit on nas): crash loop x4, oom-kill, signal 9"
  `);
});

test.each([
  ["its output is filed before its start", "200.3", "Starting"],
  ["it wrote before systemd said that it had started", "199.99", "Started"],
])("names a unit's cause when %s", async (_, written, word) => {
  const failedUnits = [
    "Id=restic.service",
    "ActiveState=failed",
    "Result=exit-code",
    "ExecMainStatus=1",
    "log 100.0 restic[4]: Fatal: no space left on device",
    `log ${written} restic[9]: repository is locked`,
    `log 200.0 systemd[1]: ${word} restic.service`,
  ];
  expect(await overviewWith({ failedUnits })).toContain('exit 1: "repository is locked"');
});

test("names failing disks, a degraded pool, exhausted memory and heat", async () => {
  const table = [{ id: 197, raw: { value: 8 } }];
  const answer = await overviewWith({
    smart: [
      smartLine("/dev/sda", { model_name: "WD80", smart_status: { passed: true }, ata_smart_attributes: { table } }),
      smartLine("/dev/nvme0n1", { smart_status: { passed: false } }),
    ],
    zfs: [
      "listed tank\tDEGRADED\t1000\t950",
      "  pool: tank",
      "\ttank        DEGRADED     0     0     0",
      "\t  raidz1-0  DEGRADED     0     0     0",
      "\t    sda     FAULTED     12     0     0  too many errors",
      "\t    sdb     ONLINE       0     0  1.2K",
      "\tspares",
      "\t  sdc       AVAIL",
      "errors: 3 data errors, use '-v' for a list",
    ],
    vitals: ["MemTotal: 8388608 kB", "MemAvailable: 102400 kB"],
    temperatures: ["coretemp 60000 100000", "coretemp 97000 100000"],
  });
  expect(answer).toMatchInlineSnapshot(`
    "6 problems. host: hosts 1/1 answering.
    - nas: ZFS pool tank: DEGRADED; sda FAULTED, sdb has 1.2K checksum errors; 3 data errors
    - nas: /dev/nvme0n1: SMART says it is failing
    - nas: ZFS pool tank is 95% full
    - nas: /dev/sda (WD80): 8 unreadable sectors
    - nas: memory is exhausted: 100Mi of 8Gi available
    - nas: coretemp is at 97°C, limit 100°C"
  `);
});

test("raises no false alarm", async () => {
  const answer = await overviewWith({
    filesystems: ["fstab / ro", mount("/", { options: "ro", used: 100 }), mount("/srv", { used: 89 })],
    vitals: [
      "MemTotal: 8388608 kB",
      "MemAvailable: 102400 kB",
      "size 4 4294967296",
      "c_min 4 268435456",
      "reboot asked",
    ],
    temperatures: ["k10temp 95000 "],
    smart: [
      smartLine("/dev/sda", { smartctl: { messages: [{ string: "Device is in STANDBY mode, exit(2)" }] } }),
      smartLine("/dev/sdb", {
        smart_status: { passed: true },
        ata_smart_attributes: { table: [{ id: 5, raw: { value: 8 } }] },
      }),
    ],
  });
  expect(answer).toMatchInlineSnapshot(`"No problems. host: hosts 1/1 answering."`);
});

test("says what could not be checked, and finds an unreachable host", async () => {
  const missing = { exitCode: 127 };
  const answer = await overviewWith(
    { failedUnits: missing, smart: missing, zfs: { exitCode: 137 } },
    { hosts: ["nas", "attic"] },
  );
  expect(answer).toMatchInlineSnapshot(`
    "1 problem. host: hosts 1/2 answering.
    - host attic: unreachable; SSH fails (No route to host)
    Not checked: host: nas units: systemd is not running; host: nas SMART: smartctl is not installed; host: nas ZFS: zpool gave no answer in time."
  `);
});

test("a host that hangs is a gap, and does not cost the others' findings", async () => {
  const { settings, run } = startDemo();
  const hanging: typeof run = (program, args, options) =>
    args.includes("pve1") ? new Promise(() => {}) : run(program, args, options);
  const server = await start({ plugins: [{ ...host, demo: async () => ({ settings, run: hanging }) }], demo: true });
  expect(await server.ask("host_overview")).toMatch(
    /1 problem[^]*nas: \/mnt\/tank[^]*Not checked.*pve1 gave no answer/,
  );
});
