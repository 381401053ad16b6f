import { age, type ChangeEvent, type Timeline } from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { nodeRef, readCluster } from "../cluster/cluster.js";
import { type Guest, labelOf } from "../cluster/guest.js";
import { actionOf, guestOfTask, isNoise, readAllTasks, resultOf, type Task } from "../cluster/tasks.js";
import { Gaps } from "../gaps.js";

const MOST_TASKS_PER_NODE = 500;

export async function changes(client: Client, since: Date): Promise<Timeline> {
  const { nodes, guests } = await readCluster(client);
  const gaps = new Gaps();
  const tasks = await readAllTasks(client, nodes, { since, limit: MOST_TASKS_PER_NODE }, gaps);
  const boots = nodes.flatMap(({ name, ref, uptime }): ChangeEvent[] => {
    const time = Date.now() - (uptime ?? Infinity) * 1000;
    return time >= since.getTime() ? [{ time, subject: `${name} (Proxmox node)`, what: "booted", about: { ref } }] : [];
  });
  const cutOffs = nodes.flatMap(({ name }) => {
    const oldest = tasks.filter(({ node }) => node === name)[MOST_TASKS_PER_NODE - 1];
    return oldest ? `${name} only ${age(oldest.starttime * 1000)}` : [];
  });
  return {
    events: [...tasks.filter((task) => !isNoise(task)).map((task) => eventOf(task, guests)), ...boots],
    reach: ["task history, without edits of settings", ...cutOffs, ...gaps.lines.map((line) => `not ${line}`)].join(
      "; ",
    ),
  };
}

function eventOf(task: Task, guests: Guest[]): ChangeEvent {
  const guest = guestOfTask(task, guests);
  const result = resultOf(task);
  const action = [actionOf(task), !guest && task.id, "by", task.user].filter(Boolean).join(" ");
  return {
    time: task.starttime * 1000,
    subject: guest ? labelOf(guest) : `${task.node} (Proxmox node)`,
    what: result === "ok" ? action : `${action}, ${result}`,
    about: { ref: guest?.ref ?? nodeRef(task.node) },
  };
}
