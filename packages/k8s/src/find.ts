import { findAll, LabError, quote, some } from "@homelab/mcp-core";
import { type Cluster, isOutOfReach } from "./client.js";
import { pathOf } from "./model/objects.js";
import type { KubeObject } from "./model/types.js";

export interface Search {
  /** Any spelling. It may also be part of the name, as in `deploy/grafana`. */
  kind?: string;
  namespace?: string;
  /** Where to look when no kind is given, in order of preference. Default: `ANYTHING`. */
  among?: string[][];
  /** What these are, for an error. */
  what?: string;
  /** Asks the server for this very name first, and for whole lists only if nothing has it. */
  expectsExactName?: boolean;
}

export const WORKLOAD_KINDS = ["Deployment", "StatefulSet", "DaemonSet", "CronJob"];
export const RUNNING_THINGS = [WORKLOAD_KINDS, ["Pod"], ["Job"]];
const ANYTHING = [...RUNNING_THINGS, ["Node"], ["Service"], ["Ingress", "PersistentVolumeClaim"], ["Namespace"]];
/** What Kubernetes adds to a replica's name. A replica's full name needs no look at the workloads. */
const GENERATED_SUFFIX = /-[bcdfghjklmnpqrstvwxz24-9]{5}$/;

/**
 * What a person means by `grafana`, `monitoring/grafana`, `deploy/grafana` or `Deployment/monitoring/grafana`:
 * the trimmed objects of the most preferred kinds that go by that name. With none, it throws and suggests.
 */
export async function findObjects(client: Cluster, text: string, search: Search = {}): Promise<KubeObject[]> {
  const { name, kind, namespace } = await splitName(client, text.trim(), search);
  const tiers = kind ? [[kind]] : (search.among ?? ANYTHING);
  const narrowedTo = search.expectsExactName && /^[\w.:-]+$/.test(name) ? `metadata.name=${name}` : undefined;
  if (tiers.flat().includes("Pod") && GENERATED_SUFFIX.test(name)) {
    const pods = await client.listIfAllowed("Pod", { namespace, narrowedTo });
    const replicas = pods?.filter(({ metadata }) => metadata.name === name && metadata.ownerReferences) ?? [];
    if (replicas.length > 0) return replicas;
  }
  const listed: KubeObject[][] = [];
  let refusal: unknown;
  for (const tier of tiers) {
    const lists = await Promise.allSettled(tier.map((each) => client.list(each, { namespace, narrowedTo })));
    for (const { reason } of lists.filter((result) => result.status === "rejected")) {
      if (kind || !isOutOfReach(reason)) throw reason;
      refusal ??= reason;
    }
    const objects = lists.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
    const exact = objects.filter(({ metadata }) => metadata.name === name);
    if (exact.length > 0) return exact;
    listed.push(objects);
  }
  if (narrowedTo) return findObjects(client, text, { ...search, expectsExactName: false });
  await client.checkNamespace(namespace);
  const candidates = listed.flat();
  if (refusal && !candidates.some(({ metadata }) => metadata.namespace)) throw refusal;

  const found = kind ? await client.kindOf(kind) : undefined;
  const place = found?.isNamespaced === false ? undefined : (namespace ?? client.limitedTo(found?.kind ?? "Pod"));
  const what = `${found?.kind ?? search.what ?? "workload, pod, service or node"}${place ? ` in ${place}` : ""}`;
  const hits = new Set(findAll(name, candidates, { what, names: namesOf }));
  return listed.map((objects) => objects.filter((object) => hits.has(object))).find((tier) => tier.length > 0) ?? [];
}

/** The one object that is meant. Several are an error that lists them. */
export async function findObject(client: Cluster, text: string, search?: Search): Promise<KubeObject> {
  return onlyHit(text, await findObjects(client, text, search));
}

export function onlyHit(text: string, hits: KubeObject[]): KubeObject {
  if (hits.length === 1) return hits[0] as KubeObject;
  const isMixed = hits.some(({ kind }) => kind !== hits[0]?.kind);
  const names = hits.map((hit) => (isMixed ? `${hit.kind}/${pathOf(hit)}` : pathOf(hit)));
  throw new LabError("ambiguous", `${quote(text)} matches ${hits.length}: ${some(names, 10)}`, { fix: "Name one." });
}

function namesOf({ metadata }: KubeObject): string[] {
  return [metadata.name];
}

async function splitName(client: Cluster, text: string, search: Search): Promise<Search & { name: string }> {
  const parts = text.replace(/^k8s:/, "").split("/");
  const name = parts.pop() ?? "";
  const [first, second] = parts;
  if (!name || parts.length > 2 || parts.includes("")) {
    throw new LabError("input", `${quote(text)} is not a name`, { fix: "Write name, namespace/name or kind/name." });
  }
  if (!first) return { ...search, name };
  const isKind = second !== undefined || (await meansKind(client, first, search));
  const [kind, namespace] = isKind ? [first, second] : [undefined, first];
  if (namespace && search.namespace && namespace !== search.namespace)
    throw new LabError("input", `${quote(text)} is not in the namespace ${quote(search.namespace)}`, {
      fix: "Give one namespace.",
    });
  if (kind && search.kind && (await client.kindOf(kind)).kind !== (await client.kindOf(search.kind)).kind)
    throw new LabError("input", `${quote(text)} is not of the kind ${quote(search.kind)}`, { fix: "Give one kind." });
  return { name, kind: search.kind ?? kind, namespace: namespace ?? search.namespace };
}

/** Namespaces have names such as "services" and "backup" too, and then the namespace is meant. */
async function meansKind(client: Cluster, word: string, { namespace }: Search): Promise<boolean> {
  if (word === (namespace ?? client.connection.namespace)) return false;
  const namespaces = namespace ? [] : await client.listIfAllowed("Namespace");
  if (namespaces?.some(({ metadata }) => metadata.name === word)) return false;
  return (await client.kinds.find(word)) !== undefined;
}
