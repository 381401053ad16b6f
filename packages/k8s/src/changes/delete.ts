import { count, groupBy, some } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { WORKLOAD_KINDS } from "../find.js";
import { controllerOf, isKind, pathOf } from "../model/objects.js";
import { isFinished } from "../model/pod-status.js";
import type { AnyObject, KnownKinds, KubeObject } from "../model/types.js";
import { podsOf } from "../owners.js";
import { describeCall } from "../rules/finding.js";
import { nameArgument } from "../tools/shared.js";
import { DEFINITION } from "./apply-steps.js";
import { declared } from "./diff.js";
import { lostClaims } from "./losses.js";
import { managerWarnings } from "./managers.js";
import { hasController, isReplaced, scratchWarnings } from "./pods.js";
import { lookAtReplacement } from "./rollout.js";
import {
  changeTool,
  findAnyTarget,
  kindOfTarget,
  labelOf,
  namespaceOfTarget,
  reread,
  uidsOf,
  nothingToDo,
} from "./shared.js";
import { emptiedNodeTarget, targetsOf } from "./targets.js";
import { type Look, watch } from "./watch.js";
import { deletionOf, perform, rehearse } from "./write.js";

/** A controller may make these again, but not what was in them. */
const HOLDS_DATA = ["PersistentVolumeClaim", "PersistentVolume", "Namespace", "Secret", "StatefulSet", DEFINITION];
const CONTENTS = [...WORKLOAD_KINDS, "PersistentVolumeClaim", "Secret", "ConfigMap", "Service", "Ingress", "Pod"];
const GONE_WITHIN = 120_000;

export const remove = changeTool({
  name: "k8s_delete",
  description: "Delete one object, and what it owns.",
  keywords: "remove destroy uninstall",
  input: { name: nameArgument, kind: kindOfTarget, namespace: namespaceOfTarget },
  async plan({ name, ...search }, { client }) {
    const object = await findAnyTarget(client, name, search);
    if (object.metadata.deletionTimestamp)
      return nothingToDo(`${labelOf(object)} is already being deleted. ${await whyStillThere(client, object)}`);
    const write = await deletionOf(client, object);
    const [contents, fate] = await Promise.all([contentsOf(client, object), fateOfData(client, object)]);
    const isRecreated = hasController(object) && !HOLDS_DATA.some((kind) => object.kind.endsWith(kind));
    const own = isKind(object, "Node")
      ? [await emptiedNodeTarget(client, object)]
      : await targetsOf(client, [object], isKind(object, "Pod") ? {} : { alters: "definition" });
    // Pods come and go, and their workloads stand for them.
    const lasting = contents.filter((each) => isKind(object, "Node") || each.kind !== "Pod" || !hasController(each));
    const claim = isKind(object, "PersistentVolume") ? object.spec?.claimRef : undefined;
    const served = claim ? [{ name: `${claim.namespace}/${claim.name}` }] : [];
    const targets = [...own, ...served, ...(await targetsOf(client, lasting))];
    await rehearse(client, write);
    return {
      summary: `Delete ${labelOf(object)}`,
      risk: isRecreated && !isCustom(object) ? "disruptive" : "irreversible",
      targets,
      preview: [{ lines: [...describeOwner(object), ...describeContents(contents)] }],
      warnings: [...fate, ...(isKind(object, "Pod") ? scratchWarnings(object) : managerWarnings(object))],
      fingerprint: [object.metadata.uid, (declared(object) as AnyObject).spec, uidsOf(lasting), fate],
      subject: { object, write },
      check: describeCall(object),
    };
  },
  async apply({ object, write }, { client }) {
    const isRestart = isKind(object, "Pod") && isReplaced(object) && controllerOf(object)?.kind !== "Job";
    const look = isRestart ? await lookAtReplacement(client, [object]) : lookAtDeletion(client, object);
    await perform(client, write);
    return { ...(await watch(`Deleted ${labelOf(object)}`, describeCall(object), look, GONE_WITHIN)), undo: false };
  },
});

/** Nothing says what an operator's object stands for: a Longhorn replica or a Velero backup has an owner too. */
function isCustom({ apiVersion }: KubeObject): boolean {
  return apiVersion.includes(".") && !/^(?:discovery|networking)\.k8s\.io\//.test(apiVersion);
}

/** What goes with it. */
async function contentsOf(client: Cluster, object: KubeObject): Promise<KubeObject[]> {
  const { name } = object.metadata;
  if (object.kind === DEFINITION) return [...(await client.listIfInstalled(name))];
  if (isKind(object, "Namespace")) {
    const lists = await Promise.all(CONTENTS.map((kind) => client.listIfAllowed(kind, { namespace: name })));
    return lists.flatMap((objects) => objects ?? []);
  }
  if (!isKind(object, "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "CronJob", "Node")) return [];
  const pods = await podsOf(client, object);
  // A node's own agents have nowhere else to go, and must not stand in the way of removing it.
  if (isKind(object, "Node")) return pods.filter((pod) => pod.metadata.namespace !== "kube-system" && !isFinished(pod));
  const deletesClaims =
    isKind(object, "StatefulSet") && object.spec?.persistentVolumeClaimRetentionPolicy?.whenDeleted === "Delete";
  const losses = deletesClaims ? await lostClaims(client, object, () => true) : [];
  return [...losses.flatMap(({ objects }) => objects), ...pods];
}

function describeContents(contents: KubeObject[]): string[] {
  return [...groupBy(contents, ({ kind }) => kind)].map(
    ([kind, members]) => `With it, ${kind} x${members.length}: ${some(members.map(pathOf))}`,
  );
}

function describeOwner(object: KubeObject): string[] {
  const owner = controllerOf(object);
  return [hasController(object) ? `It belongs to ${owner?.kind} ${owner?.name}.` : "No controller makes it again."];
}

async function fateOfData(client: Cluster, object: KubeObject): Promise<string[]> {
  if (isKind(object, "PersistentVolume")) return [describeReclaim(object)];
  if (!isKind(object, "PersistentVolumeClaim")) return [];
  const volumes = await client.listIfAllowed("PersistentVolume");
  const volume = volumes?.find(({ metadata }) => metadata.name === object.spec?.volumeName);
  const users = await usersOf(client, object);
  return [
    ...(volume ? [describeReclaim(volume)] : []),
    ...(users.length > 0 ? [`It is in use, and goes when these pods do: ${some(users)}.`] : []),
  ];
}

function describeReclaim({ metadata, spec }: KnownKinds["PersistentVolume"]): string {
  const policy = spec?.persistentVolumeReclaimPolicy;
  const fate = policy === "Retain" ? "stays on its storage" : "is erased";
  return `The data of volume ${metadata.name} (${spec?.capacity?.storage}) ${fate}: its reclaim policy is ${policy}.`;
}

async function usersOf(client: Cluster, claim: KubeObject): Promise<string[]> {
  const { name, namespace } = claim.metadata;
  const pods = (await client.listIfAllowed("Pod", { namespace })) ?? [];
  return pods
    .filter(
      ({ spec }) => spec?.nodeName && spec.volumes?.some((each) => each.persistentVolumeClaim?.claimName === name),
    )
    .map(({ metadata }) => metadata.name);
}

function lookAtDeletion(client: Cluster, object: KubeObject): Look {
  return async () => {
    const current = await reread(client, object);
    if (!current) return { state: "gone", isDone: true };
    if (current.metadata.uid !== object.metadata.uid) return { state: "gone, and already made again", isDone: true };
    const users = isKind(current, "PersistentVolumeClaim") ? await usersOf(client, current) : [];
    return {
      state: "still terminating",
      isDone: false,
      isStuck: users.length > 0,
      explain: async () => ({ summary: await whyStillThere(client, current) }),
    };
  };
}

async function whyStillThere(client: Cluster, object: KubeObject): Promise<string> {
  const users = isKind(object, "PersistentVolumeClaim") ? await usersOf(client, object) : [];
  if (users.length > 0) return `It goes once ${count(users.length, "pod")} no longer uses it: ${some(users)}.`;
  const { finalizers = [] } = object.metadata;
  if (finalizers.length > 0) return `It waits for finalizers: ${some(finalizers)}.`;
  return isKind(object, "Pod") ? `It waits for node ${object.spec?.nodeName}.` : "It waits for what it contains.";
}
