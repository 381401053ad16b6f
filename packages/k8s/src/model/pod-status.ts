import { conditionOf } from "./objects.js";
import type { ContainerStatus, Pod } from "./types.js";

export interface PodStatus {
  /** The STATUS column of `kubectl get pods`. */
  status: string;
  ready: number;
  total: number;
  restarts: number;
  /** When a restarted container last ended, in epoch milliseconds. */
  lastRestart?: number;
}

// Cached objects are replaced and never changed, so a pod's status is worked out once.
const known = new WeakMap<Pod, PodStatus>();

export function podStatus(pod: Pod): PodStatus {
  let status = known.get(pod);
  if (!status) known.set(pod, (status = summarise(pod)));
  return status;
}

export function isFinished({ status }: Pod): boolean {
  return status?.phase === "Succeeded" || status?.phase === "Failed";
}

export function isPodReady(pod: Pod): boolean {
  return conditionOf(pod, "Ready")?.status === "True";
}

/** Init containers first. */
export function containerStatuses({ status }: Pod): ContainerStatus[] {
  return [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
}

function summarise(pod: Pod): PodStatus {
  const sidecars = (pod.spec?.initContainers ?? []).filter(({ restartPolicy }) => restartPolicy === "Always");
  const isSidecar = ({ name }: ContainerStatus): boolean => sidecars.some((sidecar) => sidecar.name === name);
  const init = pod.status?.initContainerStatuses ?? [];
  const blocking = init.findIndex(
    (each) => each.state?.terminated?.exitCode !== 0 && !(isSidecar(each) && each.started),
  );
  const isInitialising = blocking >= 0 && conditionOf(pod, "Initialized")?.status !== "True";
  const lasting = [...init.filter(isSidecar), ...(pod.status?.containerStatuses ?? [])];
  const counted = isInitialising ? init.slice(0, blocking + 1) : lasting;
  const ends = counted.map(({ lastState }) => Date.parse(lastState?.terminated?.finishedAt ?? "") || 0);
  const ownStatus = (isInitialising ? undefined : containersReason(pod)) ?? initReason(pod, blocking) ?? podReason(pod);
  return {
    status: deletionReason(pod) ?? ownStatus,
    ready: lasting.filter(({ ready, state }) => ready && state?.running).length,
    total: (pod.spec?.containers.length ?? 0) + sidecars.length,
    restarts: counted.reduce((sum, { restartCount }) => sum + (restartCount ?? 0), 0),
    lastRestart: Math.max(0, ...ends) || undefined,
  };
}

function podReason(pod: Pod): string {
  if (conditionOf(pod, "PodScheduled")?.reason === "SchedulingGated") return "SchedulingGated";
  return pod.status?.reason ?? pod.status?.phase ?? "Pending";
}

function deletionReason(pod: Pod): string | undefined {
  if (!pod.metadata.deletionTimestamp) return undefined;
  if (pod.status?.reason === "NodeLost") return "Unknown";
  return isFinished(pod) ? undefined : "Terminating";
}

function initReason(pod: Pod, blocking: number): string | undefined {
  const container = pod.status?.initContainerStatuses?.[blocking];
  if (!container) return undefined;
  const reason = reasonOf(container);
  return reason && reason !== "PodInitializing"
    ? `Init:${reason}`
    : `Init:${blocking}/${pod.spec?.initContainers?.length}`;
}

function containersReason(pod: Pod): string | undefined {
  const containers = pod.status?.containerStatuses ?? [];
  const reason = containers.map(reasonOf).find(Boolean);
  if (reason !== "Completed") return reason;
  const isServing = containers.some(({ ready, state }) => ready && state?.running);
  if (isServing && isPodReady(pod)) return "Running";
  const failed = containers.find(({ state }) => state?.terminated?.exitCode);
  if (failed) return reasonOf(failed);
  return isServing ? "NotReady" : reason;
}

function reasonOf({ state }: ContainerStatus): string | undefined {
  const ended = state?.terminated;
  if (!ended) return state?.waiting?.reason;
  return ended.reason || (ended.signal ? `Signal:${ended.signal}` : `ExitCode:${ended.exitCode}`);
}
