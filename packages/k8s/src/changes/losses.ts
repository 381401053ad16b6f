// What a change would destroy for good. Any loss makes its plan irreversible.
import { some } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { isKind, pathOf } from "../model/objects.js";
import type { KnownKinds, KubeObject } from "../model/types.js";
import { labelOf } from "./shared.js";

export interface Loss {
  warning: string;
  /** Other objects that go. */
  objects: KubeObject[];
}

export async function lossesOfEdit(client: Cluster, before: KubeObject, after: KubeObject): Promise<Loss[]> {
  const losses: Loss[] = [];
  const lose = (warning: string): unknown => losses.push({ warning, objects: [] });
  if (isKind(before, "Secret") && isKind(after, "Secret")) {
    const keys = Object.keys(before.data ?? {}).filter((key) => before.data?.[key] !== after.data?.[key]);
    if (keys.length > 0) lose(`${labelOf(before)} loses the present value of ${some(keys)}; no copy is kept.`);
  }
  if (isKind(before, "PersistentVolume") && isKind(after, "PersistentVolume")) {
    const isDoomed = ({ spec, status }: typeof before): boolean =>
      status?.phase === "Released" && spec?.persistentVolumeReclaimPolicy !== "Retain";
    if (isDoomed(after) && !isDoomed(before)) lose(`${labelOf(before)} is released, so its data will be erased.`);
  }
  const { deletionTimestamp, finalizers = [] } = before.metadata;
  if (deletionTimestamp && finalizers.some((each) => !after.metadata.finalizers?.includes(each)))
    lose(`${labelOf(before)} is being deleted, and will go without the clean-up that its finalizer waits for.`);
  if (isKind(after, "StatefulSet") && after.spec?.persistentVolumeClaimRetentionPolicy?.whenScaled === "Delete") {
    const { replicas = 1, ordinals } = after.spec;
    const first = ordinals?.start ?? 0;
    losses.push(...(await lostClaims(client, after, (ordinal) => ordinal < first || ordinal >= first + replicas)));
  }
  return losses;
}

/** The claims that a StatefulSet has made for these ordinals. */
export async function lostClaims(
  client: Cluster,
  set: KnownKinds["StatefulSet"],
  isLost: (ordinal: number) => boolean,
): Promise<Loss[]> {
  const claims = await client.list("PersistentVolumeClaim", { namespace: set.metadata.namespace });
  const prefixes = (set.spec?.volumeClaimTemplates ?? []).map(
    ({ metadata }) => `${metadata?.name}-${set.metadata.name}`,
  );
  const objects = claims.filter(({ metadata }) => {
    const [, prefix = "", ordinal] = /^(.*)-(\d+)$/.exec(metadata.name) ?? [];
    return prefixes.includes(prefix) && isLost(Number(ordinal));
  });
  if (objects.length === 0) return [];
  return [{ warning: `Its retention policy deletes these claims: ${some(objects.map(pathOf))}.`, objects }];
}
