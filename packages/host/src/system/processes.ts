import { clip, hideSecrets, MASK, shownEnvValue } from "@homelab/mcp-core";
import { type Probe, tagged } from "../shell/script.js";

export interface Process {
  pid: number;
  name: string;
  user?: string;
  state: string;
  /** Cores in use while it was watched. */
  cpu: number;
  memory: number;
  /** Its command line as it may be shown. */
  command(): string;
}

const TICKS_A_SECOND = 100;

/** Reads /proc, since ps differs between BusyBox and procps, and gives CPU use averaged over a process's life. */
export const processes: Probe<Process[]> = {
  script: String.raw`cd /proc || exit
sample() { echo "clock $(cat uptime)"; cat [0-9]*/stat | sed "s/^/$1 /"; }
sample before
sleep 0.5 || sleep 1
sample after
stat -c 'user %n %U' [0-9]*
grep -H VmRSS [0-9]*/status | sed 's/^/memory /'
head -v -c 4096 [0-9]*/cmdline | tr '\n\0' ' \1' | sed 's/ *==> \([0-9]*\)\/cmdline <== /\nargv \1 /g'`,
  read({ lines }) {
    const byPid = (key: string): Map<number, string> =>
      new Map(tagged(lines, key).map((line) => [Number.parseInt(line), line.replace(/^\S+\s*/, "")]));
    const [before, users, memory, argv] = [byPid("before"), byPid("user"), byPid("memory"), byPid("argv")];
    const [start = 0, end = 0] = tagged(lines, "clock").map(Number.parseFloat);
    // A process that is in only one sample is most likely one of this probe's own.
    const lasting = [...byPid("after")].filter(([pid]) => before.has(pid));
    return lasting.map(([pid, stat]) => {
      const { name, state, ticks } = parseStat(stat);
      const words = argv.get(pid)?.split("\x01").filter(Boolean) ?? [];
      return {
        pid,
        name,
        state,
        user: users.get(pid),
        cpu: (ticks - parseStat(before.get(pid) ?? "").ticks) / TICKS_A_SECOND / (end - start),
        memory: Number.parseInt(memory.get(pid) ?? "0") * 1024,
        command: () => (words.length > 0 ? shownCommand(words) : `[${name}]`),
      };
    });
  },
};

/** The name may hold spaces and brackets, so the fields are counted from its last bracket. */
function parseStat(stat: string): { name: string; state: string; ticks: number } {
  const close = stat.lastIndexOf(")");
  const fields = stat.slice(close + 2).split(" ");
  return { name: stat.slice(1, close), state: fields[0] ?? "", ticks: Number(fields[11]) + Number(fields[12]) };
}

const FLAG = /^(?:--[a-z][\w.-]*|-[A-Za-z]{1,2}|--?)$/;
const FILE = /^(?:\.{0,2}\/[\w@./-]*|[\w@./-]+\.(?:[cm]?js|py|sh|rb|php|jar|dll|ya?ml|toml|json|conf))$/;
const SUBCOMMAND = /^[a-z]{1,12}(?:[-:][a-z]{1,12})?$/;
/** Python's module, and the name and id of a QEMU guest or a container. */
const NAMING_FLAG = /^(?:-m|--?name|--?id)$/;

/** Any argument could be a password, whatever its flag is called, so only plainly harmless ones are shown. */
export function shownCommand(argv: string[]): string {
  // A program that sets its own title leaves one string.
  const [first = "", ...rest] = argv;
  const words = hideSecrets([...first.split(/\s+/), ...rest].slice(0, 40));
  const shown = words.map((word, index) => (index === 0 ? word : shownWord(word, words[index - 1] ?? "", index)));
  return clip(shown.filter((word, index) => word !== MASK || shown[index - 1] !== MASK).join(" "), 140);
}

function shownWord(word: string, previous: string, position: number): string {
  const [, flag, value] = /^(--?[\w.-]+)=(.*)/s.exec(word) ?? [];
  if (flag) return `${flag}=${shownValue(flag, value ?? "")}`;
  if (FLAG.test(word) || NAMING_FLAG.test(word)) return word;
  if (previous.startsWith("-") && !previous.includes("=")) return shownValue(previous, word);
  return FILE.test(word) || (position <= 2 && SUBCOMMAND.test(word)) ? word : MASK;
}

function shownValue(flag: string, value: string): string {
  if (FILE.test(value) || (NAMING_FLAG.test(flag) && /^[\w.,=-]+$/.test(value))) return value;
  return shownEnvValue(flag.replace(/^-+/, "").replace(/[.-]/g, "_"), value);
}
