import { type Backup, clip, LabError } from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { readBackups } from "../cluster/backups.js";
import { readCluster } from "../cluster/cluster.js";
import { labelOf } from "../cluster/guest.js";
import { Gaps } from "../gaps.js";

const SIZES_SHOWN = 10;

export async function backups(client: Client): Promise<Backup[]> {
  const gaps = new Gaps();
  const { jobs, guests, jobFailures, isComplete } = await readBackups(client, await readCluster(client), gaps);
  // What could not be read must not pass for "nothing is backed up".
  const isBlind = !isComplete && !guests.some(({ lastSuccess }) => lastSuccess);
  if (!jobs || isBlind) throw new LabError("upstream", `Proxmox could not be asked for ${gaps.lines.join("; ")}`);
  return guests
    .filter((entry) => entry.jobs.length > 0 || entry.lastSuccess || entry.failure)
    .map(({ guest, jobs: own, archives, lastSuccess, failure, interval }) => {
      const jobFailure = jobFailures.find(({ task, time }) => task.node === guest.node && time > (lastSuccess ?? 0));
      const reason = (failure ?? (own.length > 0 ? jobFailure : undefined))?.failure;
      // Storages measure differently: a backup server gives the disks' full size.
      const comparable = archives.filter(({ storage }) => storage === archives[0]?.storage).slice(0, SIZES_SHOWN);
      return {
        subject: labelOf(guest),
        covers: [{ ref: guest.ref }],
        lastSuccess,
        failure: reason && clip(reason, 160),
        interval,
        sizes: comparable.flatMap(({ size }) => size ?? []).reverse(),
      };
    });
}
