// What a cluster's controllers do after a write, done at once: Deployments, Jobs, endpoints and garbage collection.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { controllerOf, createdAt, isKind, pathOf } from "../model/objects.js";
import { isPodReady } from "../model/pod-status.js";
import { matchesSelector } from "../model/selectors.js";
import type { KnownKinds, KubeObject, Pod } from "../model/types.js";
import { condition, makeUnready, metadataOf, ownedBy, runningPod, suffixOf, timeAgo } from "./objects.js";
import type { Store } from "./store.js";

type Deployment = KnownKinds["Deployment"];
type ReplicaSet = KnownKinds["ReplicaSet"];

const REVISION = "deployment.kubernetes.io/revision";
/** The demo's one image that cannot start. */
const CRASHES = "koenkk/zigbee2mqtt:2.0.0";
const MOST_PODS = 110;

export function allOf<Name extends keyof KnownKinds>(store: Store, kind: Name, namespace?: string): KnownKinds[Name][] {
  return everything(store, namespace).filter((object) => isKind(object, kind));
}

export function reconcile(store: Store, changed: KubeObject): void {
  if (isKind(changed, "Deployment")) rollOut(store, changed);
  if (isKind(changed, "Job") && !changed.status) runJob(store, changed);
  if (!isKind(changed, "Node") || changed.spec?.unschedulable) return;
  for (const pod of allOf(store, "Pod"))
    if (!pod.spec?.nodeName && nodeFor(store, pod)) removeWithDependents(store, pod);
}

export function removeWithDependents(store: Store, object: KubeObject): void {
  store.remove(object);
  const contents = isKind(object, "Namespace") ? everything(store, object.metadata.name) : ownedIn(store, object);
  for (const each of contents) removeWithDependents(store, each);
  const deployment = isKind(object, "Pod") ? ownerIn(store, ownerIn(store, object)) : ownerIn(store, object);
  if (deployment && isKind(deployment, "Deployment"))
    rollOut(store, deployment, isKind(object, "Pod") ? object : undefined);
}

function everything(store: Store, namespace?: string): KubeObject[] {
  return store.kinds.flatMap((kind) => store.list(kind, namespace));
}

function ownedIn(store: Store, { metadata }: KubeObject): KubeObject[] {
  return everything(store, metadata.namespace).filter((each) => controllerOf(each)?.uid === metadata.uid);
}

function ownerIn(store: Store, object?: KubeObject): KubeObject | undefined {
  const uid = object && controllerOf(object)?.uid;
  return everything(store).find(({ metadata }) => metadata.uid === uid);
}

function rollOut(store: Store, deployment: Deployment, removed?: Pod): void {
  const { replicas = 1, template } = deployment.spec ?? {};
  const sets = ownedIn(store, deployment) as ReplicaSet[];
  const [predecessor = removed] = sets.flatMap((set) => ownedIn(store, set)) as Pod[];
  const current = currentSetOf(store, deployment, sets);
  for (const set of sets.filter(({ metadata }) => metadata.uid !== current.metadata.uid)) {
    for (const pod of ownedIn(store, set)) store.remove(pod);
    store.put({ ...set, spec: { ...set.spec, replicas: 0 }, status: { replicas: 0 } });
  }
  const pods = ownedIn(store, current) as Pod[];
  for (const pod of pods.splice(replicas)) store.remove(pod);
  while (template?.spec && pods.length < Math.min(replicas, MOST_PODS))
    pods.push(startPod(store, current, predecessor));

  const ready = pods.filter(isPodReady).length;
  const counts = { replicas: pods.length, readyReplicas: ready, availableReplicas: ready };
  store.put({ ...current, spec: { ...current.spec, replicas }, status: counts });
  const conditions = [condition("Available", ready >= replicas ? "True" : "False", 0)];
  const { generation, annotations } = deployment.metadata;
  store.put({
    ...deployment,
    metadata: { ...deployment.metadata, annotations: { ...annotations, ...current.metadata.annotations } },
    status: { ...counts, updatedReplicas: pods.length, observedGeneration: generation, conditions },
  });
  updateEndpoints(store, deployment.metadata.namespace);
}

function currentSetOf(store: Store, deployment: Deployment, sets: ReplicaSet[]): ReplicaSet {
  const { name, namespace } = deployment.metadata;
  const { metadata, spec } = deployment.spec?.template ?? {};
  // The story's objects hold undefined fields, which JSON drops.
  const isSame = (a: unknown, b: unknown): boolean =>
    isDeepStrictEqual(JSON.parse(JSON.stringify([a])), JSON.parse(JSON.stringify([b])));
  const known = sets.find((set) => {
    const own = set.spec?.template;
    return isSame(own?.spec, spec) && isSame(own?.metadata?.annotations, metadata?.annotations);
  });
  const revisionOf = (set: ReplicaSet): number => Number(set.metadata.annotations?.[REVISION]);
  const latest = Math.max(0, ...sets.map(revisionOf));
  if (known && revisionOf(known) === latest) return known;
  const annotations = { [REVISION]: String(latest + 1) };
  if (known) return store.put({ ...known, metadata: { ...known.metadata, annotations } });
  const hash = suffixOf(JSON.stringify([metadata, spec]), 9);
  const labels = { ...metadata?.labels, "pod-template-hash": hash };
  return store.put<ReplicaSet>({
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: metadataOf(namespace, `${name}-${hash}`, 0, {
      labels,
      annotations,
      ownerReferences: ownedBy(deployment),
    }),
    spec: { selector: { matchLabels: labels }, template: { metadata: { ...metadata, labels }, spec } },
  });
}

function startPod(store: Store, owner: ReplicaSet | KnownKinds["Job"], predecessor?: Pod): Pod {
  const { metadata, spec = { containers: [] } } = owner.spec?.template ?? {};
  const name = `${owner.metadata.name}-${suffixOf(randomUUID(), 5)}`;
  const own = metadataOf(owner.metadata.namespace, name, 0, {
    labels: metadata?.labels,
    ownerReferences: ownedBy(owner),
  });
  const pod = runningPod(own, { ...spec }, `10.42.9.${1 + (store.version % 250)}`);
  const nodeName = nodeFor(store, pod);
  if (!nodeName) {
    const why = "0/3 nodes are available.";
    return store.put({
      ...pod,
      status: { phase: "Pending", conditions: [condition("PodScheduled", "False", 0, "Unschedulable", why)] },
    });
  }
  const [container] = spec.containers;
  const crashes = container?.image === CRASHES;
  if (crashes) {
    const terminated = { exitCode: 1, reason: "Error", startedAt: timeAgo(0), finishedAt: timeAgo(0) };
    makeUnready(pod, 0, {
      restartCount: 1,
      state: { waiting: { reason: "CrashLoopBackOff" } },
      lastState: { terminated },
    });
  }
  const isSameImage = predecessor?.spec?.containers[0]?.image === container?.image;
  const inherited = predecessor && isSameImage && store.logs.get(`${pathOf(predecessor)}/${container?.name}`);
  const log = (inherited || [{ text: `starting ${container?.image}` }]).map(({ text }) => ({ text, time: Date.now() }));
  for (const run of crashes ? ["", "/previous"] : [""]) store.logs.set(`${pathOf(pod)}/${container?.name}${run}`, log);
  return store.put({ ...pod, spec: { ...spec, nodeName } });
}

/** No node has a GPU, and a local volume ties its pod to one node. */
function nodeFor(store: Store, { metadata, spec }: Pod): string | undefined {
  if (spec?.containers.some(({ resources }) => resources?.limits?.["nvidia.com/gpu"])) return undefined;
  const claims = (spec?.volumes ?? []).map(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName);
  const volume = allOf(store, "PersistentVolume").find(
    (each) => each.spec?.claimRef?.namespace === metadata.namespace && claims.includes(each.spec?.claimRef?.name),
  );
  const [place = {}] = volume?.spec?.nodeAffinity?.required?.nodeSelectorTerms ?? [];
  const open = allOf(store, "Node").filter(
    (node) => !node.spec?.unschedulable && !store.lostNodes.has(node.metadata.name),
  );
  return open.find((node) => matchesSelector(place, node.metadata.labels))?.metadata.name;
}

/** A run ends as the one before it did. */
function runJob(store: Store, job: KnownKinds["Job"]): void {
  const earlier = ownedIn(store, ownerIn(store, job) ?? job).filter(
    ({ metadata }) => metadata.uid !== job.metadata.uid,
  );
  const [last] = earlier.toSorted((a, b) => createdAt(b) - createdAt(a));
  const [predecessor] = (last ? ownedIn(store, last) : []) as Pod[];
  const exitCode = predecessor?.status?.containerStatuses?.[0]?.state?.terminated?.exitCode ?? 0;
  const pod = structuredClone(startPod(store, job, predecessor));
  const now = timeAgo(0);
  const terminated = { exitCode, reason: exitCode ? "Error" : "Completed", startedAt: now, finishedAt: now };
  makeUnready(pod, 0, { state: { terminated } });
  store.put({ ...pod, status: { ...pod.status, phase: exitCode ? "Failed" : "Succeeded" } });
  const ending = exitCode
    ? { failed: 1, conditions: [condition("Failed", "True", 0, "BackoffLimitExceeded")] }
    : { succeeded: 1, completionTime: now, conditions: [condition("Complete", "True", 0)] };
  store.put({ ...job, status: { startTime: now, ...ending } });
}

function updateEndpoints(store: Store, namespace?: string): void {
  const pods = allOf(store, "Pod", namespace).filter(({ status }) => status?.podIP);
  for (const service of allOf(store, "Service", namespace)) {
    const endpoints = pods
      .filter(({ metadata }) => matchesSelector({ matchLabels: service.spec?.selector }, metadata.labels))
      .map(endpointOf);
    for (const slice of ownedIn(store, service)) store.put({ ...slice, endpoints });
  }
}

function endpointOf(pod: Pod): object {
  const { namespace, name, uid } = pod.metadata;
  const targetRef = { kind: "Pod", namespace, name, uid };
  return {
    addresses: [pod.status?.podIP],
    conditions: { ready: isPodReady(pod) },
    nodeName: pod.spec?.nodeName,
    targetRef,
  };
}
