import { LAST_APPLIED } from "@homelab/kube-api";
import { isRecord } from "@homelab/mcp-core";
import type { KubeObject, ManagedResource, ResourceKey } from "../api/schemas.js";
import type { App } from "../apps/app.js";
import { changedFields, type Difference } from "./differences.js";

/** How the cluster differs from an earlier revision's manifests. Argo CD compares only with the present ones. */
export async function pastDifferences(app: App, managed: ManagedResource[], past: KubeObject[]): Promise<Difference[]> {
  const unmatched = new Set(managed.filter(({ liveState, hook }) => liveState && !hook));
  const differences: Difference[] = [];
  for (const target of past.filter((manifest) => !isHook(manifest))) {
    const wanted = keyIn(target, app);
    // A cluster-scoped resource has no namespace to match.
    const match = [...unmatched].find(
      ({ group = "", kind, name, namespace = wanted.namespace }) =>
        group === wanted.group && kind === wanted.kind && name === wanted.name && namespace === wanted.namespace,
    );
    if (!match?.liveState) {
      differences.push({ resource: wanted, kind: "missing", fields: [], target });
      continue;
    }
    unmatched.delete(match);
    const live = match.liveState;
    const lastApplied: unknown = JSON.parse(live.metadata?.annotations?.[LAST_APPLIED] || "null");
    const before = declaredPart(live, [target, lastApplied ?? match.targetState]) as KubeObject;
    const fields = await changedFields(comparable(before), comparable(target));
    if (fields.length > 0) differences.push({ resource: match, kind: "changed", fields, live, target });
  }
  return [...differences, ...[...unmatched].map((resource): Difference => ({ resource, kind: "extra", fields: [] }))];
}

function isHook({ metadata }: KubeObject): boolean {
  return ["argocd.argoproj.io/hook", "helm.sh/hook"].some((name) => metadata?.annotations?.[name]);
}

function keyIn({ apiVersion = "", kind = "", metadata }: KubeObject, app: App): ResourceKey {
  const group = apiVersion.includes("/") ? apiVersion.split("/")[0] : "";
  return { group, kind, name: metadata?.name ?? "", namespace: metadata?.namespace || app.spec.destination.namespace };
}

/** The part of a live object that some manifest declares, without what the cluster has added. */
function declaredPart(live: unknown, manifests: unknown[]): unknown {
  if (Array.isArray(live)) {
    const lists = manifests.filter((manifest) => Array.isArray(manifest));
    return live.flatMap((item, index) => {
      const name: unknown = isRecord(item) ? item.name : undefined;
      const declaring = lists.map((list) => (name ? list.find((other) => other?.name === name) : list[index]));
      return declaring.some((other) => other !== undefined) ? [declaredPart(item, declaring)] : [];
    });
  }
  if (!isRecord(live)) return live;
  const records = manifests.filter(isRecord);
  const fields = Object.entries(live).filter(([key]) => records.some((record) => key in record));
  const declaring = (key: string): unknown[] => records.map((record) => record[key]);
  return Object.fromEntries(fields.map(([key, value]) => [key, declaredPart(value, declaring(key))]));
}

/** Argo CD masks a Secret's values anew in each answer, so only its keys can be compared. */
function comparable(object: KubeObject): KubeObject {
  const metadata = { ...object.metadata, namespace: undefined };
  if (object.kind !== "Secret") return { ...object, metadata };
  const keys = [object.data, object.stringData].filter(isRecord).flatMap((values) => Object.keys(values));
  return { ...object, metadata, stringData: undefined, data: Object.fromEntries(keys.map((key) => [key, "+"])) };
}
