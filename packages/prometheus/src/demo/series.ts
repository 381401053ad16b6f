import { DEMO_MACHINES, type DemoMachine, minutesAgo } from "@homelab/mcp-core/demo";
import type { Labels } from "@homelab/prometheus-model";
import { DEMO_ALERTS } from "@homelab/prometheus-model/demo";

export interface Series {
  labels: Labels;
  /** Its value at a time in epoch milliseconds, if it was scraped then. */
  at(time: number): number | undefined;
}

export interface DemoTarget {
  labels: Labels;
  scrapeUrl: string;
  downSince?: number;
}

const [GI, MI, DAY] = [2 ** 30, 2 ** 20, 86_400_000];
const NOW = minutesAgo(0);
const OLDEST = NOW - 15 * DAY;

/** The share of CPU and memory in use, and days since boot. */
const LOADS: Record<string, [cpu: number, memory: number, uptime: number]> = {
  pve1: [0.22, 0.71, 41],
  pve2: [0.06, 0.38, 41],
  "k3s-1": [0.31, 0.58, 19],
  "k3s-2": [0.18, 0.47, 19],
  "k3s-3": [0.12, 0.52, 19],
  dockerbox: [0.64, 0.77, 12],
  nas: [0.04, 0.19, 63],
};
const CONTAINERS: [name: string, cores: number, mebibytes: number][] = [
  ["jellyfin", 1.7, 1400],
  ["immich", 0.4, 1900],
  ["qbittorrent", 0.2, 620],
  ["sonarr", 0.03, 240],
  ["pihole", 0.01, 90],
];

/** Each metric's type and help. */
export const METADATA: Record<string, [type: string, help: string]> = {
  up: ["gauge", "1 if the last scrape worked."],
  node_uname_info: ["gauge", "Host name and kernel."],
  node_dmi_info: ["gauge", "Identity of the board."],
  node_boot_time_seconds: ["gauge", "When the machine booted."],
  node_load1: ["gauge", "Load average over one minute."],
  node_cpu_seconds_total: ["counter", "Time that each CPU spent in each mode."],
  node_memory_MemTotal_bytes: ["gauge", "Installed memory."],
  node_memory_MemAvailable_bytes: ["gauge", "Memory available to programs."],
  node_network_receive_bytes_total: ["counter", "Network traffic received."],
  node_filesystem_size_bytes: ["gauge", "Disk size."],
  node_filesystem_free_bytes: ["gauge", "Free disk space."],
  node_filesystem_avail_bytes: ["gauge", "Disk space available to users."],
  container_cpu_usage_seconds_total: ["counter", "CPU time used by a container."],
  container_memory_working_set_bytes: ["gauge", "Memory in use by a container."],
};

function target(job: string, instance: string, path = "/metrics", downSince?: number): DemoTarget {
  return { labels: { instance, job }, scrapeUrl: `http://${instance}${path}`, downSince };
}

function scraped({ labels, downSince = Infinity }: DemoTarget, name: string, own: Labels, at: Series["at"]): Series {
  return {
    labels: { __name__: name, ...labels, ...own },
    at: (time) => (time >= OLDEST && time < downSince ? at(time) : undefined),
  };
}

const wave = (time: number): number => Math.sin((time - NOW) / 400_000);
/** The total, in seconds, of a rate that swings a tenth around `rate` with `wave`. */
const counter = (rate: number, time: number): number =>
  rate * ((time - OLDEST) / 1000 + 40 * (1 - Math.cos((time - NOW) / 400_000)));

function filesystem(from: DemoTarget, labels: Labels, size: number, used: number, dailyGrowth = 0): Series[] {
  const free = (time: number): number =>
    Math.max(0, Math.round(size * (1 - used - (dailyGrowth * (time - NOW)) / DAY)));
  return [
    scraped(from, "node_filesystem_size_bytes", labels, () => size),
    scraped(from, "node_filesystem_free_bytes", labels, free),
    scraped(from, "node_filesystem_avail_bytes", labels, free),
  ];
}

function machineSeries({ name, uuid, cores, memoryGi }: DemoMachine, from: DemoTarget): Series[] {
  const [cpu = 0, memory = 0, uptime = 0] = LOADS[name] ?? [];
  const busy = (time: number): number => counter(cpu, time);
  const cpus = Array.from({ length: cores }, (_, index) => String(index)).flatMap((id) => [
    scraped(
      from,
      "node_cpu_seconds_total",
      { cpu: id, mode: "idle" },
      (time) => (time - OLDEST) / 1000 + 80 - busy(time),
    ),
    scraped(from, "node_cpu_seconds_total", { cpu: id, mode: "user" }, (time) => 0.8 * busy(time)),
    scraped(from, "node_cpu_seconds_total", { cpu: id, mode: "system" }, (time) => 0.2 * busy(time)),
  ]);
  const tank = { device: "tank", fstype: "zfs", mountpoint: "/mnt/tank" };
  return [
    ...cpus,
    scraped(from, "node_uname_info", { nodename: name, sysname: "Linux" }, () => 1),
    scraped(from, "node_dmi_info", { product_uuid: uuid }, () => 1),
    scraped(from, "node_boot_time_seconds", {}, () => Math.floor((NOW - uptime * DAY) / 1000)),
    scraped(from, "node_load1", {}, (time) => cores * cpu * (1 + wave(time) / 10)),
    scraped(from, "node_memory_MemTotal_bytes", {}, () => memoryGi * GI),
    scraped(from, "node_memory_MemAvailable_bytes", {}, (time) =>
      Math.round(memoryGi * GI * (1 - memory + wave(time) / 500)),
    ),
    scraped(from, "node_network_receive_bytes_total", { device: "eth0" }, (time) => counter(cpu * 4 * MI, time)),
    ...filesystem(from, { device: "/dev/sda1", fstype: "ext4", mountpoint: "/" }, 64 * GI, 0.2 + cpu / 2),
    ...(name === "nas" ? filesystem(from, tank, 7300 * GI, 0.91, 0.01) : []),
  ];
}

const exporters = Object.values(DEMO_MACHINES)
  .filter(({ name }) => name in LOADS)
  .map((machine) => {
    const downSince = machine.name === "k3s-3" ? minutesAgo(40) : undefined;
    return { machine, from: target("node", `${machine.ip}:9100`, "/metrics", downSince) };
  });
const cadvisor = target("cadvisor", `${DEMO_MACHINES.dockerbox.ip}:8080`);
const router = target("router", `${DEMO_MACHINES.router.ip}:9101`, "/metrics?access=canary-scrape-parameter");
const routerInfo = { api_key: "canary-label-value", upstream: "https://ddns:canary-label-url@ddns.lab.example/update" };

export const TARGETS: DemoTarget[] = [...exporters.map(({ from }) => from), cadvisor, router];

export const SERIES: Series[] = [
  ...TARGETS.map(({ downSince = Infinity, ...from }) => scraped(from, "up", {}, (time) => Number(time < downSince))),
  ...exporters.flatMap(({ machine, from }) => machineSeries(machine, from)),
  ...CONTAINERS.flatMap(([name, cores, mebibytes]) => [
    scraped(cadvisor, "container_cpu_usage_seconds_total", { image: name, name }, (time) => counter(cores, time)),
    scraped(cadvisor, "container_memory_working_set_bytes", { image: name, name }, () => mebibytes * MI),
  ]),
  scraped(router, "router_ddns_info", routerInfo, () => 1),
  ...DEMO_ALERTS.map(({ labels, since }) => ({
    labels: { __name__: "ALERTS", alertstate: "firing", ...labels },
    at: (time: number) => (time >= since ? 1 : undefined),
  })),
];
