import { ago, bytes, quote } from "@homelab/mcp-core";
import type { Details } from "../api.js";
import { type Container, isOneOff, sharesNetwork } from "../container.js";
import type { Happening } from "../events.js";
import { networkOwner } from "../relations.js";
import { explainStartError } from "./start-error.js";

export interface Observed {
  container: Container;
  details: Details;
  /** Its own recent events, oldest first. */
  events: Happening[];
  all: readonly Container[];
  /** The details of the container whose network it shares. */
  owner?: Details;
}

export interface Fault {
  problem: string;
  severity: "critical" | "warning";
  /** Its log may say why. */
  asksLog?: boolean;
  /** A restart mends it. */
  needsRestart?: boolean;
}

/** The only events that these rules look at. */
export const EVENTS_USED: string[] = ["start", "stop", "die", "oom"];

const MINUTE = 60_000;
/** A container that has lain stopped for this long has been left so. */
const ABANDONED_AFTER = 7 * 24 * 60 * MINUTE;
/** SIGINT, SIGKILL and SIGTERM, by which containers are stopped. */
const STOP_CODES = [130, 137, 143];
const CRASH_SIGNALS: Record<number, string> = { 132: "illegal instruction", 134: "aborted", 139: "segfault" };

export function faultOf(observed: Observed): Fault | undefined {
  if (observed.container.keptFor) return undefined;
  switch (observed.details.State.Status) {
    case "restarting":
      return restartLoop(observed);
    case "running":
      return flapping(observed) ?? lostNetwork(observed) ?? failingCheck(observed) ?? lostProcess(observed);
    case "dead":
      return { problem: "dead: the engine could not remove it", severity: "warning" };
    case "paused":
    case "removing":
      return undefined;
    default:
      return isLeftOver(observed) ? undefined : (failedStart(observed) ?? crash(observed));
  }
}

function restartLoop({ details, events }: Observed): Fault {
  const { State, RestartCount } = details;
  // A start resets the exit code and the OOM flag; only the events remember them.
  const isRunning = State.Status === "running";
  const exitCode = isRunning ? events.findLast(({ action }) => action === "die")?.exitCode : State.ExitCode;
  const isOom = State.OOMKilled || (exitCode === 137 && events.some(({ action }) => action === "oom"));
  const loop = `restarting x${RestartCount}`;
  if (isOom) return { problem: `${loop}, OOM-killed, ${limitOf(details)}`, severity: "critical" };
  return {
    problem: exitCode === undefined ? loop : `${loop}, ${exitOf(exitCode)}`,
    severity: "critical",
    asksLog: true,
  };
}

/** Between two crashes a container is "running". */
function flapping(observed: Observed): Fault | undefined {
  const { State, RestartCount } = observed.details;
  const uptime = Date.now() - Date.parse(State.StartedAt);
  const exits = observed.events.filter(({ action }) => action === "die").length;
  const isLooping = (RestartCount >= 2 && exits >= 2 && uptime < 10 * MINUTE) || (RestartCount >= 3 && uptime < MINUTE);
  return isLooping ? restartLoop(observed) : undefined;
}

/** A container keeps the network namespace that it joined, even when its owner has moved to a new one. */
function lostNetwork({ container, details, all, owner }: Observed): Fault | undefined {
  if (!sharesNetwork(container)) return undefined;
  const name = networkOwner(container, all)?.name;
  if (!name)
    return { problem: "no network: the container whose network it shares is gone; recreate it", severity: "critical" };
  if (!owner) return undefined;
  const shares = `no network: it shares that of ${name}, which`;
  if (!["running", "paused"].includes(owner.State.Status))
    return { problem: `${shares} is down`, severity: "critical" };
  if (Date.parse(owner.State.StartedAt) <= Date.parse(details.State.StartedAt)) return undefined;
  return { problem: `${shares} restarted ${ago(owner.State.StartedAt)}`, severity: "critical", needsRestart: true };
}

function failingCheck({ details }: Observed): Fault | undefined {
  const { Health } = details.State;
  if (Health?.Status !== "unhealthy") return undefined;
  const last = Health.Log?.at(-1);
  // curl writes its progress meter before its error.
  const output = last?.Output.replace(/^.*(?=curl: \(\d+\))/s, "").trim();
  if (output) return { problem: `unhealthy: ${quote(output, 140)}`, severity: "critical" };
  return { problem: `unhealthy, its check exits ${last?.ExitCode ?? "non-zero"} with no output`, severity: "critical" };
}

function lostProcess({ details, events }: Observed): Fault | undefined {
  const oom = events.findLast(({ action }) => action === "oom");
  if (!oom) return undefined;
  return { problem: `running, but hit an OOM kill ${ago(oom.time)}, ${limitOf(details)}`, severity: "warning" };
}

function isLeftOver({ container, details }: Observed): boolean {
  if (isOneOff(container) || details.Config.AttachStdin || container.labels["com.docker.swarm.task.id"]) return true;
  // A failed start at boot leaves the time of the last good run, however long ago that was.
  if (details.State.Error && restartsAlways(details)) return false;
  return Date.now() - Math.max(Date.parse(details.State.FinishedAt), container.created) > ABANDONED_AFTER;
}

function failedStart({ details, all }: Observed): Fault | undefined {
  const { Error: error } = details.State;
  return error ? { problem: `cannot start: ${explainStartError(error, all)}`, severity: "critical" } : undefined;
}

function crash(observed: Observed): Fault | undefined {
  const { details } = observed;
  const { ExitCode, OOMKilled, FinishedAt } = details.State;
  if (ExitCode === 0 || wasStopped(observed)) return undefined;
  if (OOMKilled) return { problem: `OOM-killed ${ago(FinishedAt)}, ${limitOf(details)}`, severity: "critical" };
  if (STOP_CODES.includes(ExitCode)) return undefined;
  const retries = details.RestartCount > 0 ? ` after ${details.RestartCount} restarts` : "";
  return { problem: `${exitOf(ExitCode)} ${ago(FinishedAt)}${retries}`, severity: "critical", asksLog: true };
}

/** Many programs answer a stop with exit 1. The engine would have restarted one that is meant to run always. */
function wasStopped({ details, events }: Observed): boolean {
  const lastOrder = events.findLast(({ action }) => action === "start" || action === "stop");
  return restartsAlways(details) || lastOrder?.action === "stop";
}

function restartsAlways({ HostConfig }: Details): boolean {
  return ["always", "unless-stopped"].includes(HostConfig.RestartPolicy?.Name ?? "");
}

function limitOf({ HostConfig }: Details): string {
  return HostConfig.Memory ? `limit ${bytes(HostConfig.Memory)}` : "no limit, so the host ran out";
}

function exitOf(code: number): string {
  return CRASH_SIGNALS[code] ? `exit ${code} (${CRASH_SIGNALS[code]})` : `exit ${code}`;
}
