import {
  ago,
  type Answer,
  callOf,
  duration,
  levelOf,
  list,
  quote,
  redact,
  type Row,
  timeArgument,
} from "@homelab/mcp-core";
import * as z from "zod";
import { type Client, readTool } from "../client.js";
import { readBackupRuns, readBackupTasks } from "../cluster/backup-runs.js";
import { type Cluster, readCluster } from "../cluster/cluster.js";
import { findGuest, type Guest, labelOf } from "../cluster/guest.js";
import {
  actionOf,
  guestOfTask,
  hasFailed,
  isNoise,
  isRunning,
  nodeOfTask,
  readAllTasks,
  readTaskLog,
  readTaskStatus,
  resultOf,
  type Task,
  type TaskFilter,
} from "../cluster/tasks.js";
import { Gaps } from "../gaps.js";

const TASKS_READ = 300;
const TASKS_SHOWN = 20;
const LOG_TAIL = 25;

export const tasks = readTool({
  name: "proxmox_tasks",
  description: "Recent tasks and how they ended, or one task's log.",
  keywords: "history jobs log failed errors who stopped started migration vzdump upid",
  input: {
    name: z.string().optional().describe("A guest or a node"),
    failed: z.boolean().default(false).describe("Only failed tasks"),
    since: timeArgument().optional().describe("Such as 2h or 7d"),
    log: z.boolean().default(false).describe("The newest matching task's log instead"),
    upid: z.string().optional().describe("This task's log instead"),
  },
  async run({ name, failed, since, log, upid }, { client }) {
    if (upid) return logOf(client, upid);
    const cluster = await readCluster(client);
    const node = cluster.nodes.find((candidate) => candidate.name === name);
    const guest = name && !node ? findGuest(cluster.guests, name) : undefined;
    const gaps = new Gaps();
    const filter = { since, errors: failed || undefined, limit: TASKS_READ };
    const read = guest
      ? await tasksOfGuest(client, cluster, guest, filter, gaps)
      : await readAllTasks(client, node ? [node] : cluster.nodes, filter, gaps);
    // To Proxmox's own filter, a warning is an error too.
    const found = read.filter((task) => !isNoise(task) && (!failed || hasFailed(task)));
    if (log && found[0]) return logOf(client, found[0].upid);

    const subject = guest ? labelOf(guest) : node?.name;
    const scope = [failed ? "failed tasks" : "tasks", subject && `of ${subject}`, since && `since ${ago(since)}`];
    const toRow = (task: Task): Row => rowOf(task, cluster.guests);
    const answer = list(scope.filter(Boolean).join(" "), found, toRow, { isProblem: hasFailed });
    const [shown, older] = [found.slice(0, TASKS_SHOWN), found.slice(TASKS_SHOWN)];
    const failure = found.find(hasFailed);
    return {
      summary: answer.summary,
      sections: [{ rows: shown.map(toRow) }, gaps.section],
      next: failure && [callOf("proxmox_tasks", { upid: failure.upid })],
      more: older[0] && { what: `${older.length} older`, sections: () => [{ rows: older.map(toRow) }] },
    };
  },
});

/** Proxmox's filter by guest misses backups that were part of a job, and tasks on nodes that it has left. */
async function tasksOfGuest(
  client: Client,
  cluster: Cluster,
  { vmid }: Guest,
  filter: TaskFilter,
  gaps: Gaps,
): Promise<Task[]> {
  const [own, runs] = await Promise.all([
    readAllTasks(client, cluster.nodes, { ...filter, vmid }, gaps),
    readBackupTasks(client, cluster, new Gaps()).then((all) => readBackupRuns(client, all, gaps)),
  ]);
  const inJobs = runs
    .filter((run) => run.vmid === vmid && !run.task.id && run.time >= (filter.since?.getTime() ?? 0))
    .map(({ task, failure }) => ({ ...task, id: String(vmid), status: failure ?? "OK" }));
  return [...own, ...inJobs].sort((a, b) => b.starttime - a.starttime);
}

function rowOf(task: Task, guests: Guest[]): Row {
  return {
    started: ago(task.starttime * 1000),
    task: [actionOf(task), guestOfTask(task, guests)?.name ?? task.id].filter(Boolean).join(" "),
    node: task.node,
    by: task.user,
    took: task.endtime && duration((task.endtime - task.starttime) * 1000),
    result: resultOf(task),
    upid: hasFailed(task) || isRunning(task) ? task.upid : undefined,
  };
}

async function logOf(client: Client, upid: string): Promise<Answer> {
  const node = nodeOfTask(upid);
  const [{ status, exitstatus = "" }, raw] = await Promise.all([
    readTaskStatus(client, upid),
    readTaskLog(client, upid),
  ]);
  // Redacted before it is cut, since a key spans lines.
  const lines = redact(raw.join("\n")).split("\n");
  const earlier = lines.slice(0, -LOG_TAIL);
  const [type, id] = upid.split(":").slice(5);
  const outcome = status === "running" ? "is running" : `ended with ${quote(exitstatus)}`;
  return {
    summary: `Task ${[type, id].filter(Boolean).join(" ")} on ${node} ${outcome}.`,
    sections: [
      { title: "Earlier errors", quoted: earlier.filter((line) => levelOf(line) !== "routine").slice(-LOG_TAIL) },
      {
        title: earlier.length > 0 ? `Last ${LOG_TAIL} of ${lines.length} lines` : "Log",
        quoted: lines.slice(-LOG_TAIL),
      },
    ],
    more: earlier.length > 0 ? { what: "the whole log", sections: () => [{ title: "Log", quoted: lines }] } : undefined,
  };
}
