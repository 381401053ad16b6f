// What each probe prints on a demo host, in the real programs' formats.
import { minutesAgo } from "@homelab/mcp-core/demo";
import { split } from "shlex";
import { type DemoHost, GI } from "./hosts.js";
import { journalLines, listUnits, pidOf, showUnit } from "./units.js";

export type Printed = string[] | { lines?: string[]; stderr?: string; exitCode: number };
type Answerer = (host: DemoHost, script: string) => Printed;

const kibibytes = (gibibytes: number): number => Math.round(gibibytes * 1024 ** 2);
/** The path that a script tests first, as in `[ -d /srv ]`. */
const testedPath = (script: string): string => split(script.split("\n")[0] ?? "")[2] ?? "";
const MISSING = { exitCode: 3 };

const filesystems: Answerer = ({ mounts }) =>
  mounts.map(({ source, mount, type, sizeGi, share }) => {
    const [blocks, free] = [kibibytes(sizeGi), kibibytes(sizeGi * (1 - share))];
    const [kind, inodes] = type === "cifs" ? ["network", "0 0"] : ["local", "6553600 6291456"];
    return `mount ${source} ${mount} ${type} rw,relatime ${kind} 0 1024 ${blocks} ${free} ${free} ${inodes}`;
  });

const processes: Answerer = (host) => [
  "clock 1000.00",
  "clock 1000.50",
  ...Object.entries(host.units).flatMap(([name, { argv, memoryMi, cpuPercent = 0 }]) => {
    const pid = pidOf(host, name);
    const stat = (ticks: number): string =>
      `${pid} (${name.split(".")[0]}) S 1 ${pid} ${pid} 0 -1 4194560 0 0 0 0 ${ticks} 0`;
    return [
      `before ${stat(900)}`,
      `after ${stat(900 + cpuPercent / 2)}`,
      `user ${pid} root`,
      `memory ${pid}/status:VmRSS:\t${memoryMi * 1024} kB`,
      `argv ${pid} ${argv.join("\x01")}`,
    ];
  }),
];

const smart: Answerer = ({ disks }) =>
  disks.map(({ name, model, sizeGi, celsius, hours }) => {
    const details = name.startsWith("nvme")
      ? { nvme_smart_health_information_log: { percentage_used: 7, media_errors: 0 } }
      : { rotation_rate: 5640, ata_smart_attributes: { table: [5, 197].map((id) => ({ id, raw: { value: 0 } })) } };
    const report = {
      model_name: model,
      user_capacity: { bytes: sizeGi * GI },
      smart_status: { passed: true },
      temperature: { current: celsius },
      power_on_time: { hours },
    };
    return `disk /dev/${name} ${JSON.stringify({ ...report, ...details })}`;
  });

function poolStatus({ name, disks }: DemoHost["pools"][number]): string[] {
  return [
    `  pool: ${name}`,
    " state: ONLINE",
    "  scan: scrub repaired 0B in 05:12:40 with 0 errors",
    "config:",
    "\tNAME        STATE     READ WRITE CKSUM",
    ...[name, "  mirror-0", ...disks.map((disk) => `    ${disk}`)].map(
      (row) => `\t${row.padEnd(11)} ONLINE       0     0     0`,
    ),
    "errors: No known data errors",
  ];
}

const namedCommand: Answerer = ({ pools }, script) => {
  if (script.includes("zpool scrub")) return [];
  return ["NAME  USED", ...pools.flatMap(({ name }) => [`${name}@weekly-1  41.2G`, `${name}@weekly-2  12.7G`])];
};

/** By the name that the probe is asked under. */
export const ANSWERS: Record<string, Answerer> = {
  identity: ({ machine }) => [
    `hostname ${machine.name}`,
    `uuid ${machine.uuid}`,
    `link 2: eth0: <BROADCAST,MULTICAST,UP> mtu 1500 state UP \\    link/ether ${machine.mac} brd ff:ff:ff:ff:ff:ff`,
    `addr 2: eth0    inet ${machine.ip}/24 brd 192.0.2.255 scope global eth0`,
  ],
  vitals: ({ machine, kernel, newKernel = kernel, bootedAt, load, usedMemoryGi }) => [
    `kernel ${kernel}`,
    'system "Debian GNU/Linux 12 (bookworm)"',
    `uptime ${(Date.now() - bootedAt) / 1000} 0`,
    `load ${load} 1/412 90211`,
    `cores ${machine.cores}`,
    `MemTotal: ${kibibytes(machine.memoryGi)} kB`,
    `MemAvailable: ${kibibytes(machine.memoryGi - usedMemoryGi)} kB`,
    `installed ${newKernel}`,
  ],
  temperatures: ({ machine }) => (machine.guest ? [] : [`coretemp ${(40 + machine.cores) * 1000} 100000`]),
  filesystems,
  processes,
  smart,
  zfs: ({ pools }) => [
    ...pools.map(
      ({ name, sizeGi, share }) => `listed ${name}\tONLINE\t${sizeGi * GI}\t${Math.round(sizeGi * share) * GI}`,
    ),
    ...pools.flatMap(poolStatus),
  ],
  du({ folders }, script) {
    const entries = Object.entries(folders[testedPath(script)] ?? {});
    const total = entries.reduce((sum, [, size]) => sum + size, 0);
    if (entries.length === 0) return MISSING;
    return [...entries.map(([name, size]) => `${kibibytes(size)}\t./${name}`), `${kibibytes(total)}\t.`];
  },
  file: ({ fstab }, script) => (testedPath(script) === "/etc/fstab" ? fstab : MISSING),
  ports: (host) =>
    Object.entries(host.units)
      .filter(([, { port }]) => port)
      .map(
        ([name, { port }]) =>
          `tcp LISTEN 0 128 0.0.0.0:${port} 0.0.0.0:* users:(("${name.split(".")[0]}",pid=${pidOf(host, name)},fd=3))`,
      ),
  updates: ({ upgradable }) => ["Listing...", ...upgradable],
  boots: ({ bootedAt }) => [`btime ${Math.floor(bootedAt / 1000)}`],
  packageHistory: ({ upgraded }) => [
    "zone +0000",
    ...upgraded.map(
      ([minutes, change]) =>
        `dpkg ${new Date(minutesAgo(minutes)).toISOString().slice(0, 19).replace("T", " ")} upgrade ${change}`,
    ),
  ],
  secrets: ({ units }) => Object.values(units).flatMap(({ environment }) => environment ?? []),
  failedUnits: () => [],
  loadedUnits: listUnits,
  installedUnits: ({ units }) => Object.keys(units).map((name) => `${name} enabled enabled`),
  status: (host, script) => showUnit(host, /^describe (\S+)/m.exec(script)?.[1] ?? ""),
  journal: journalLines,
  kernelErrors: journalLines,
  restart({ units }, script) {
    const unit = units[split(script).at(-1) ?? ""];
    if (unit) unit.restartedAt = Date.now();
    return unit ? [] : { exitCode: 5, stderr: "Failed to restart: Unit not found." };
  },
  namedCommand,
};
