import { bytes, count, duration, percent, toolsFor } from "@homelab/mcp-core";
import { fromEach, hostArgument, type Hosts } from "../client.js";
import { zfs } from "../system/zfs.js";

const { readTool } = toolsFor<Hosts>();

export const diskHealth = readTool({
  name: "host_disk_health",
  description: "SMART health of physical disks, and the state of ZFS pools.",
  keywords: "smartctl zpool drive hdd ssd nvme failing degraded scrub raid wear sectors",
  input: { host: hostArgument },
  timeout: 60,
  run: ({ host }, { client }) =>
    fromEach(client.choose(host), async (machine) => {
      machine.smart.forget();
      const [{ disks, gaps }, { zfs: seen }] = await Promise.all([machine.smart(), machine.ask({ zfs })]);
      const unchecked = [...gaps, ...seen.gaps];
      const found = [
        disks.length > 0 && count(disks.length, "disk"),
        seen.pools.length > 0 && count(seen.pools.length, "ZFS pool"),
      ].filter(Boolean);
      const troubled = [...disks, ...seen.pools].filter(({ faults }) => faults.length > 0).length;
      const nothing =
        unchecked.length > 0 ? "disk health is unknown" : "no SATA, SAS or NVMe disk of its own, and no ZFS pool";
      const diskRows = disks.map((disk) => ({
        disk: disk.device,
        model: disk.model,
        size: disk.size && bytes(disk.size),
        SMART: disk.state,
        "°C": disk.celsius,
        "powered on": disk.hours && duration(disk.hours * 3_600_000),
        worn: disk.wearPercent === undefined ? undefined : `${disk.wearPercent}%`,
        reallocated: disk.reallocated || undefined,
        problem: disk.faults.join(", "),
      }));
      const poolRows = seen.pools.map((pool) => ({
        pool: pool.name,
        state: pool.health,
        used: pool.size > 0 ? `${percent(pool.allocated, pool.size)} of ${bytes(pool.size)}` : undefined,
        scan: pool.scan,
        problem: pool.faults.filter((fault) => fault !== pool.health).join("; "),
      }));
      return {
        summary: `${machine.name}: ${found.join(" and ") || nothing}${troubled > 0 ? `, ${troubled} with problems` : ""}.`,
        sections: [{ rows: diskRows }, { rows: poolRows }, { title: "Not checked", lines: unchecked }],
        isTroubled: troubled > 0,
      };
    }),
});
