import { duration } from "@homelab/mcp-core";
import { eventTime } from "../model/objects.js";
import type { Container, ContainerStatus, Pod } from "../model/types.js";
import type { Run, Trouble } from "./finding.js";
import { startFailure } from "./messages.js";
import { HOUR, MINUTE, type Observed, SECOND, since } from "./observed.js";
import { containerEvents, lastProbeFailure, probeFailure } from "./probes.js";

type Ending = NonNullable<NonNullable<ContainerStatus["state"]>["terminated"]>;

/** After a run this long the kubelet forgets its back-off, so it no longer counts as a loop. */
const STABLE_RUN = 10 * MINUTE;
const SIGNALS: Record<number, string> = { 132: "illegal instruction", 134: "abort", 137: "killed", 139: "segfault" };
/** How a process ends when the kubelet tells it to. */
const STOPPED_CODES = [0, 137, 143];

/** A container that has failed or keeps failing, at whatever point of its cycle it is seen. */
export function crashOf(
  observed: Observed,
  pod: Pod,
  container: Container,
  status: ContainerStatus,
): Trouble | undefined {
  const { state, lastState, restartCount } = status;
  const ending = state?.terminated ?? lastState?.terminated;
  const isBackingOff = state?.waiting?.reason === "CrashLoopBackOff";
  if (!ending) return isBackingOff ? { problem: `crash loop x${restartCount}` } : undefined;
  const isCrashing = state?.terminated
    ? !isExpected(ending, pod, container, status)
    : isBackingOff || isBetweenCrashes(observed, ending, status);
  return isCrashing ? describeEnding(observed, pod, container, status, ending) : undefined;
}

/** A container that runs now, but was lately killed for memory or has been failing now and then. */
export function relapseOf(
  observed: Observed,
  pod: Pod,
  container: Container,
  status: ContainerStatus,
): Trouble | undefined {
  const ending = status.lastState?.terminated;
  if (!ending || !status.state?.running || since(observed, ending.finishedAt) > HOUR) return undefined;
  const isRepeated =
    status.restartCount >= 3 &&
    ending.exitCode !== 0 &&
    !isReboot(ending) &&
    lengthOf(ending) >= STABLE_RUN &&
    lengthOf(ending) < 6 * HOUR;
  if (!isRepeated && ending.reason !== "OOMKilled") return undefined;
  const trouble = describeEnding(observed, pod, container, status, ending);
  return { ...trouble, problem: `restarted ${duration(since(observed, ending.finishedAt))} ago; ${trouble.problem}` };
}

function isExpected(ending: Ending, pod: Pod, container: Container, { restartCount }: ContainerStatus): boolean {
  const isInit = pod.spec?.initContainers?.includes(container);
  // A sidecar is stopped when the pod's work is over.
  if (isInit && container.restartPolicy === "Always" && pod.status?.phase === "Failed") return true;
  if (ending.exitCode !== 0 || ending.reason === "OOMKilled") return false;
  const policy = container.restartPolicy ?? (isInit ? "OnFailure" : pod.spec?.restartPolicy);
  return policy !== "Always" || restartCount === 0 || lengthOf(ending) >= STABLE_RUN;
}

/** It runs, but has not yet clearly outlived the run that failed. */
function isBetweenCrashes(observed: Observed, ending: Ending, { state, restartCount }: ContainerStatus): boolean {
  if (!state?.running || restartCount < 2 || isReboot(ending) || lengthOf(ending) >= STABLE_RUN) return false;
  return since(observed, state.running.startedAt) < 1.5 * lengthOf(ending) + 30 * SECOND;
}

/** The runtime reports this for the containers that it finds dead after the node has restarted. */
function isReboot({ reason }: Ending): boolean {
  return reason === "Unknown" || reason === "ContainerStatusUnknown";
}

function lengthOf({ startedAt, finishedAt }: Ending): number {
  // A container that never started has the epoch as its start.
  const start = Date.parse(startedAt ?? "");
  return start > 0 ? Date.parse(finishedAt ?? "") - start : 0;
}

function describeEnding(
  observed: Observed,
  pod: Pod,
  container: Container,
  status: ContainerStatus,
  ending: Ending,
): Trouble {
  const { exitCode, reason = "", message } = ending;
  const times = status.restartCount > 0 ? ` x${status.restartCount}` : "";
  if (reason === "OOMKilled") {
    const limit = container.resources?.limits?.memory ?? pod.spec?.resources?.limits?.memory;
    return { problem: `OOM-killed${times}, ${limit ? `limit ${limit}` : "no limit: the node ran out of memory"}` };
  }
  if (reason === "StartError" || reason === "ContainerCannotRun") return { problem: startFailure(reason, message) };
  const killing = killingOf(observed, pod, container, ending, times);
  if (killing) return killing;

  const run: Run = {
    container: container.name,
    isPrevious: !status.state?.terminated,
    id: `${pod.metadata.uid}/${container.name}/${ending.finishedAt}`,
  };
  const exit = `exit ${exitCode}${SIGNALS[exitCode] ? ` (${SIGNALS[exitCode]})` : ""}`;
  const pattern =
    lengthOf(ending) < STABLE_RUN ? `crash loop${times}` : `crashed${times} after ${duration(lengthOf(ending))}`;
  return { problem: times ? `${pattern}, ${exit}` : exit, testimony: { pod, run, words: message } };
}

/** The kubelet's own kills show only in events. It drops repeated ones, so the latest may be minutes old. */
function killingOf(
  observed: Observed,
  pod: Pod,
  container: Container,
  ending: Ending,
  times: string,
): Trouble | undefined {
  const oldest = Date.parse(ending.finishedAt ?? "") - 30 * MINUTE;
  const events = containerEvents(observed, pod, container).filter((event) => eventTime(event) > oldest);
  const wasStopped = STOPPED_CODES.includes(ending.exitCode);
  for (const kind of ["liveness", "startup"] as const) {
    const failure = lastProbeFailure(events, kind);
    const wasKilled = events.some(({ message }) => message?.includes(`failed ${kind} probe`));
    const threshold = container[`${kind}Probe`]?.failureThreshold ?? 3;
    const period = (container[`${kind}Probe`]?.periodSeconds ?? 10) * SECOND;
    const hadTime = lengthOf(ending) >= (threshold - 1) * period;
    if (!hadTime || !(wasKilled || (wasStopped && (failure?.count ?? 0) >= threshold))) continue;
    const trouble = probeFailure(pod, container, kind, failure);
    return { ...trouble, problem: `killed${times} by its ${kind} probe; ${trouble.problem}` };
  }
  const hook = events.find(({ reason }) => reason === "FailedPostStartHook");
  return hook && wasStopped ? { problem: `killed${times}; its postStart hook fails` } : undefined;
}
