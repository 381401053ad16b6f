import { LabError, type LogLine, type LogSource, maskEnvSecrets } from "@homelab/mcp-core";
import { split } from "shlex";
import type { Machine } from "../machine.js";
import { type Output, plain, type Probe, reasonOf, sh } from "../shell/script.js";

export const JOURNALCTL = "journalctl --no-pager --no-hostname --all --output=short-unix";

export interface JournalFilter {
  unit?: string;
  priority?: string;
  isKernel?: boolean;
}

/** Masks the secrets in units' environments and environment files, which their programs may have logged. */
export function unitSecrets(pattern = "*.service"): Probe<void> {
  return {
    script: sh`systemctl show --property=Environment,EnvironmentFiles -- ${pattern} | while IFS== read -r key value; do
  case $key in
    Environment) printf '%s\n' "$value" ;;
    EnvironmentFiles) cat "$(printf %s "$value" | sed 's/ (ignore_errors=.*//')"; echo ;;
  esac
done`,
    read({ lines }) {
      const assignments = lines.flatMap((line) => [line, ...wordsOf(line)]).map((word) => /^\s*(\w+)=(.*)/s.exec(word));
      maskEnvSecrets(assignments.flatMap((match) => (match?.[1] ? [[match[1], match[2]] as const] : [])));
    },
  };
}

function wordsOf(line: string): string[] {
  try {
    return split(line);
  } catch {
    // An environment file may hold an unpaired quote.
    return [];
  }
}

/** journalctl succeeds without rights or files, and only hints that it shows next to nothing. */
export function journalGap(output: Output): string | undefined {
  if (/not seeing messages|insufficient permissions/.test(output.stderr))
    return "this user may not read the journal; add it to the systemd-journal group";
  if (/No journal files were found/.test(output.stderr)) return "there are no journal files";
  return output.exitCode === 0 ? undefined : reasonOf("journalctl", output);
}

export function journalOf(machine: Machine, { unit, priority, isKernel }: JournalFilter): LogSource {
  return {
    label: machine.name,
    async *read({ since, tail }) {
      const filters = [
        unit && `--unit=${unit}`,
        priority && `--priority=${priority}`,
        since && `--since=@${Math.max(0, Math.floor(since.getTime() / 1000))}`,
        isKernel && "_TRANSPORT=kernel",
      ].filter((word) => typeof word === "string");
      // With --since and without --reverse, some versions give the first lines in place of the last.
      const { journal } = await machine.ask({
        secrets: unitSecrets(unit),
        journal: plain(`${JOURNALCTL} ${sh`--reverse --lines=${tail} ${filters}`}`),
      });
      const gap = journalGap(journal);
      if (gap) throw new LabError("upstream", `Cannot read the journal of ${machine.name}: ${gap}`);
      yield entriesIn(journal.lines, unit !== undefined)
        .reverse()
        .flat();
    },
  };
}

/** Each entry's lines. Within one unit the program's name says nothing, so only systemd's own lines keep theirs. */
export function entriesIn(lines: string[], isOneUnit: boolean): LogLine[][] {
  const entries: LogLine[][] = [];
  for (const line of lines) {
    const [, seconds, program, message] = /^(\d+\.\d+) (.+?)(?:\[\d+\])?: ?(.*)/s.exec(line) ?? [];
    const last = entries.at(-1);
    if (message === undefined) {
      if (line.startsWith(" ")) last?.push({ text: line.trimStart(), time: last[0]?.time });
      continue;
    }
    const text = isOneUnit && program !== "systemd" ? message : `${program}: ${message}`;
    entries.push([{ text, time: Number(seconds) * 1000 }]);
  }
  return entries;
}
