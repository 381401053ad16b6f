import { count, diffFields, groupBy } from "@homelab/mcp-core";
import { hideKubeSecrets, LAST_APPLIED } from "@homelab/kube-api";
import type { Application, KubeObject, ManagedResource, ResourceKey } from "../api/schemas.js";
import { parseValues } from "../apps/helm.js";
import { keyOf, showResource } from "../apps/resources.js";

/** How one resource in the cluster differs from Git. An "extra" one is no longer in Git. */
export interface Difference {
  resource: ResourceKey;
  kind: "changed" | "missing" | "extra";
  /** A line for each field, with secrets hidden. */
  fields: string[];
  live?: KubeObject;
  target?: KubeObject;
}

const MOST_FIELDS = 20;
const WORDS = { changed: "changed", missing: "not in the cluster", extra: "not in Git" };
const BOOKKEEPING = ["managedFields", "resourceVersion", "generation", "uid", "creationTimestamp"];

/** Argo CD's own comparison, which leaves out defaults and whatever the app's ignoreDifferences names. */
export async function pendingDifferences(app: Application, resources: ManagedResource[]): Promise<Difference[]> {
  const synced = new Set(app.status.resources.filter(({ status }) => status === "Synced").map(keyOf));
  const differences = await Promise.all(
    resources
      .filter(({ hook }) => !hook)
      .map(async (managed): Promise<Difference[]> => {
        const { group, kind, namespace, name, liveState: live, targetState: target } = managed;
        const common = { resource: { group, kind, namespace, name }, fields: [], live, target };
        if (!target) return live ? [{ ...common, kind: "extra" }] : [];
        if (!live) return [{ ...common, kind: "missing" }];
        if (synced.has(keyOf(managed))) return [];
        const fields = await changedFields(managed.normalizedLiveState ?? live, managed.predictedLiveState ?? target);
        return fields.length > 0 ? [{ ...common, kind: "changed", fields }] : [];
      }),
  );
  // The order of the cache changes between comparisons.
  return differences.flat().sort((a, b) => keyOf(a.resource).localeCompare(keyOf(b.resource)));
}

export async function changedFields(before: KubeObject, after: KubeObject): Promise<string[]> {
  return diffFields(await parseValues(declared(before)), await parseValues(declared(after)), hideKubeSecrets);
}

export function countDifferences(differences: Difference[]): string {
  const groups = [...groupBy(differences, ({ kind }) => kind)];
  return groups
    .map(([kind, all], index) => `${index ? all.length : count(all.length, "resource")} ${WORDS[kind]}`)
    .join(", ");
}

export function differenceLines(app: Application, differences: Difference[], most = MOST_FIELDS): string[] {
  return differences.flatMap(({ resource, kind, fields }) => {
    const name = showResource(app, resource);
    if (kind !== "changed") return `${name} is ${WORDS[kind]}`;
    const shown = fields.slice(0, most);
    if (fields.length > most) shown.push(`and ${fields.length - most} more lines; see argocd_diff resource=${name}`);
    return [name, ...shown.map((line) => `  ${line}`)];
  });
}

function declared({ status: _status, metadata = {}, ...rest }: KubeObject): KubeObject {
  const { [LAST_APPLIED]: _lastApplied, ...annotations } = metadata.annotations ?? {};
  const kept = Object.entries(metadata).filter(([field]) => !BOOKKEEPING.includes(field));
  return { ...rest, metadata: { ...Object.fromEntries(kept), annotations } };
}
