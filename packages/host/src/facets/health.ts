import {
  bytes,
  currentScope,
  explain,
  type Finding,
  type Health,
  NEARLY_FULL,
  percent,
  withDeadline,
} from "@homelab/mcp-core";
import { gather, type Hosts, sayOnce } from "../client.js";
import type { Machine } from "../machine.js";
import { isConnectionFailure } from "../shell/ssh.js";
import { type Filesystem, filesystemFault, filesystems } from "../system/filesystems.js";
import { unitSecrets } from "../system/journal.js";
import type { SmartReport } from "../system/smart.js";
import { isOverheating, temperatures } from "../system/temperatures.js";
import { describeFailure, failedUnits, shortName } from "../system/units.js";
import { type Vitals, vitals } from "../system/vitals.js";
import { type Pool, zfs } from "../system/zfs.js";

type Fault = Pick<Finding, "problem" | "topic" | "next"> & { isCritical?: boolean };

const LEAST_MEMORY = 0.03;
/** SMART is given up this long before the other checks must be in. */
const SMART_MARGIN = 300;

export async function health(client: Hosts): Promise<Health> {
  const { results, failures } = await gather(client.machines, (machine) => examine(client, machine));
  const unreachable = failures.flatMap(({ machine, error }): Finding[] => {
    if (!isConnectionFailure(error)) return [];
    const problem = `SSH fails (${error.reason?.split(": ").at(-1)})`;
    return [{ subject: machine.name, problem, severity: "critical", about: machine.keys(), symptom: problem }];
  });
  const unknown = failures.filter(({ error }) => !isConnectionFailure(error));
  return {
    counts: [`hosts ${results.length}/${client.machines.length} answering`],
    findings: [...unreachable, ...results.flatMap(({ value }) => value.findings)],
    gaps: sayOnce([...unknown.map(({ error }) => explain(error)), ...results.flatMap(({ value }) => value.gaps)]),
  };
}

async function examine(client: Hosts, machine: Machine): Promise<{ findings: Finding[]; gaps: string[] }> {
  const [seen, smart] = await Promise.all([
    machine.ask({ secrets: unitSecrets(), failedUnits, vitals, temperatures, filesystems, zfs }),
    smartInTime(machine),
  ]);
  const diskHealth = client.call("host_disk_health", machine);
  const faults: Fault[] = [
    ...seen.filesystems.flatMap((filesystem) => storageFault(client, machine, filesystem) ?? []),
    ...seen.zfs.pools
      .flatMap((pool) => poolFaults(pool, seen.filesystems))
      .map((fault) => ({ ...fault, next: diskHealth })),
    ...smart.disks
      .filter((disk) => disk.faults.length > 0)
      .map(({ device, model, state, faults: reasons }) => ({
        problem: `${device}${model ? ` (${model})` : ""}: ${reasons.join(", ")}`,
        isCritical: state === "FAILED",
        next: diskHealth,
      })),
    ...memoryFaults(seen.vitals).map((fault) => ({
      ...fault,
      next: client.call("host_processes", machine, { sort: "memory" }),
    })),
    ...seen.temperatures.filter(isOverheating).map(({ chip, celsius, limit }) => ({
      problem: `${chip} is at ${celsius}°C, limit ${limit}°C`,
      next: client.call("host_processes", machine),
    })),
  ];
  const findings = [
    ...faults.map(({ isCritical, ...fault }): Finding => ({
      ...fault,
      subject: machine.name,
      severity: isCritical ? "critical" : "warning",
      about: { ref: machine.ref },
    })),
    ...seen.failedUnits.units.map((unit): Finding => ({
      subject: `${shortName(unit.name)} (unit on ${machine.name})`,
      problem: describeFailure(unit),
      severity: "critical",
      about: { ref: machine.unitRef(unit.name) },
      next: client.call("host_journal", machine, { name: shortName(unit.name) }),
    })),
  ];
  const gaps = [
    seen.failedUnits.gap && `units: ${seen.failedUnits.gap}`,
    !seen.vitals.memory && "memory: no /proc/meminfo",
    !seen.filesystems.some(({ usage }) => usage) && "filesystems: none could be measured",
    ...smart.gaps,
    ...seen.zfs.gaps,
  ];
  return { findings, gaps: gaps.filter(Boolean).map((gap) => `${machine.name} ${gap}`) };
}

function smartInTime(machine: Machine): Promise<SmartReport> {
  const limit = currentScope().deadline - Date.now() - SMART_MARGIN;
  return withDeadline("smartctl", limit, machine.smart).catch((error: unknown) => ({
    disks: [],
    gaps: [`SMART: ${explain(error)}`],
  }));
}

function storageFault(client: Hosts, machine: Machine, filesystem: Filesystem): Fault | undefined {
  const { mount, usage, isNetwork, isReadOnly } = filesystem;
  const fault = filesystemFault(filesystem);
  if (!fault) return undefined;
  if (!usage || isReadOnly) return { ...fault, next: client.call("host_journal", machine, { name: "kernel" }) };
  // A share that is filling up is its server's problem, which every client would repeat. A full one stops the clients too.
  if (isNetwork && !fault.isCritical) return undefined;
  return { ...fault, topic: `disk ${mount}`, next: client.call("host_disk_usage", machine, { path: mount }) };
}

function poolFaults({ name, faults, isCritical, size, allocated }: Pool, mounted: Filesystem[]): Fault[] {
  const found: Fault[] = faults.length > 0 ? [{ problem: `ZFS pool ${name}: ${faults.join("; ")}`, isCritical }] : [];
  const isSaid = mounted.some((each) => each.source.split("/")[0] === name && filesystemFault(each));
  // Volumes and snapshots can fill a pool while every dataset in it looks small.
  if (allocated / size >= NEARLY_FULL && !isSaid)
    found.push({ problem: `ZFS pool ${name} is ${percent(allocated, size)} full` });
  return found;
}

function memoryFaults({ memory }: Vitals): Fault[] {
  if (!memory || memory.available / memory.total >= LEAST_MEMORY) return [];
  return [{ problem: `memory is exhausted: ${bytes(memory.available)} of ${bytes(memory.total)} available` }];
}
