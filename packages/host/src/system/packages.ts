import { count, some } from "@homelab/mcp-core";
import { NOT_INSTALLED, type Probe, reasonOf, tagged } from "../shell/script.js";

/** Read from the package lists as they are: refreshing them would be a change, and slow. */
export const updates: Probe<string> = {
  script: `has() { command -v "$1" >/dev/null; }
if has apt; then
  ls /var/lib/apt/lists | grep -q Packages || { echo "the package lists are empty" >&2; exit 1; }
  timeout 8 apt list --upgradable 2>/dev/null
elif has dnf; then timeout 8 dnf --cacheonly --quiet check-update || [ $? = 100 ]
elif has apk; then timeout 8 apk version -l '<'
elif has pacman; then timeout 8 pacman -Qu || [ $? = 1 ]
else exit 127; fi`,
  read(output) {
    if (output.exitCode === NOT_INSTALLED) return "not checked (no apt, dnf, apk or pacman)";
    if (output.exitCode !== 0) return `not checked (${reasonOf("the package manager", output)})`;
    const pending = output.lines.filter((line) => /\[upgradable|^\S+\.\w+ +\S*\d\S* +\S+\s*$| < | -> /.test(line));
    const security = pending.filter((line) => /^\S+\/\S*-security/.test(line)).length;
    if (pending.length === 0) return "none in the cached lists";
    return `${pending.length} pending${security > 0 ? `, ${security} for security` : ""}`;
  },
};

export interface PackageRun {
  time: number;
  what: string;
}

interface PackageChange {
  time: number;
  verb: string;
  text: string;
}

/** Changes closer together than this are one run of the package manager. */
const ONE_RUN = 10 * 60_000;
const VERBS: Record<string, string> = { upgrade: "upgraded", install: "installed", remove: "removed" };

export const packageHistory: Probe<{ runs: PackageRun[]; oldest?: number }> = {
  script: String.raw`echo "zone $(date +%z)"
grep -hE '^[^ ]+ [^ ]+ (upgrade|install|remove) ' /var/log/dpkg.log.1 /var/log/dpkg.log | tail -n 3000 | sed 's/^/dpkg /'
grep -E 'ALPM] (upgraded|installed|removed) ' /var/log/pacman.log | tail -n 3000 | sed 's/^/pacman /'
[ -e /var/log/dpkg.log ] || timeout 3 rpm -qa --qf 'rpm %{INSTALLTIME} %{NAME} %{VERSION}\n'`,
  read({ lines }) {
    const changes = [
      ...tagged(lines, "dpkg").map((line) => fromDpkg(line, tagged(lines.slice(0, 1), "zone")[0] ?? "Z")),
      ...tagged(lines, "pacman").map(fromPacman),
      ...tagged(lines, "rpm").map(fromRpm),
    ].filter(({ time }) => Number.isFinite(time));
    changes.sort((a, b) => a.time - b.time);
    const runs: PackageChange[][] = [];
    for (const change of changes) {
      const run = runs.at(-1);
      if (run && change.time - (run.at(-1)?.time ?? 0) < ONE_RUN) run.push(change);
      else runs.push([change]);
    }
    return { runs: runs.map(describeRun), oldest: changes[0]?.time };
  },
};

/** dpkg writes local time, without a zone. */
function fromDpkg(line: string, zone: string): PackageChange {
  const [day, clock, action = "", name = "", from, to] = line.split(" ");
  const versions = action === "upgrade" ? ` ${from} → ${to}` : "";
  return {
    time: Date.parse(`${day}T${clock}${zone}`),
    verb: VERBS[action] ?? action,
    text: name.split(":")[0] + versions,
  };
}

function fromPacman(line: string): PackageChange {
  const [, time = "", verb = "", name, versions = ""] = /^\[(.*?)\] \[ALPM\] (\w+) (\S+) \((.*)\)/.exec(line) ?? [];
  return { time: Date.parse(time), verb, text: `${name} ${versions.replace("->", "→")}` };
}

function fromRpm(line: string): PackageChange {
  const [seconds, name, version] = line.split(" ");
  return { time: Number(seconds) * 1000, verb: "installed", text: `${name} ${version}` };
}

function describeRun(run: PackageChange[]): PackageRun {
  const parts = Object.values(VERBS).flatMap((verb) => {
    const texts = run.filter((change) => change.verb === verb).map(({ text }) => text);
    // Libraries are many and say least.
    texts.sort((a, b) => Number(a.startsWith("lib")) - Number(b.startsWith("lib")));
    return texts.length > 0 ? `${verb} ${count(texts.length, "package")}: ${some(texts, 3)}` : [];
  });
  return { time: run.at(-1)?.time ?? 0, what: parts.join("; ") };
}
