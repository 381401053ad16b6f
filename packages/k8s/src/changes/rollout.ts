import { type Answer, callOf, count } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { conditionOf, controllerOf, isKind } from "../model/objects.js";
import { containerStatuses, isFinished, isPodReady } from "../model/pod-status.js";
import type { KnownKinds, KubeObject, Pod } from "../model/types.js";
import { podsOf } from "../owners.js";
import { exactName, reread, uidsOf } from "./shared.js";
import type { Look, Sight } from "./watch.js";

export const ROLLING_KINDS = ["Deployment", "StatefulSet", "DaemonSet"] as const;
export type Rolling = KnownKinds[(typeof ROLLING_KINDS)[number]];

const HOPELESS =
  /^(?:CrashLoopBackOff|ImagePullBackOff|InvalidImageName|ErrImageNeverPull|(?:Create|Run)Container\w*Error)$/;
/** The time that controllers and the scheduler get before a standstill counts as being stuck. */
const GRACE = 10_000;

export function isRolling(object: KubeObject): object is Rolling {
  return isKind(object, ...ROLLING_KINDS);
}

/** Why a new template does not reach the pods by itself, if it does not. */
export function whyNoRollout(workload: Rolling): string | undefined {
  if (isKind(workload, "Deployment")) return workload.spec?.paused ? "its rollouts are paused" : undefined;
  return workload.spec?.updateStrategy?.type === "OnDelete" ? "its update strategy is OnDelete" : undefined;
}

/** Call this before the change, so that it can tell new pods from old ones. */
export async function lookAtRollout(client: Cluster, workload: Rolling, { onlyCount = false } = {}): Promise<Look> {
  const old = new Set(uidsOf(await podsOf(client, workload)));
  return async (elapsed) => {
    const current = await reread(client, workload);
    if (!current) return { state: "it has been deleted", isDone: false, isStuck: true };
    const pods = (await podsOf(client, current)).filter((pod) => !isFinished(pod));
    const fresh = pods.filter(({ metadata }) => !old.has(metadata.uid));
    const { wanted, total, ready, outdated } = countsOf(current);
    const isSeen = (current.status?.observedGeneration ?? 0) >= (current.metadata.generation ?? 0);
    const blocker = whyNoRollout(current);
    const waiting = blocker || onlyCount ? 0 : outdated;
    // Fewer replicas are no less ready than before, so only their number is waited for.
    const isDone = isSeen && total === wanted && waiting === 0 && (ready >= wanted || onlyCount);
    const notes = [outdated > 0 && `${count(outdated, "pod")} not updated`, outdated > 0 && blocker];
    const state = [`${Math.min(ready, wanted)}/${wanted} ready`, ...notes].filter(Boolean).join(", ");

    const unready = fresh.filter((pod) => !isPodReady(pod));
    const suspects = unready.length === 0 && elapsed > 2 * GRACE ? pods : unready;
    const stuck = stuckAmong(suspects, pods, elapsed);
    const hasGivenUp = elapsed > GRACE && isRefused(current);
    return {
      state,
      isDone,
      mustHold: fresh.length > 0,
      isStuck: isSeen && (stuck !== undefined || hasGivenUp),
      explain: async () =>
        stuck && isLeftBehind(current, stuck) ? leftBehind(stuck) : causeOf(client, current, stuck ?? unready[0]),
    };
  };
}

/** Watches pods go and their controllers replace them. Call it before they are removed. */
export async function lookAtReplacement(client: Cluster, removed: Pod[]): Promise<Look> {
  const namespaces = [...new Set(removed.map(({ metadata }) => metadata.namespace))];
  const owners = new Set(removed.map((pod) => controllerOf(pod)?.uid));
  const siblings = async (): Promise<Pod[]> => {
    const lists = await Promise.all(namespaces.map((namespace) => client.list("Pod", { namespace })));
    return lists.flat().filter((pod) => owners.has(controllerOf(pod)?.uid));
  };
  const old = new Set(uidsOf([...removed, ...(await siblings())]));
  return async (elapsed): Promise<Sight> => {
    const pods = await siblings();
    const fresh = pods.filter(({ metadata }) => !old.has(metadata.uid));
    const ready = fresh.filter(isPodReady);
    const unready = fresh.filter((pod) => !isPodReady(pod));
    const stuck = stuckAmong(unready, pods, elapsed);
    const [culprit = removed[0] as Pod] = stuck ? [stuck] : unready;
    const isOne = removed.length === 1 && ready.length === 1;
    return {
      state: isOne ? `${ready[0]?.metadata.name} is ready` : `${ready.length}/${removed.length} replacements ready`,
      isDone: ready.length >= removed.length,
      mustHold: true,
      isStuck: stuck !== undefined,
      explain: () => causeOf(client, culprit, culprit),
    };
  };
}

/** The rules are loaded only once a change has gone wrong. */
export async function causeOf(client: Cluster, workload: KubeObject, pod?: Pod): Promise<Partial<Answer>> {
  return (await import("./diagnosis.js")).diagnose(client, workload, pod);
}

/** A pod that will not become ready without help. */
export function stuckAmong(suspects: Pod[], neighbours: Pod[], elapsed: number): Pod | undefined {
  // A pod that is leaving may free the room, port or volume that another is waiting for.
  const isSettled = elapsed > GRACE && !neighbours.some(({ metadata }) => metadata.deletionTimestamp);
  return suspects.find((pod) => {
    if (pod.metadata.deletionTimestamp) return false;
    if (conditionOf(pod, "PodScheduled")?.reason === "Unschedulable") return isSettled;
    return containerStatuses(pod).some(({ state, restartCount }) => {
      const hasCrashedAgain = restartCount > 0 && Boolean(state?.terminated?.exitCode);
      return hasCrashedAgain || HOPELESS.test(state?.waiting?.reason ?? "");
    });
  });
}

/** A StatefulSet waits for a broken pod to be ready before it replaces it, which is never. */
function isLeftBehind(workload: Rolling, pod: Pod): boolean {
  const revision = pod.metadata.labels?.["controller-revision-hash"];
  return isKind(workload, "StatefulSet") && revision !== workload.status?.updateRevision;
}

function leftBehind(pod: Pod): Answer {
  return {
    summary: `${pod.metadata.name} still has the old template: a StatefulSet does not replace a broken pod by itself.`,
    next: [callOf("k8s_restart", { name: exactName(pod) })],
  };
}

function isRefused(workload: Rolling): boolean {
  const isOverdue = conditionOf(workload, "Progressing")?.reason === "ProgressDeadlineExceeded";
  return isOverdue || conditionOf(workload, "ReplicaFailure")?.status === "True";
}

function countsOf(workload: Rolling): { wanted: number; total: number; ready: number; outdated: number } {
  if (isKind(workload, "DaemonSet")) {
    const { desiredNumberScheduled = 0, currentNumberScheduled: total = 0 } = workload.status ?? {};
    const { numberAvailable: ready = 0, updatedNumberScheduled = 0 } = workload.status ?? {};
    return { wanted: desiredNumberScheduled, total, ready, outdated: total - updatedNumberScheduled };
  }
  const { replicas: total = 0, availableReplicas: ready = 0, updatedReplicas = 0 } = workload.status ?? {};
  const heldBack = isKind(workload, "StatefulSet") ? (workload.spec?.updateStrategy?.rollingUpdate?.partition ?? 0) : 0;
  const outdated = Math.max(0, total - updatedReplicas - heldBack);
  return { wanted: workload.spec?.replicas ?? 1, total, ready, outdated };
}
