import {
  callOf,
  currentScope,
  isLabError,
  LabError,
  messageOf,
  type Outcome,
  progress,
  quote,
  redact,
  waitUntil,
  withDeadline,
} from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { CONFIGS, REPORTED_ADDRESSES } from "../cluster/config.js";
import { type Guest, labelOf, refreshed, stateOf } from "../cluster/guest.js";
import { isSuccess, readTaskLog, readTaskStatus } from "../cluster/tasks.js";

/** In seconds, for changes that copy whole disks. */
export const COPY_TIMEOUT = 6 * 3600;

const LOG_TAIL = 12;
const ONE_LOOK = 15_000;
const LONGEST_SILENCE = 120_000;
/** Left for saying that the task is still going, before the change's own deadline cuts in. */
const MARGIN = 20_000;

/**
 * Follows the task that a change has started to its end. If it succeeded, `verify` checks the effect and
 * words the outcome; if not, the outcome is the end of its log.
 */
export async function follow(
  client: Client,
  guest: Guest,
  started: unknown,
  verify: () => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  // Some calls finish at once and name no task, such as growing a VM's disk on Proxmox VE 7.
  const upid = typeof started === "string" && started.startsWith("UPID:") ? started : undefined;
  try {
    if (!upid) return await verify();
    const ended = await waitForTask(client, upid);
    if (ended === "OK") return await verify();
    const log = redact((await readTaskLog(client, upid).catch(() => [])).join("\n")).split("\n");
    if (isSuccess(ended)) {
      const outcome = await verify();
      const warnings = { title: "Warnings", quoted: log.filter((line) => line.startsWith("WARN")).slice(-LOG_TAIL) };
      return { ...outcome, sections: [...(outcome.sections ?? []), warnings] };
    }
    return {
      summary: `The task for ${labelOf(guest)} failed: ${quote(ended)}`,
      sections: [{ title: "End of its log", quoted: log.slice(-LOG_TAIL) }],
      next: [callOf("proxmox_describe", { name: guest.vmid })],
      failed: true,
      undo: false,
    };
  } catch (error) {
    // The change was accepted, so no trouble from here on may read as a refusal.
    const accepted = upid ? `Proxmox started task ${upid}` : "Proxmox accepted it";
    throw new LabError("unreachable", `${accepted}, but its end was not seen: ${messageOf(error)}`);
  } finally {
    client.memory(CONFIGS).expire(guest.vmid);
    client.memory(REPORTED_ADDRESSES).expire(guest.vmid);
  }
}

async function waitForTask(client: Client, upid: string): Promise<string> {
  let linesSeen = 0;
  let lastHeard = Date.now();
  const look = async (): Promise<string | undefined> => {
    const { status, exitstatus } = await readTaskStatus(client, upid);
    lastHeard = Date.now();
    if (status !== "running") return exitstatus ?? "no exit status";
    const lines = await readTaskLog(client, upid, linesSeen);
    linesSeen += lines.length;
    const latest = lines.at(-1);
    if (latest) progress(quote(latest));
    return undefined;
  };
  const lookPatiently = (): Promise<string | undefined> =>
    withDeadline("Proxmox", ONE_LOOK, look).catch((error: unknown) => {
      if (isLabError(error, "denied") || Date.now() - lastHeard > LONGEST_SILENCE) throw error;
      return undefined;
    });
  const { value } = await waitUntil(lookPatiently, Boolean, currentScope().deadline - Date.now() - MARGIN);
  if (value === undefined) throw new Error("it is still running");
  return value;
}

/** Waits for the state itself: under HA the task only files a request, and a VM's reboot task ends before it starts again. */
export async function reachState(
  client: Client,
  guest: Guest,
  wanted: string,
  outcome: Outcome,
  seconds = 90,
): Promise<Outcome> {
  const hasArrived = ({ status }: Guest): boolean =>
    status === wanted || (wanted === "running" && status === "io-error");
  const limit = seconds * 1000;
  const { value: now } = await waitUntil(() => refreshed(client, guest), hasArrived, limit);
  if (now.status === wanted) return outcome;
  return {
    summary: `The task ended well, but ${labelOf(guest)} is ${stateOf(now)}.`,
    next: [callOf("proxmox_describe", { name: guest.vmid })],
    failed: true,
    undo: outcome.undo,
  };
}
