import {
  age,
  bytes,
  count,
  findAll,
  groupBy,
  LabError,
  number,
  percent,
  type Row,
  type Section,
  timeArgument,
  some,
  toolsFor,
} from "@homelab/mcp-core";
import { addressOf, resultAnswer, spanOf } from "@homelab/prometheus-model";
import * as z from "zod";
import type { Prometheus, Reading } from "../client.js";
import { describeDisk, type Disk, disksOf, isInTrouble } from "../disks.js";
import { byInstance, CPU_BUSY, type Machine, machinesOf, MEMORY_USED } from "../machines.js";

const { readTool } = toolsFor<Prometheus>();

// cAdvisor also reports whole pods and system slices, which have no image, and each pod's sandbox.
const CONTAINERS = '{image!="",container!="POD"}';
const busiest = (series: string): string => `topk(5, sum by (namespace, pod, name) (${series}) >= 0.001)`;

/** More rows would push the full disks, trends and containers off the first page. */
const MACHINES_SHOWN = 30;

interface Usage {
  machine: Machine;
  cpu?: number;
  memory?: number;
  disk?: number;
  disks: Disk[];
  row: Row;
}

export const hosts = readTool({
  name: "prometheus_hosts",
  description: "CPU, memory, disk and days until full for each machine, and the busiest containers. No PromQL needed.",
  keywords: "node exporter servers usage top most ram load space filling capacity uptime trend history",
  input: {
    name: z.string().optional().describe("One machine, with all its disks"),
    sort: z.enum(["cpu", "memory", "disk"]).default("cpu").describe("Default cpu"),
    since: timeArgument().optional().describe("Adds CPU and memory trends, such as 1h"),
  },
  async run({ name, sort, since }, { client }) {
    const [all, containers] = await Promise.all([usageOf(client), name ? [] : busiestContainers(client)]);
    if (all.length === 0 && containers.length === 0) {
      return { summary: "No machine reports node-exporter metrics (node_uname_info).", next: ["prometheus_targets"] };
    }
    const chosen = name ? findAll(name, all, { what: "machine", names: namesOf }) : all;
    chosen.sort((a, b) => (b[sort] ?? -1) - (a[sort] ?? -1));
    const [shown, rest] = [chosen.slice(0, MACHINES_SHOWN), chosen.slice(MACHINES_SHOWN)];
    const otherDisks = chosen.flatMap(({ machine, disks }, index) =>
      disks
        // A row has the fullest.
        .slice(index < MACHINES_SHOWN ? 1 : 0)
        .flatMap((disk) => (name || isInTrouble(disk) ? `${machine.name} ${describeDisk(disk)}` : [])),
    );
    const silent = rest.filter(({ machine }) => !machine.isReporting).map(({ machine }) => machine.name);
    const rowsOf = (part: Usage[]): Section => ({ rows: part.map(({ row }) => row) });
    return {
      summary: `${count(chosen.length, "machine")}${chosen.length > 1 ? `, by ${sort}` : ""}. CPU is a 5m average.`,
      sections: [
        rowsOf(shown),
        { facts: { "Not reporting": some(silent, 20) } },
        { title: "Other disks", lines: otherDisks },
        ...(since ? await trends(client, chosen, since) : []),
        { title: "Busiest containers", lines: containers },
      ],
      more: rest[0] && { what: `the other ${rest.length} machines`, sections: () => [rowsOf(rest)] },
    };
  },
});

function namesOf({ machine }: Usage): (string | undefined)[] {
  return [machine.name, machine.instance, addressOf(machine.instance).ip];
}

async function usageOf(client: Prometheus): Promise<Usage[]> {
  const read = (query: string): Promise<Map<string | undefined, Reading>> => client.readings(query).then(byInstance);
  const [machines, allDisks, busy, cores, used, total, boots] = await Promise.all([
    machinesOf(client),
    disksOf(client),
    read(CPU_BUSY),
    read('count by (instance) (count by (instance, cpu) (node_cpu_seconds_total{mode="idle"}))'),
    read(MEMORY_USED),
    read("node_memory_MemTotal_bytes"),
    read("node_boot_time_seconds"),
  ]);
  const disksByInstance = groupBy(allDisks, ({ instance }) => instance);
  return machines.map((machine) => {
    const { instance, name } = machine;
    if (!machine.isReporting) return { machine, disks: [], row: { host: name, cpu: "not reporting" } };
    const [cpu, coreCount, memory, size, boot] = [busy, cores, used, total, boots].map((of) => of.get(instance)?.value);
    const disks = disksByInstance.get(instance) ?? [];
    const row = {
      host: name,
      cpu: cpu === undefined ? undefined : `${percent(Math.max(0, cpu))} of ${count(coreCount ?? 1, "core")}`,
      memory: memory === undefined ? undefined : `${percent(memory)} of ${bytes(size ?? NaN)}`,
      "fullest disk": disks[0] && describeDisk(disks[0]),
      up: boot && age(boot * 1000),
    };
    return { machine, cpu, memory, disk: disks[0]?.used, disks, row };
  });
}

async function busiestContainers(client: Prometheus): Promise<string[]> {
  const line = async (title: string, series: string, format: (value: number) => string): Promise<string[]> => {
    const readings = (await client.readings(busiest(series))).sort((a, b) => b.value - a.value);
    const named = readings.map(({ labels: { namespace, pod, name }, value }) => {
      return `${pod ? `${namespace}/${pod}` : name} ${format(value)}`;
    });
    return named.length > 0 ? [`${title}: ${named.join(", ")}`] : [];
  };
  const lines = await Promise.all([
    line("CPU cores", `rate(container_cpu_usage_seconds_total${CONTAINERS}[5m])`, (cores) =>
      number(+cores.toPrecision(2)),
    ),
    line("Memory", `container_memory_working_set_bytes${CONTAINERS}`, bytes),
  ]);
  return lines.flat();
}

async function trends(client: Prometheus, chosen: Usage[], since: Date): Promise<Section[]> {
  if (since.getTime() >= Date.now()) throw new LabError("input", "since must be in the past");
  const span = spanOf(since.getTime(), Date.now());
  const names = new Map(chosen.map(({ machine }) => [machine.instance, machine.name]));
  const trend = async (what: string, query: string): Promise<Section[]> => {
    const result = (await client.series(query, span)).flatMap(({ metric, values }) => {
      const host = names.get(metric.instance ?? "");
      return host ? { metric: { host }, values } : [];
    });
    const [table, ...notes] = resultAnswer({ resultType: "matrix", result }, { format: percent, span }).sections ?? [];
    return table ? [{ ...table, title: `${what} over ${age(since)}` }, ...notes] : [];
  };
  return (await Promise.all([trend("CPU", CPU_BUSY), trend("Memory", MEMORY_USED)])).flat();
}
