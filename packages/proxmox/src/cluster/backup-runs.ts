import { groupBy } from "@homelab/mcp-core";
import type { Client, Topic } from "../client.js";
import type { Gaps } from "../gaps.js";
import type { Cluster } from "./cluster.js";
import { hasFailed, isRunning, readAllTasks, readTaskLog, type Task } from "./tasks.js";

/** One attempt to back up one guest, or a whole job that failed before it reached any. */
export interface BackupRun {
  vmid?: number;
  time: number;
  failure?: string;
  task: Task;
}

type Outcome = Pick<BackupRun, "vmid" | "failure">;

const RUN_HISTORY_DAYS = 35;
const MOST_LOGS_PER_NODE = 15;
const OUTCOMES: Topic<Outcome[]> = { minutes: Infinity };

/** Finished backup tasks, newest first. */
export async function readBackupTasks(client: Client, { nodes }: Cluster, gaps: Gaps): Promise<Task[]> {
  const since = new Date(Date.now() - RUN_HISTORY_DAYS * 86_400_000);
  const tasks = await readAllTasks(client, nodes, { typefilter: "vzdump", since, limit: 200 }, gaps);
  return tasks.filter((task) => !isRunning(task));
}

/** Newest first. A task for several guests has no id, and only its log says how each of them fared. */
export async function readBackupRuns(client: Client, tasks: Task[], gaps: Gaps, from = 0): Promise<BackupRun[]> {
  const jobsByNode = groupBy(
    tasks.filter(({ id }) => !id),
    ({ node }) => node,
  );
  const jobs = [...jobsByNode.values()].flatMap((ofNode) => ofNode.slice(0, MOST_LOGS_PER_NODE));
  const memory = client.memory(OUTCOMES);
  memory.keepOnly(new Set(jobs.map(({ upid }) => upid)));
  const readLog = ({ upid }: Task): Promise<Outcome[]> =>
    memory.get(upid, async () => outcomesIn(await client.inTurn(() => readTaskLog(client, upid))));
  const isWanted = ({ starttime }: Task): boolean => starttime >= from;
  await gaps.read("backup logs", () => Promise.all(jobs.filter(isWanted).map(readLog)));
  return tasks.filter(isWanted).flatMap((task) => {
    const failure = hasFailed(task) ? task.status : undefined;
    const outcomes = task.id ? [{ vmid: Number(task.id), failure }] : memory.last(task.upid);
    if (!outcomes) return [];
    const isUnexplained = failure && !outcomes.some((outcome) => outcome.failure);
    const all: Outcome[] = isUnexplained ? [...outcomes, { failure }] : outcomes;
    return all.map((outcome) => ({ ...outcome, time: task.starttime * 1000, task }));
  });
}

/** Only the runs that tell which failures still stand. While no task has failed, no log is read. */
export function readRunsSinceFailure(client: Client, tasks: Task[], gaps: Gaps): Promise<BackupRun[]> {
  return readBackupRuns(client, tasks, gaps, tasks.findLast(hasFailed)?.starttime ?? Infinity);
}

function outcomesIn(log: string[]): Outcome[] {
  return log.flatMap((line) => {
    const [, finished] = /^INFO: Finished Backup of VM (\d+)/.exec(line) ?? [];
    const [, failed, failure] = /^ERROR: Backup of VM (\d+) failed - (.*)/.exec(line) ?? [];
    return (finished ?? failed) ? { vmid: Number(finished ?? failed), failure } : [];
  });
}

/** The failures that no later run has made good. */
export function standingFailures(runs: BackupRun[]): BackupRun[] {
  const byGuest = groupBy(runs, ({ vmid }) => vmid);
  const byNode = groupBy(runs, ({ task }) => task.node);
  return runs.filter(({ failure, vmid, task }) => {
    const [latest] = (vmid === undefined ? byNode.get(task.node) : byGuest.get(vmid)) ?? [];
    return failure && latest?.task === task;
  });
}
