import { some } from "@homelab/mcp-core";
import { type Probe, reasonOf, tagged } from "../shell/script.js";
import { IN_CONTAINER } from "./identity.js";

export interface Pool {
  name: string;
  health: string;
  size: number;
  allocated: number;
  scan?: string;
  faults: string[];
  /** It has stopped, or has lost data. */
  isCritical: boolean;
}

export const zfs: Probe<{ pools: Pool[]; gaps: string[] }> = {
  script: String.raw`[ -d /sys/module/zfs ] || exit 0
command -v zpool >/dev/null || { ${IN_CONTAINER} && exit 0; exit 127; }
pools=$(timeout -s KILL 2 zpool list -Hp -o name,health,size,alloc) || exit
[ -n "$pools" ] || exit 0
printf '%s\n' "$pools" | sed 's/^/listed /'
timeout -s KILL 2 zpool status`,
  read(output) {
    const statuses = output.lines
      .join("\n")
      .split(/^ *pool: /m)
      .slice(1);
    const pools = tagged(output.lines, "listed").map((line): Pool => {
      const [name = "", health = "", size, allocated] = line.split("\t");
      const status = statuses.find((text) => text.startsWith(`${name}\n`)) ?? "";
      const lost = /^errors: (?!No known)([^,\n]+)/m.exec(status)?.[1];
      const devices = troubledDevices(status, name);
      const faults = [health !== "ONLINE" && health, devices.length > 0 && some(devices, 3), lost];
      return {
        name,
        health,
        size: Number(size) || 0,
        allocated: Number(allocated) || 0,
        scan: /^ *scan: (.*)/m.exec(status)?.[1],
        faults: faults.filter((fault) => typeof fault === "string"),
        isCritical: Boolean(lost) || !["ONLINE", "DEGRADED"].includes(health),
      };
    });
    return { pools, gaps: output.exitCode === 0 ? [] : [`ZFS: ${reasonOf("zpool", output)}`] };
  },
};

function troubledDevices(status: string, pool: string): string[] {
  const rows = status.matchAll(/^\s+(\S+) +([A-Z]+) +(\d\S*) +(\d\S*) +(\d\S*)/gm);
  return [...rows].flatMap(([, device = "", state, read, write, checksum]) => {
    if (device === pool || /^(?:mirror|raidz\d?|draid\S*|spare|replacing)-\d+$/.test(device)) return [];
    const errors = Object.entries({ read, write, checksum }).filter(([, amount]) => amount !== "0");
    if (state !== "ONLINE") return `${device} ${state}`;
    return errors.length > 0
      ? `${device} has ${errors.map(([kind, amount]) => `${amount} ${kind}`).join(" and ")} errors`
      : [];
  });
}
