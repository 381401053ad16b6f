import { age, ago, type Row } from "@homelab/mcp-core";
import { conditionOf, controllerOf, createdAt, pathOf } from "../model/objects.js";
import { containerStatuses, isFinished, isPodReady, podStatus } from "../model/pod-status.js";
import type { ContainerStatus, Pod } from "../model/types.js";

const STARTING = /^(?:Pending|ContainerCreating|PodInitializing|Init:\d+\/\d+|Running)$/;
const TIME_TO_START = 60_000;
/** Longer than the longest back-off, so that a crash loop counts while its container is briefly up. */
const RECENT_CRASH = 10 * 60_000;

/** Whether a pod belongs at the top of a list. One that has finished, is starting or is on its way out does not. */
export function isPodInTrouble(pod: Pod): boolean {
  if (pod.status?.phase === "Succeeded") return false;
  // Most pods end here, without their status being worked out.
  const isServing = isPodReady(pod) && !pod.metadata.deletionTimestamp;
  if (isServing && !containerStatuses(pod).some(crashedLately)) return false;
  const { status, restarts } = podStatus(pod);
  // A deletion timestamp is the end of the grace period.
  if (status === "Terminating") return Date.now() - Date.parse(pod.metadata.deletionTimestamp ?? "") > TIME_TO_START;
  if (isPodReady(pod)) return restarts > 1 && containerStatuses(pod).some(crashedLately);
  const isNew = Date.now() - createdAt(pod) < TIME_TO_START;
  return !(isNew && restarts === 0 && STARTING.test(status) && conditionOf(pod, "PodScheduled")?.status !== "False");
}

export function crashedLately({ lastState }: ContainerStatus): boolean {
  const ended = lastState?.terminated;
  return Boolean(ended?.exitCode) && Date.now() - Date.parse(ended?.finishedAt ?? "") < RECENT_CRASH;
}

export function podRow(pod: Pod, name = pathOf(pod)): Row {
  const { status, ready, total, restarts, lastRestart } = podStatus(pod);
  // A lost node cannot update its containers' states; only the pod's condition changes.
  const isOnlyReadyInName = ready === total && status === "Running" && conditionOf(pod, "Ready")?.status === "False";
  return {
    pod: name,
    status: isOnlyReadyInName ? `${status}, not ready` : status,
    ready: isFinished(pod) ? undefined : `${ready}/${total}`,
    restarts: restarts > 0 && lastRestart ? `${restarts} (${ago(lastRestart)})` : restarts,
    age: age(createdAt(pod)),
    node: pod.spec?.nodeName,
  };
}

/** The name of the workload that made a pod, without listing its owners. */
export function workloadNameOf(pod: Pod): string {
  const owner = controllerOf(pod);
  if (!owner) return "(no owner)";
  const hash = pod.metadata.labels?.["pod-template-hash"];
  return hash && owner.name.endsWith(`-${hash}`) ? owner.name.slice(0, -hash.length - 1) : owner.name;
}

/** "exit 1" or "OOMKilled, exit 137". */
export function describeExit(ended: NonNullable<ContainerStatus["state"]>["terminated"]): string | undefined {
  if (!ended) return undefined;
  const reason = ended.reason && !/^(?:Error|Completed)$/.test(ended.reason) ? `${ended.reason}, ` : "";
  return `${reason}exit ${ended.exitCode}`;
}
