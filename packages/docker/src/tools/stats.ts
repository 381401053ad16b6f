import { setTimeout as sleep } from "node:timers/promises";
import { bytes, count, percent, type Row, sum, urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import type { Stats } from "../api.js";
import { type DockerClient, ignoreMissing, readTool } from "../client.js";
import type { Container } from "../container.js";
import { findGroup, groupName } from "../find.js";

const SAMPLE_MILLISECONDS = 1000;
const ROWS_SHOWN = 25;

interface Usage {
  name: string;
  /** In cores. */
  cpu?: number;
  memory?: number;
  latest: Stats;
}

export const stats = readTool({
  name: "docker_stats",
  description: "CPU, memory, network and disk use of running containers, heaviest first.",
  keywords: "top ram load resources usage hog busiest",
  timeout: 45,
  input: { name: groupName.optional(), sort: z.enum(["cpu", "memory"]).default("cpu") },
  async run({ name, sort }, { client }) {
    const [all, machine] = await Promise.all([client.containers(), client.machine()]);
    const group = name ? findGroup(name, all) : undefined;
    const running = (group?.members ?? all).filter(({ state }) => state === "running");
    if (running.length === 0)
      return { summary: `Nothing is running ${group ? `of ${group.title}` : `on ${machine.Name}`}.` };

    const usages = await Promise.all(running.map((container) => measure(client, container)));
    usages.sort((a, b) => (b[sort] ?? -1) - (a[sort] ?? -1) || (b.memory ?? 0) - (a.memory ?? 0));
    const rows = usages.map((usage) => toRow(usage, machine.MemTotal ?? Infinity));
    const total = (key: "cpu" | "memory", show: (amount: number) => string): string =>
      usages.some((usage) => usage[key] !== undefined) ? show(sum(usages.map((usage) => usage[key]))) : "unknown";
    const cpu = `CPU ${total("cpu", percent)} of ${(machine.NCPU ?? 1) * 100}%`;
    const memory = `memory ${total("memory", bytes)} of ${bytes(machine.MemTotal ?? 0)}`;
    const rest = rows.slice(ROWS_SHOWN);
    return {
      summary: `${count(rows.length, "container")} on ${machine.Name}: ${cpu}, ${memory}. Traffic is since each started.`,
      sections: [{ rows: rows.slice(0, ROWS_SHOWN) }],
      more: rest.length > 0 ? { what: `the ${rest.length} lighter ones`, sections: () => [{ rows: rest }] } : undefined,
    };
  },
});

/** Two samples of our own, because engines disagree about `precpu_stats` and `system_cpu_usage`. */
async function measure(client: DockerClient, { id, name }: Container): Promise<Usage> {
  const query = { stream: false, "one-shot": true };
  const sample = async (): Promise<Stats> =>
    (await client.json<Stats>(urlPath`/containers/${id}/stats`, { query }).catch(ignoreMissing)) ?? {};
  const [first] = await Promise.all([sample(), sleep(SAMPLE_MILLISECONDS)]);
  const latest = await sample();
  const cpuTime = ({ cpu_stats }: Stats): number => cpu_stats?.cpu_usage?.total_usage ?? NaN;
  const cpu = (cpuTime(latest) - cpuTime(first)) / 1e6 / (Date.parse(latest.read ?? "") - Date.parse(first.read ?? ""));
  return { name, latest, cpu: Number.isFinite(cpu) && cpu >= 0 ? cpu : undefined, memory: workingSet(latest) };
}

/** Without the file cache that the kernel can drop, as `docker stats` counts. */
function workingSet({ memory_stats: { usage, stats: parts } = {} }: Stats): number | undefined {
  if (!usage) return undefined;
  const cache = parts?.total_inactive_file ?? parts?.inactive_file ?? 0;
  return cache < usage ? usage - cache : usage;
}

function toRow({ name, cpu, memory, latest }: Usage, hostMemory: number): Row {
  const limit = latest.memory_stats?.limit ?? Infinity;
  const interfaces = Object.values(latest.networks ?? {});
  const transfers = latest.blkio_stats?.io_service_bytes_recursive ?? [];
  const traffic = (key: "rx_bytes" | "tx_bytes"): string => bytes(sum(interfaces.map((counters) => counters[key])));
  const disk = (operation: string): string =>
    bytes(sum(transfers.filter(({ op }) => op.toLowerCase() === operation).map(({ value }) => value)));
  return {
    name,
    cpu: cpu === undefined ? "unknown" : percent(cpu),
    memory: memory === undefined ? "unknown" : bytes(memory) + (limit < hostMemory ? ` of ${bytes(limit)}` : ""),
    "net in/out": interfaces.length > 0 ? `${traffic("rx_bytes")}/${traffic("tx_bytes")}` : undefined,
    "disk read/written": transfers.length > 0 ? `${disk("read")}/${disk("write")}` : undefined,
  };
}
