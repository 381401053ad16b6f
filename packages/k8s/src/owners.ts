import type { Cluster } from "./client.js";
import { controllerOf, isKind } from "./model/objects.js";
import { matchesSelector } from "./model/selectors.js";
import type { KubeObject, Pod } from "./model/types.js";

const LONGEST_CHAIN = 8;

/** For objects already listed: gives any object's owners among them, nearest first. */
export function ownerChains(possibleOwners: readonly KubeObject[]): (object: KubeObject) => KubeObject[] {
  const byUid = new Map(possibleOwners.map((owner) => [owner.metadata.uid, owner]));
  return (object) => {
    const chain: KubeObject[] = [];
    for (let reference = controllerOf(object); reference && chain.length < LONGEST_CHAIN;) {
      const owner = byUid.get(reference.uid);
      if (!owner) break;
      chain.push(owner);
      reference = controllerOf(owner);
    }
    return chain;
  };
}

/** The ReplicaSets of a Deployment or the Jobs of a CronJob. Other owners make their pods themselves. */
export async function childrenOf(client: Cluster, owner: KubeObject): Promise<KubeObject[]> {
  if (!isKind(owner, "Deployment", "CronJob")) return [];
  const { namespace, uid } = owner.metadata;
  const objects = await client.listIfAllowed(owner.kind === "CronJob" ? "Job" : "ReplicaSet", { namespace });
  return (objects ?? []).filter((child) => controllerOf(child)?.uid === uid);
}

/** The pods that a workload owns, a Service selects, a node runs or a namespace holds. A pod gives itself. */
export async function podsOf(client: Cluster, object: KubeObject): Promise<Pod[]> {
  if (isKind(object, "Pod")) return [object];
  const { namespace, name } = object.metadata;
  if (isKind(object, "Node")) {
    const pods = await client.list("Pod", { narrowedTo: `spec.nodeName=${name}` });
    return pods.filter(({ spec }) => spec?.nodeName === name);
  }
  if (isKind(object, "Namespace")) return [...((await client.listIfAllowed("Pod", { namespace: name })) ?? [])];
  if (!namespace) return [];
  const [pods, children] = await Promise.all([client.list("Pod", { namespace }), childrenOf(client, object)]);
  if (isKind(object, "Service")) {
    const matchLabels = object.spec?.selector;
    return matchLabels ? pods.filter(({ metadata }) => matchesSelector({ matchLabels }, metadata.labels)) : [];
  }
  const owners = new Set([object, ...children].map(({ metadata }) => metadata.uid));
  return pods.filter((pod) => {
    const owner = controllerOf(pod);
    if (owner && owners.has(owner.uid)) return true;
    // Without the ReplicaSets, a Deployment's pods are still known by the name that it gives those.
    const replicaSet = `${name}-${pod.metadata.labels?.["pod-template-hash"]}`;
    return children.length === 0 && object.kind === "Deployment" && owner?.name === replicaSet;
  });
}
