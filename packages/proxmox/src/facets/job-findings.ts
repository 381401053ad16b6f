import { ago, callOf, type Finding, groupBy, quote, some } from "@homelab/mcp-core";
import * as shapes from "../api/shapes.js";
import type { Client } from "../client.js";
import { type BackupRun, readBackupTasks, readRunsSinceFailure, standingFailures } from "../cluster/backup-runs.js";
import { type Cluster, nodeRef, onlineNodes } from "../cluster/cluster.js";
import { labelOf } from "../cluster/guest.js";
import type { Gaps } from "../gaps.js";

/** One finding for each backup task that left guests without a new backup. */
export async function backupFindings(client: Client, cluster: Cluster, gaps: Gaps): Promise<Finding[]> {
  const tasks = await readBackupTasks(client, { ...cluster, nodes: onlineNodes(cluster) }, gaps);

  const failures = standingFailures(await readRunsSinceFailure(client, tasks, gaps)).filter(
    ({ vmid }) => vmid === undefined || cluster.guests.some((guest) => guest.vmid === vmid),
  );
  return [...groupBy(failures, ({ task }) => task)].map(([task, runs]) => {
    const guests = cluster.guests.filter((guest) => runs.some(({ vmid }) => vmid === guest.vmid));
    const { time, failure = "" } = runs[0] as BackupRun;
    const names = guests.map(({ name }) => name);
    return {
      subject: guests.length > 0 ? some(names, 3) : task.node,
      problem: `backup failed ${ago(time)}: ${quote(failure, 120)}`,
      severity: "warning",
      about: { ref: guests.length > 0 ? guests.map(({ ref }) => ref) : nodeRef(task.node) },
      next: callOf("proxmox_tasks", { upid: task.upid }),
    };
  });
}

export async function replicationFindings(client: Client, cluster: Cluster, gaps: Gaps): Promise<Finding[]> {
  if (cluster.nodes.length < 2) return [];
  const lists = onlineNodes(cluster).map(({ name }) =>
    gaps.read(`replication on ${name}`, () => shapes.shaped(shapes.replications, client.node(name).replication.$get())),
  );
  const jobs = (await Promise.all(lists)).flatMap((list) => list ?? []);
  return jobs.flatMap((job): Finding[] => {
    const guest = cluster.guests.find(({ vmid }) => vmid === job.guest);
    if (!guest || !job.fail_count || job.disable) return [];
    const synced = job.last_sync ? `last synced ${ago(job.last_sync * 1000)}` : "never synced";
    const isTargetOffline = cluster.nodes.some(({ name, isOnline }) => name === job.target && !isOnline);
    return [
      {
        subject: labelOf(guest),
        problem: `replication to ${job.target} fails, ${synced}: ${isTargetOffline ? "that node is offline" : quote(job.error ?? "", 120)}`,
        severity: "warning",
        about: { ref: guest.ref },
      },
    ];
  });
}
