import { duration, some } from "@homelab/mcp-core";
import { conditionOf } from "../model/objects.js";
import { containerStatuses, isFinished, isPodReady, podStatus } from "../model/pod-status.js";
import type { Pod } from "../model/types.js";
import { claimTroubleOf } from "./claims.js";
import { containerTrouble, firstContainerTrouble } from "./containers.js";
import { crashOf, relapseOf } from "./crashes.js";
import { saying, type Trouble } from "./finding.js";
import { setupFailure } from "./messages.js";
import { isNodeReady } from "./nodes.js";
import { isMissing, MINUTE, named, type Observed, SECOND, since, warningsOf } from "./observed.js";
import { unrunnableProbe } from "./probes.js";
import { schedulingTrouble } from "./scheduling.js";

/** From the one that says most about a workload to the one that says least. */
export const STAGES = ["broken", "stranded", "failed", "terminating", "relapsed"] as const;

export interface PodTrouble extends Trouble {
  pod: Pod;
  stage: (typeof STAGES)[number];
}

/** Volumes often fail to mount once or twice while a pod starts. */
const MOUNTING = 30 * SECOND;
const CREATING = 5 * MINUTE;
const SETUP_REASONS = /^Failed(?:Mount|AttachVolume|MapVolume|CreatePod\w+|PrepareDynamicResources)$|^NetworkNotReady$/;

export function podTrouble(observed: Observed, pod: Pod): PodTrouble | undefined {
  const at = (stage: PodTrouble["stage"], trouble: Trouble | undefined): PodTrouble | undefined =>
    trouble && { ...trouble, pod, stage };
  const stranding = isFinished(pod) ? undefined : nodeTrouble(observed, pod);
  if (stranding) return at("stranded", stranding);
  if (pod.metadata.deletionTimestamp) return at("terminating", terminationTrouble(observed, pod));
  if (pod.status?.phase === "Succeeded") return undefined;
  if (pod.status?.phase === "Failed") return at("failed", failureOf(observed, pod));
  if (isPodReady(pod) && podStatus(pod).restarts === 0 && warningsOf(observed, pod).length === 0) return undefined;
  if (!pod.spec?.nodeName) return at("broken", schedulingTrouble(observed, pod));
  return (
    at("broken", containerTrouble(observed, pod) ?? setupTrouble(observed, pod) ?? unexplained(observed, pod)) ??
    at("relapsed", firstContainerTrouble(observed, pod, relapseOf)) ??
    at("relapsed", firstContainerTrouble(observed, pod, unrunnableProbe("liveness")))
  );
}

/** When a failed pod ended. */
export function endOf(pod: Pod): string | undefined {
  const ends = containerStatuses(pod).flatMap(({ state }) => state?.terminated?.finishedAt ?? []);
  return ends.sort().at(-1) ?? conditionOf(pod, "Ready")?.lastTransitionTime ?? pod.metadata.creationTimestamp;
}

/** Whatever such a pod's status says, it is only the last that its kubelet reported. */
function nodeTrouble(observed: Observed, { spec }: Pod): Trouble | undefined {
  const name = spec?.nodeName;
  if (!name) return undefined;
  const node = named(observed.nodes, name);
  if (node) return isNodeReady(node) ? undefined : { problem: `node ${name} is not ready` };
  const isGone = observed.nodes.length > 0 && isMissing(observed, "nodes", name);
  return isGone ? { problem: `node ${name} does not exist` } : undefined;
}

function terminationTrouble(observed: Observed, pod: Pod): Trouble | undefined {
  // The deletion time is the end of the grace period, not its start.
  const { deletionTimestamp, finalizers = [] } = pod.metadata;
  const overdue = since(observed, deletionTimestamp);
  if (overdue < MINUTE) return undefined;
  const stuck = `stuck terminating ${duration(overdue)}`;
  if (finalizers.length > 0) return { problem: `${stuck}; finalizer ${some(finalizers, 2)}` };
  const failure = warningsOf(observed, pod).find(({ reason }) => reason === "FailedKillPod");
  return { problem: saying(`${stuck} on ${pod.spec?.nodeName}`, failure?.message) };
}

function failureOf(observed: Observed, pod: Pod): Trouble {
  const { reason, message } = pod.status ?? {};
  if (reason)
    return { problem: saying(reason === "Evicted" ? "evicted" : reason, message?.replace(/^Pod was rejected: /, "")) };
  return firstContainerTrouble(observed, pod, crashOf) ?? { problem: saying(podStatus(pod).status, message) };
}

function setupTrouble(observed: Observed, pod: Pod): Trouble | undefined {
  const hasSandbox = conditionOf(pod, "PodReadyToStartContainers")?.status === "True";
  const isWaiting = containerStatuses(pod).every(({ state }) => !state?.running);
  if (hasSandbox || !isWaiting || since(observed, pod.status?.startTime ?? pod.metadata.creationTimestamp) < MOUNTING)
    return undefined;
  const failures = warningsOf(observed, pod).filter(({ reason = "" }) => SETUP_REASONS.test(reason));
  // The kubelet's periodic "timed out waiting" hides the event that says why.
  const failure = failures.find(({ message }) => !message?.startsWith("Unable to attach or mount")) ?? failures[0];
  const trouble =
    claimTroubleOf(observed, pod) ?? (failure && { problem: setupFailure(failure.reason, failure.message) });
  return trouble && { ...trouble, problem: `cannot start; ${trouble.problem}` };
}

/** Not ready for longer than starting takes, in a way that no rule knows. */
function unexplained(observed: Observed, pod: Pod): Trouble | undefined {
  const ready = conditionOf(pod, "Ready");
  const length = since(observed, ready?.lastTransitionTime ?? pod.metadata.creationTimestamp);
  if (ready?.status === "True" || length < MINUTE) return undefined;
  if (ready?.reason === "ReadinessGatesNotReady") return { problem: saying("not ready", ready.message) };
  const statuses = containerStatuses(pod);
  const isStarting = statuses.some((status) => status.state?.running && !status.ready);
  const isDone = statuses.some(({ state }) => state?.terminated) && pod.status?.phase === "Running";
  if (isStarting || isDone || length < CREATING) return undefined;
  const words = warningsOf(observed, pod)[0]?.message ?? ready?.message;
  return { problem: `not ready ${duration(length)} (${podStatus(pod).status})`, testimony: { pod, words } };
}
