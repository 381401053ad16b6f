import { bytes, clip, count, LabError, redact, some, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { fromEach, type HostAnswer, hostArgument, type Hosts } from "../client.js";
import type { Machine } from "../machine.js";
import {
  describeFailure,
  describeState,
  failedUnits,
  findUnit,
  hasFailed,
  loadedUnits,
  shortName,
  statusOf,
  unitMatcher,
} from "../system/units.js";
import { unitSecrets } from "../system/journal.js";

const { readTool } = toolsFor<Hosts>();

const LAST_LINES = 5;

export const services = readTool({
  name: "host_services",
  description: "Failed systemd units with their reason, and running services; with a name, one unit's status.",
  keywords: "systemctl daemon timer crashed active enabled",
  input: { host: hostArgument, name: z.string().optional().describe("A unit") },
  run: ({ host, name }, { client }) =>
    fromEach(client.choose(host), (machine) =>
      name ? describeUnit(client, machine, name) : listUnits(client, machine),
    ),
});

function shownMatcher(machine: Machine): ReturnType<typeof unitMatcher> {
  return unitMatcher([...machine.allowed("services"), ...machine.allowed("restartable")]);
}

async function listUnits(client: Hosts, machine: Machine): Promise<HostAnswer> {
  const { failedUnits: failed, loadedUnits: loaded } = await machine.ask({
    secrets: unitSecrets(),
    failedUnits,
    loadedUnits,
  });
  if (failed.gap) return { summary: `${machine.name}: units were not checked (${failed.gap}).` };
  const isShown = await shownMatcher(machine);
  const running = loaded.units.filter(
    ({ name, state }) => state === "running" && name.endsWith(".service") && isShown(name),
  );
  const [first] = failed.units;
  return {
    summary: `${machine.name}: ${count(failed.units.length, "failed unit")}.`,
    sections: [
      { lines: failed.units.map((unit) => `- ${shortName(unit.name)}: ${describeFailure(unit)}`) },
      {
        facts: {
          running: some(
            running.map(({ name }) => shortName(name)),
            60,
          ),
          "may be restarted": machine.allowed("restartable").join(", "),
        },
      },
    ],
    isTroubled: first !== undefined,
    next: first && [client.call("host_journal", machine, { name: shortName(first.name) })],
  };
}

async function describeUnit(client: Hosts, machine: Machine, name: string): Promise<HostAnswer> {
  const unit = await statusOf(machine, await findUnit(machine, name));
  if (!hasFailed(unit) && !(await shownMatcher(machine))(unit.name))
    throw new LabError("refused", `${unit.name} has not failed, and is not among the units shown on ${machine.name}`, {
      fix: "The operator can add it to HOST_SERVICES.",
    });
  const { Description, UnitFileState, MainPID, NRestarts, MemoryCurrent, TriggeredBy } = unit.properties;
  const memory = Number(MemoryCurrent);
  const facts = {
    description: Description === unit.name ? undefined : Description,
    "at boot": UnitFileState,
    "started by": TriggeredBy,
    pid: Number(MainPID) || undefined,
    // Older versions write "not measured" as the largest 64-bit number.
    memory: Number.isSafeInteger(memory) ? bytes(memory) : undefined,
    restarts: Number(NRestarts) || undefined,
    log: unit.logGap,
  };
  const lastLines = redact(unit.log.join("\n")).split("\n").slice(-LAST_LINES);
  return {
    summary: `${unit.name} on ${machine.name}: ${describeState(unit)}.`,
    sections: [{ facts }, { title: "Last lines", quoted: lastLines.map((line) => clip(line)) }],
    isTroubled: hasFailed(unit),
    next: hasFailed(unit) ? [client.call("host_journal", machine, { name: shortName(unit.name) })] : undefined,
  };
}
