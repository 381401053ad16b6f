import { groupBy } from "@homelab/mcp-core";
import { controllerOf, isKind } from "../model/objects.js";
import { isFinished, isPodReady } from "../model/pod-status.js";
import type { KubeObject, Pod, Workload } from "../model/types.js";
import { ownerChains } from "../owners.js";
import { isNodeReady } from "./nodes.js";
import { named, type Observed } from "./observed.js";

export type App = Workload | Pod;

export const APP_LISTS = [
  "pods",
  "deployments",
  "replicaSets",
  "statefulSets",
  "daemonSets",
  "jobs",
  "cronJobs",
] as const;

/** Works something out again only when the pods or the workloads have changed. */
export function untilAppsChange<Result>(derive: (observed: Observed) => Result): (observed: Observed) => Result {
  const known = new WeakMap<Observed["pods"], { from: Observed; result: Result }>();
  return (observed) => {
    const held = known.get(observed.pods);
    if (held && APP_LISTS.every((name) => held.from[name] === observed[name])) return held.result;
    const result = derive(observed);
    known.set(observed.pods, { from: observed, result });
    return result;
  };
}

/** Workloads that nothing listed here controls: a Deployment, but not its ReplicaSets. */
export const workloadsOf = untilAppsChange((observed): Workload[] => {
  const { deployments, statefulSets, daemonSets, cronJobs, jobs, replicaSets } = observed;
  const isLoose = (child: Workload): boolean => {
    const kind = controllerOf(child)?.kind;
    if (kind === "CronJob") return !observed.sees("cronJobs", child.metadata.namespace);
    return kind !== "Deployment" || !observed.sees("deployments", child.metadata.namespace);
  };
  const loose = [...jobs, ...replicaSets].filter(isLoose);
  return [...deployments, ...statefulSets, ...daemonSets, ...cronJobs, ...loose];
});

/** Gives the workload that a pod belongs to, or the pod itself if it has none. */
export const appFinder = untilAppsChange((observed) => {
  const { deployments, replicaSets, statefulSets, daemonSets, jobs, cronJobs } = observed;
  const ownersOf = ownerChains([...deployments, ...replicaSets, ...statefulSets, ...daemonSets, ...jobs, ...cronJobs]);
  return (pod: Pod): App => {
    const top = ownersOf(pod).at(-1) as Workload | undefined;
    if (top) return top;
    // A user who may not list ReplicaSets still knows the Deployment by the name that it gives them.
    const owner = controllerOf(pod);
    const name = owner?.kind === "ReplicaSet" ? owner.name.replace(/-[^-]+$/, "") : undefined;
    return named(deployments, name, pod.metadata.namespace) ?? pod;
  };
});

export const podsByApp = untilAppsChange((observed): Map<App, Pod[]> => groupBy(observed.pods, appFinder(observed)));

/** Undefined for what runs to completion. */
export function wantedReplicas(app: KubeObject): number | undefined {
  if (isKind(app, "DaemonSet")) return app.status?.desiredNumberScheduled ?? 0;
  return isKind(app, "Deployment", "StatefulSet", "ReplicaSet") ? (app.spec?.replicas ?? 1) : undefined;
}

export function isLive(pod: Pod): boolean {
  return !isFinished(pod) && !pod.metadata.deletionTimestamp;
}

/** A pod on a node that has gone silent may still say that it is ready. */
export function isUp({ nodes }: Observed, pod: Pod): boolean {
  const node = named(nodes, pod.spec?.nodeName);
  return isLive(pod) && isPodReady(pod) && (!node || isNodeReady(node));
}
