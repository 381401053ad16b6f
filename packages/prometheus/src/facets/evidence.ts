import { bytes, type Entity, percent, type ToolContext } from "@homelab/mcp-core";
import { addressOf, type Labels, selectorText } from "@homelab/prometheus-model";
import type { Prometheus } from "../client.js";
import { describeDisk, disksOf, isInTrouble } from "../disks.js";
import { byInstance, CPU_BUSY, machinesOf, MEMORY_USED } from "../machines.js";

const NEAR_LIMIT = 0.85;
const MUCH_THROTTLED = 0.25;
const BUSY = 0.9;

/** Only metrics that point at a cause; a quiet workload gives none. */
export async function evidence(entity: Entity, { client }: ToolContext<Prometheus>): Promise<string[]> {
  const { ref, name, namespace = "", layer } = entity;
  if (ref.startsWith("k8s:Pod/")) return containerEvidence(client, { namespace, pod: name });
  if (ref.startsWith("docker:container/")) return containerEvidence(client, { name });
  return layer ? machineEvidence(client, entity) : [];
}

async function containerEvidence(client: Prometheus, labels: Labels): Promise<string[]> {
  const own = Object.entries(labels).map(([name, value]) => ({ name, operator: "=", value }));
  const selector = selectorText([...own, { name: "image", operator: "!=", value: "" }]);
  const periods = (kind: string): string =>
    `sum by (container) (rate(container_cpu_cfs_${kind}_total${selector}[15m]))`;
  const [peaks, limits, throttling] = await Promise.all([
    client.readings(`max by (container) (max_over_time(container_memory_working_set_bytes${selector}[1h]))`),
    client.readings(`max by (container) (last_over_time(container_spec_memory_limit_bytes${selector}[1h])) > 0`),
    client.readings(`${periods("throttled_periods")} / ${periods("periods")} > ${MUCH_THROTTLED}`),
  ]);
  const who = ({ container }: Labels): string => (container ? `${container}: ` : "");
  const memory = limits.flatMap((limit) => {
    const peak = peaks.find((reading) => reading.labels.container === limit.labels.container)?.value ?? 0;
    if (peak < limit.value * NEAR_LIMIT) return [];
    return `${who(limit.labels)}memory peaked at ${bytes(peak)} of its ${bytes(limit.value)} limit in the last hour`;
  });
  const cpu = throttling.map((share) => `${who(share.labels)}CPU throttled in ${percent(share.value)} of periods`);
  return [...memory, ...cpu].slice(0, 2);
}

async function machineEvidence(client: Prometheus, { name, identity }: Entity): Promise<string[]> {
  const keys = new Set([name, identity?.host, identity?.ip].flat().filter(Boolean));
  const machine = (await machinesOf(client)).find((one) => keys.has(one.name) || keys.has(addressOf(one.instance).ip));
  if (!machine?.isReporting) return [];
  const [disks, memory, cpu] = await Promise.all([
    disksOf(client),
    client.readings(`${MEMORY_USED} > ${BUSY}`).then((all) => byInstance(all).get(machine.instance)),
    client.readings(`${CPU_BUSY} > ${BUSY}`).then((all) => byInstance(all).get(machine.instance)),
  ]);
  return [
    ...disks.filter((disk) => disk.instance === machine.instance && isInTrouble(disk)).map(describeDisk),
    ...(memory ? [`memory ${percent(memory.value)} used`] : []),
    ...(cpu ? [`CPU ${percent(cpu.value)} busy over 5m`] : []),
  ].slice(0, 2);
}
