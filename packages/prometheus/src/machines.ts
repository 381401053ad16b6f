import { addressOf, type Labels } from "@homelab/prometheus-model";
import type { Prometheus, Reading } from "./client.js";

/** A machine that a node exporter reports on, or did within the last day. */
export interface Machine {
  instance: string;
  name: string;
  job?: string;
  /** The name that the machine gives itself. */
  hostName?: string;
  isReporting: boolean;
}

export const CPU_BUSY = '1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle"}[5m]))';
export const MEMORY_USED =
  "1 - max by (instance) (node_memory_MemAvailable_bytes) / max by (instance) (node_memory_MemTotal_bytes)";

export async function machinesOf(client: Prometheus): Promise<Machine[]> {
  const [earlier, current] = await Promise.all([
    client.readings("last_over_time(node_uname_info[1d])"),
    client.readings("node_uname_info"),
  ]);
  const reporting = new Set(current.map(({ labels }) => hostNameOf(labels) ?? labels.instance));
  // A machine that has moved reports from its new address, and its old one is no machine.
  const silent = earlier.filter(({ labels }) => !reporting.has(hostNameOf(labels) ?? labels.instance));
  const machines = new Map<string, Machine>();
  for (const { labels } of [...silent, ...current]) {
    const { instance = "", job } = labels;
    const hostName = hostNameOf(labels);
    const name = hostName ?? addressOf(instance).host ?? instance;
    machines.set(instance, { instance, name, job, hostName, isReporting: reporting.has(hostName ?? instance) });
  }
  return [...machines.values()];
}

/** An exporter in a container reports the container's id as the name. */
function hostNameOf({ nodename }: Labels): string | undefined {
  return /^(?:[0-9a-f]{12}|localhost)$/.test(nodename ?? "") ? undefined : nodename;
}

export function byInstance(readings: Reading[]): Map<string | undefined, Reading> {
  return new Map(readings.map((reading) => [reading.labels.instance, reading]));
}
