import { ago, type Entity } from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { readCluster } from "../cluster/cluster.js";
import type { Guest } from "../cluster/guest.js";
import { measuredIn, readHistory } from "../cluster/history.js";
import { actionOf, hasFailed, readTasks, resultOf, isNoise } from "../cluster/tasks.js";
import { Gaps } from "../gaps.js";

const DAY = 86_400_000;
const TELLING_METRICS = /^(?:cpu$|memory \(|used|io wait)/;

/** What moved in the last day: usage that rose or fell, and a guest's latest failed task. */
export async function evidence(client: Client, { ref }: Entity): Promise<string[]> {
  if (!ref.startsWith("proxmox:")) return [];
  const cluster = await readCluster(client);
  const measured = measuredIn(client, cluster).find((candidate) => candidate.ref === ref);
  if (!measured) return [];
  const since = new Date(Date.now() - DAY);
  const guest = cluster.guests.find((candidate) => candidate.ref === ref);
  const gaps = new Gaps();
  const [rows = [], failures = []] = await Promise.all([
    gaps.read("history", () => readHistory(measured, since)),
    guest && gaps.read("tasks", () => lastFailure(client, guest, since)),
  ]);
  const trends = rows
    .filter(({ metric, trend }) => TELLING_METRICS.test(String(metric)) && /^(?:rising|falling)/.test(String(trend)))
    .map(({ metric, trend, last }) => `${measured.label}, ${metric} over 24h: ${trend}, now ${last}`);
  return [...failures, ...trends];
}

async function lastFailure(client: Client, { node, vmid }: Guest, since: Date): Promise<string[]> {
  const tasks = await readTasks(client, node, { vmid, since, limit: 20 });
  const task = tasks.find((candidate) => hasFailed(candidate) && !isNoise(candidate));
  return task ? [`${actionOf(task)} ${ago(task.starttime * 1000)} ${resultOf(task)}`] : [];
}
