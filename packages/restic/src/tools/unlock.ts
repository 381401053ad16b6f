import { count, LabError, type NothingToDo, type Plan, toolsFor } from "@homelab/mcp-core";
import type { Repository } from "../client.js";
import { REPOSITORY_REF } from "../facets.js";
import { describeLock, isStale, type Lock } from "../locks.js";

const { changeTool } = toolsFor<Repository>();

export const unlock = changeTool({
  name: "restic_unlock",
  description: "Remove the locks that dead runs left behind; live ones stay.",
  keywords: "stale lock already locked clear fix backup failing",
  input: {},
  timeout: 60,
  async plan(_, { client }): Promise<Plan<Lock[]> | NothingToDo> {
    const { locks, unreadLocks } = await client.locks();
    const [first] = locks;
    if (!first) return { nothingToDo: `${client.name} is not locked.` };
    const stale = locks.filter(isStale);
    if (stale.length === 0)
      throw new LabError("refused", `${client.name} is locked and in use: ${describeLock(first)}`, {
        fix: "If that run has died, its lock turns stale 30 minutes after it was renewed.",
      });
    const others = unreadLocks > 0 ? `, and any stale among ${unreadLocks} more,` : "";
    return {
      summary: `Remove ${count(stale.length, "stale lock")}${others} from ${client.name}`,
      risk: "disruptive",
      targets: [{ name: client.name, ref: REPOSITORY_REF }],
      preview: [{ lines: locks.map((lock) => `${stale.includes(lock) ? "Remove" : "Keep"}: ${describeLock(lock)}`) }],
      fingerprint: stale.map(({ id }) => id),
      subject: stale,
      check: "restic_status",
    };
  },
  async apply(stale, { client }) {
    await client.succeed(["unlock"]).finally(client.recentCondition.forget);
    const left = await client.lockIds();
    const stuck = stale.filter(({ id }) => left.includes(id));
    if (stuck.length > 0)
      return {
        summary: `restic kept ${count(stuck.length, "lock")}.`,
        failed: true,
        undo: false,
        next: ["restic_status"],
      };
    const rest = left.length > 0 ? `still has ${count(left.length, "live lock")}` : "is not locked now";
    return { summary: `Removed ${count(stale.length, "stale lock")}; ${client.name} ${rest}.`, undo: false };
  },
});
