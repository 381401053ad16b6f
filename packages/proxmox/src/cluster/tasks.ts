import { LabError, quote } from "@homelab/mcp-core";
import type * as z from "zod";
import * as shapes from "../api/shapes.js";
import type { Client } from "../client.js";
import type { Gaps } from "../gaps.js";
import type { Node } from "./cluster.js";
import type { Guest } from "./guest.js";

export type Task = z.output<typeof shapes.tasks>[number];

export interface TaskFilter {
  vmid?: number;
  since?: Date;
  typefilter?: string;
  errors?: boolean;
  limit: number;
}

const ACTIONS: Record<string, string> = {
  vzdump: "backup",
  delsnapshot: "delete snapshot",
  qmigrate: "migrate",
  startall: "start all guests",
  stopall: "stop all guests",
  migrateall: "migrate all guests",
  aptupdate: "refresh package lists",
  imgdel: "delete volume",
  imgcopy: "upload",
};

/** Proxmox lists 50 lines unless it is told otherwise. */
const WHOLE_LOG = 1_000_000;

/** Newest first, the running ones included. */
export async function readTasks(client: Client, node: string, { since, ...filter }: TaskFilter): Promise<Task[]> {
  const query = { ...filter, source: "all", since: since && Math.floor(since.getTime() / 1000) } as const;
  const tasks = await shapes.shaped(shapes.tasks, client.node(node).tasks.$get(query));
  return tasks.sort(newestFirst);
}

export async function readAllTasks(client: Client, nodes: Node[], filter: TaskFilter, gaps: Gaps): Promise<Task[]> {
  const lists = nodes.map(async ({ name, isOnline }) => {
    if (isOnline) return gaps.read(`tasks of ${name}`, () => readTasks(client, name, filter));
    return void gaps.add(`tasks of ${name}`, "the node is offline");
  });
  return (await Promise.all(lists)).flatMap((tasks) => tasks ?? []).sort(newestFirst);
}

function newestFirst(a: Task, b: Task): number {
  return b.starttime - a.starttime;
}

/** The log's lines after the first `start`. */
export async function readTaskLog(client: Client, upid: string, start = 0): Promise<string[]> {
  const answer = client.node(nodeOfTask(upid)).tasks.$(upid).log.$get({ start, limit: WHOLE_LOG });
  return (await shapes.shaped(shapes.taskLog, answer)).filter(({ n }) => n > start).map(({ t }) => t ?? "");
}

export function readTaskStatus(client: Client, upid: string): Promise<z.output<typeof shapes.taskStatus>> {
  return shapes.shaped(shapes.taskStatus, client.node(nodeOfTask(upid)).tasks.$(upid).status.$get());
}

/** Only the node that ran a task knows it, and that need not be the one that was asked to. */
export function nodeOfTask(upid: string): string {
  const node = /^UPID:([\w.-]+):/.exec(upid)?.[1];
  if (node) return node;
  throw new LabError("input", `${quote(upid)} is not a task id`, {
    fix: "One starts with UPID:, as proxmox_tasks shows.",
  });
}

export function isSuccess(status = ""): boolean {
  return status === "OK" || /^WARNINGS: \d+$/.test(status);
}

export function isRunning({ endtime, status = "running" }: Task): boolean {
  return endtime === undefined && status.toLowerCase() === "running";
}

export function hasFailed(task: Task): boolean {
  return !isRunning(task) && !isSuccess(task.status);
}

/** Consoles and the nightly refresh of package lists change nothing. */
export function isNoise(task: Task): boolean {
  return /^(?:vnc|spice|term)(?:proxy|shell)$/.test(task.type) || (task.type === "aptupdate" && !hasFailed(task));
}

/** "start" for qmstart and vzstart. */
export function actionOf({ type }: Task): string {
  const bare = type.replace(/^(?:qm|vz)/, "");
  return ACTIONS[type] ?? ACTIONS[bare] ?? bare.replace(/^ha(?=start|stop|migrate)/, "HA ");
}

export function resultOf(task: Task): string {
  if (isRunning(task)) return "running";
  if (hasFailed(task)) return `failed: ${quote(task.status ?? "no status", 160)}`;
  return task.status === "OK" ? "ok" : "ok, with warnings";
}

export function guestOfTask(task: Task, guests: Guest[]): Guest | undefined {
  return guests.find(({ vmid }) => String(vmid) === task.id);
}
