import { bytes, count, duration, percent, some, toolsFor } from "@homelab/mcp-core";
import { fromEach, hostArgument, type Hosts } from "../client.js";
import { filesystemFault, filesystems, usedShare } from "../system/filesystems.js";
import { updates } from "../system/packages.js";
import { isOverheating, temperatures } from "../system/temperatures.js";
import { failedUnits, shortName } from "../system/units.js";
import { type Vitals, vitals } from "../system/vitals.js";

const { readTool } = toolsFor<Hosts>();

export const status = readTool({
  name: "host_status",
  description: "Load, memory, temperatures, uptime, pending updates and reboots of Linux hosts.",
  keywords: "server machine cpu ram swap hot heat kernel os version upgrade apt ssh",
  input: { host: hostArgument },
  run: ({ host }, { client }) =>
    fromEach(client.choose(host), async (machine) => {
      const seen = await machine.ask({ vitals, temperatures, filesystems, failedUnits, updates });
      const { system, kernel, uptime, load, cores, oomKills, rebootReason } = seen.vitals;
      const faults = seen.filesystems.flatMap((filesystem) => filesystemFault(filesystem)?.problem ?? []);
      const [fullest] = seen.filesystems
        .filter(({ usage, isReadOnly }) => usage && !isReadOnly)
        .sort((a, b) => usedShare(b) - usedShare(a));
      const failed = seen.failedUnits.units.map(({ name }) => shortName(name));
      const heat = seen.temperatures.map(
        (sensor) => `${sensor.chip} ${sensor.celsius}°C${isOverheating(sensor) ? ` (limit ${sensor.limit}°C)` : ""}`,
      );
      const facts = {
        load: load && `${load} on ${count(cores, "core")}`,
        memory: describeMemory(seen.vitals.memory),
        "OOM kills since boot": oomKills || undefined,
        disk: some(faults, 3) || (fullest && `fullest is ${fullest.mount}, ${percent(usedShare(fullest))}`),
        temperature: heat.join(", "),
        "failed units": seen.failedUnits.gap ? `not checked (${seen.failedUnits.gap})` : some(failed) || "none",
        updates: seen.updates,
        "reboot needed": rebootReason && `yes, ${rebootReason}`,
      };
      const headline = [system, `kernel ${kernel}`, uptime && `up ${duration(uptime)}`];
      return {
        summary: `${machine.name}: ${headline.filter(Boolean).join(", ")}.`,
        sections: [{ facts }],
        isTroubled: failed.length > 0 || faults.length > 0 || seen.temperatures.some(isOverheating),
        next: [
          ...(failed.length > 0 ? [client.call("host_services", machine)] : []),
          ...(faults.length > 0 ? [client.call("host_disk_usage", machine)] : []),
        ],
      };
    }),
});

function describeMemory(memory: Vitals["memory"]): string {
  if (!memory) return "not checked (no /proc/meminfo)";
  const swap = memory.swapUsed > 0 ? `; swap ${bytes(memory.swapUsed)} of ${bytes(memory.swapTotal)}` : "";
  return `${bytes(memory.total - memory.available)} of ${bytes(memory.total)} used${swap}`;
}
