import { ago, bytes, count, duration, type Entity, quote } from "@homelab/mcp-core";
import type { Hosts } from "../client.js";
import { plain } from "../shell/script.js";
import { entriesIn, JOURNALCTL } from "../system/journal.js";
import { vitals } from "../system/vitals.js";

const KERNEL_LINES = 2;
const kernelErrors = plain(
  `${JOURNALCTL} --reverse --lines=${KERNEL_LINES} --since=-1h --priority=err _TRANSPORT=kernel`,
);

/** For a host, or another system's view of one: its load, and what its kernel last complained of. */
export async function evidence(client: Hosts, entity: Entity): Promise<string[]> {
  const machine = client.machines.find(({ ref, name }) => entity.ref === ref || (entity.layer && entity.name === name));
  if (!machine || entity.isDown) return [];
  const seen = await machine.ask({ vitals, kernelErrors });
  const { load, cores, memory, uptime } = seen.vitals;
  const readings = [
    uptime && `up ${duration(uptime)}`,
    load && `load ${load.split(" ")[0]} on ${count(cores, "core")}`,
    memory && `${bytes(memory.available)} of ${bytes(memory.total)} memory available`,
  ];
  const errors = entriesIn(seen.kernelErrors.lines, true).flatMap((entry) => entry.slice(0, 1));
  return [
    `${machine.name}: ${readings.filter(Boolean).join(", ")}`,
    ...errors.map(({ text, time = 0 }) => `kernel, ${ago(time)}: ${quote(text, 140)}`),
  ];
}
