import { age, ago, causeIn, findOne, LabError, type LogLine, quote } from "@homelab/mcp-core";
import type { Machine } from "../machine.js";
import { NOT_INSTALLED, type Output, type Probe, reasonOf, sh } from "../shell/script.js";
import { entriesIn, JOURNALCTL, journalGap, unitSecrets } from "./journal.js";

export interface UnitStatus {
  name: string;
  /** systemd's properties, by its names for them. */
  properties: Record<string, string | undefined>;
  since?: number;
  /** What its latest run wrote, without systemd's own remarks. */
  log: string[];
  logGap?: string;
}

export interface Units<T> {
  units: T[];
  /** Why systemd could not be asked. */
  gap?: string;
}

export const NO_SYSTEMD = "systemd is not running";
const PROPERTIES =
  "Id,Description,LoadState,ActiveState,SubState,UnitFileState,Result,ExecMainCode,ExecMainStatus,MainPID,NRestarts,MemoryCurrent,StateChangeTimestamp,InvocationID,Job,Type,TriggeredBy,RequiredBy,BoundBy,ConsistsOf";
const MOST_EXPLAINED = 10;
/** A program may write just before systemd says "Started". This is half of the default pause between two runs. */
const HEAD_START = 50;
const KILLED = ["2", "3"];
const LIST = "systemctl --plain --no-legend --full";
const DESCRIBE = `describe() { TZ=UTC systemctl show --property=${PROPERTIES} -- "$1"; }
explain() { ${JOURNALCTL} --lines=40 --unit="$1" | sed 's/^/log /'; }`;

function gapOf(output: Output): string | undefined {
  if (output.exitCode === 0) return undefined;
  const isAbsent = output.exitCode === NOT_INSTALLED || /not been booted with systemd/.test(output.stderr);
  return isAbsent ? NO_SYSTEMD : reasonOf("systemctl", output);
}

function listing(script: string): Probe<Units<{ name: string; state: string }>> {
  return {
    script,
    read(output) {
      const rows = output.lines.map((line) => line.trim().split(/\s+/));
      const known = rows.filter(
        ([name = "", load]) =>
          /\w\.\w+$/.test(name) && !name.includes("@.") && !["not-found", "alias"].includes(load ?? ""),
      );
      return { units: known.map(([name = "", , , state = ""]) => ({ name, state })), gap: gapOf(output) };
    },
  };
}

const TYPES = "--type=service,timer,socket,mount,automount,swap,path,scope";
export const loadedUnits = listing(`${LIST} list-units --all ${TYPES}`);
const installedUnits = listing(`${LIST} list-unit-files ${TYPES}`);

/** A unit that crashes and is restarted after a pause never reaches the state "failed". */
export const failedUnits: Probe<Units<UnitStatus>> = {
  script: String.raw`${DESCRIBE}
failed=$(${LIST} list-units --state=failed,auto-restart) || exit
left=${MOST_EXPLAINED}
printf '%s\n' "$failed" | while read -r unit rest; do
  [ -n "$unit" ] || continue
  describe "$unit"
  [ $((left -= 1)) -lt 0 ] || explain "$unit"
  echo
done`,
  read: (output) => ({ units: statusesIn(output).filter(hasFailed), gap: gapOf(output) }),
};

function statusesIn(output: Output): UnitStatus[] {
  const blocks = output.lines.join("\n").split("\n\n").filter(Boolean);
  return blocks.map((block) => {
    const lines = block.split("\n");
    const properties = Object.fromEntries(
      lines.flatMap((line) => (/^\w+=./.test(line) ? [line.split(/=(.*)/, 2)] : [])),
    );
    const logged = lines.filter((line) => line.startsWith("log ")).map((line) => line.slice("log ".length));
    return {
      name: properties.Id ?? "",
      properties,
      since: Date.parse(properties.StateChangeTimestamp ?? "") || undefined,
      log: latestRunIn(entriesIn(logged, true).flat()),
      logGap: journalGap({ ...output, exitCode: 0 }),
    };
  });
}

/** By time and not by place: when journald is behind, it files a run's output before systemd's word of its start. */
function latestRunIn(lines: LogLine[]): string[] {
  const start = lines.findLast(({ text }) => /^systemd: Start(?:ing|ed) /.test(text))?.time ?? 0;
  return lines
    .filter(({ text, time = 0 }) => time >= start - HEAD_START && !text.startsWith("systemd: "))
    .map(({ text }) => text);
}

export async function statusOf(machine: Machine, unit: string): Promise<UnitStatus> {
  const status: Probe<UnitStatus> = {
    script: `${DESCRIBE}\n${sh`describe ${unit} && explain ${unit}`}`,
    read(output) {
      const [described] = statusesIn(output);
      if (!described) throw new LabError("upstream", `Cannot read ${unit} on ${machine.name}: ${gapOf(output)}`);
      return described;
    },
  };
  return (await machine.ask({ secrets: unitSecrets(unit), status })).status;
}

/** A unit's full name. Only names that the host itself listed go back to it, so none is read as an option or a glob. */
export async function findUnit(machine: Machine, name: string): Promise<string> {
  const { units, gap } = (await machine.ask({ loadedUnits })).loadedUnits;
  if (gap)
    throw new LabError(
      gap === NO_SYSTEMD ? "not-found" : "upstream",
      `Cannot look for units on ${machine.name}: ${gap}`,
    );
  const loaded = units.find((unit) => [unit.name, shortName(unit.name)].includes(name));
  if (loaded) return loaded.name;
  // systemd unloads units that are stopped and disabled, and listing their files is slow.
  const installed = (await machine.ask({ installedUnits })).installedUnits.units;
  const names = new Set([...units, ...installed].map((unit) => unit.name));
  // As for systemctl, a name without a suffix means a service.
  const candidates = [...names].filter((unit) => name.includes(".") || unit.endsWith(".service"));
  return findOne(name, candidates, {
    what: `unit on ${machine.name}`,
    names: (unit) => [shortName(unit), name.includes(".") ? unit : undefined],
  });
}

export function shortName(unit: string): string {
  return unit.replace(/\.service$/, "");
}

export async function unitMatcher(globs: string[]): Promise<(unit: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch(globs);
  return (unit) => matches(unit) || matches(shortName(unit));
}

/** "active (running) for 3d", or why it failed. */
export function describeState(unit: UnitStatus): string {
  if (hasFailed(unit)) return describeFailure(unit);
  const { ActiveState, SubState } = unit.properties;
  return `${ActiveState} (${SubState})${unit.since ? ` for ${age(unit.since)}` : ""}`;
}

export function hasFailed({ properties: { ActiveState, SubState, Result } }: UnitStatus): boolean {
  return ActiveState === "failed" || (SubState === "auto-restart" && Result !== "success");
}

/** `failed 3h ago, exit 1: "repository is locked"`. */
export function describeFailure({ properties, since, log, logGap }: UnitStatus): string {
  const { ActiveState, Result = "", ExecMainCode = "", ExecMainStatus = "0", NRestarts } = properties;
  const state = ActiveState === "failed" ? `failed${since ? ` ${ago(since)}` : ""}` : `crash loop x${NRestarts}`;
  const ending = ExecMainStatus !== "0" && `${KILLED.includes(ExecMainCode) ? "signal" : "exit"} ${ExecMainStatus}`;
  const result = ending && /^(?:exit-code|signal)$/.test(Result) ? undefined : Result;
  const cause = causeIn(log);
  const how = [state, result, ending].filter(Boolean).join(", ");
  if (cause) return `${how}: ${quote(cause)}`;
  return logGap ? `${how}; its log is not readable` : how;
}
