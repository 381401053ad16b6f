import { readFile } from "node:fs/promises";
import { hostname } from "node:os";
import type { Target } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { controllerOf, pathOf, refOf } from "../model/objects.js";
import type { KubeObject, Pod } from "../model/types.js";

const OWN_NAMESPACE_FILE = "/var/run/secrets/kubernetes.io/serviceaccount/namespace";

/** These objects as a plan's targets. Each brings its owner's name, so that protecting a workload protects its pods. */
export async function targetsOf(
  client: Cluster,
  objects: KubeObject[],
  effect?: Pick<Target, "alters" | "keepsRunning" | "identity">,
): Promise<Target[]> {
  const own = (await ownPods(client)).flatMap((pod) => [
    refOf(pod),
    `k8s:Namespace/${pod.metadata.namespace}`,
    ...ownersOf(pod).map(({ kind, path }) => `k8s:${kind}/${path}`),
  ]);
  const workloads = objects.flatMap(ownersOf);
  return [
    ...objects.map((object) => ({
      name: pathOf(object),
      ref: refOf(object),
      identity: identityOf(object),
      ...effect,
      isSelf: own.includes(refOf(object)),
    })),
    ...[...new Set(workloads.map(({ path }) => path))].map((name) => ({ name })),
  ];
}

/** A StatefulSet's pod comes back under its name whenever it is evicted, and is the same to a person. */
function identityOf(object: KubeObject): string | undefined {
  return ((object.kind === "Pod" && controllerOf(object)) || object.metadata).uid;
}

/** The node as the target of something that clears it of pods. */
export async function emptiedNodeTarget(client: Cluster, node: KubeObject): Promise<Target> {
  const isSelf = (await ownPods(client)).some(({ spec }) => spec?.nodeName === node.metadata.name);
  return { name: pathOf(node), ref: refOf(node), identity: node.metadata.uid, isSelf };
}

/** The controller and, for a ReplicaSet's pod, the Deployment that the set is named after. This needs no right to read them. */
function ownersOf(object: KubeObject): { kind: string; path: string }[] {
  const { namespace, labels } = object.metadata;
  const owner = controllerOf(object);
  if (!owner || !namespace || owner.kind === "Node") return [];
  const path = `${namespace}/${owner.name}`;
  const suffix = `-${labels?.["pod-template-hash"]}`;
  const deployment = path.endsWith(suffix) ? [{ kind: "Deployment", path: path.slice(0, -suffix.length) }] : [];
  return [...deployment, { kind: owner.kind, path }];
}

/** The pod that this server runs in, if it runs in this cluster. Replicas that share a host name all count. */
async function ownPods(client: Cluster): Promise<Pod[]> {
  const { env } = client;
  if (!env.KUBERNETES_SERVICE_HOST) return [];
  const name = env.POD_NAME ?? env.HOSTNAME ?? hostname();
  const namespace = env.POD_NAMESPACE ?? (await readFile(OWN_NAMESPACE_FILE, "utf8").catch(() => undefined));
  const pods = (await client.listIfAllowed("Pod", { namespace: namespace?.trim() })) ?? [];
  return pods.filter(({ metadata, spec }) => metadata.name === name || spec?.hostname === name);
}
