// What k8s_apply and k8s_patch share: an object before and after a dry run.
import { isDeepStrictEqual } from "node:util";
import { hideKubeSecrets } from "@homelab/kube-api";
import { callOf, MASK, maskSecrets, type Plan, shownEnvValue } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { isKind, podSpecOf } from "../model/objects.js";
import type { AnyObject, KnownKinds, KubeObject } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { declared, diffObjects } from "./diff.js";
import { lossesOfEdit } from "./losses.js";
import { managerWarnings, replicaWarnings } from "./managers.js";
import { isRolling } from "./rollout.js";
import { exactName } from "./shared.js";
import { targetsOf } from "./targets.js";

export interface Edit extends Pick<Plan<unknown>, "targets" | "fingerprint"> {
  lines: string[];
  warnings: string[];
  isIrreversible: boolean;
  undo: string | false;
}

const LONGEST_UNDO = 600;

/** Masks a Secret's values in whatever is said of it, a webhook's refusal included. */
export function maskValuesOf(object: KubeObject): void {
  if (object.kind !== "Secret") return;
  const { data, stringData } = object as KnownKinds["Secret"];
  const encoded = Object.entries(data ?? {}).map(([key, value]) => [key, String(value)] as const);
  const decoded = encoded.map(([key, value]) => [key, Buffer.from(value, "base64").toString()] as const);
  const values = [...encoded, ...decoded, ...Object.entries(stringData ?? {})];
  maskSecrets(values.flatMap(([key, value]) => (shownEnvValue(key, String(value)) === MASK ? String(value) : [])));
}

/** Undefined if nothing would change. */
export async function examineEdit(client: Cluster, before: KubeObject, after: KubeObject): Promise<Edit | undefined> {
  const { default: mergePatch } = await import("json-merge-patch");
  const wayBack = (shown: (object: KubeObject) => KubeObject): unknown =>
    mergePatch.generate(shown(declared(after)), shown(declared(before)));
  const reversal = wayBack((object) => object);
  if (reversal === undefined) return undefined;

  for (const object of [before, after]) maskValuesOf(object);
  const [losses] = await Promise.all([lossesOfEdit(client, before, after), maskSecretsOf(client, [before, after])]);
  const lines = diffObjects(before, after);
  const isScaled = (before as AnyObject).spec?.replicas !== (after as AnyObject).spec?.replicas;
  const isOnlyScaled = isScaled && lines.length === 1;
  const warnings = [
    ...losses.map(({ warning }) => warning),
    ...(isScaled ? await replicaWarnings(client, before) : []),
    ...(isOnlyScaled ? [] : managerWarnings(before)),
  ];
  const lost = losses.flatMap(({ objects }) => objects);
  const isShowable = isDeepStrictEqual(reversal, wayBack(hideKubeSecrets));
  return {
    lines: lines.length > 0 ? lines : ["Only empty fields or the order of a list change."],
    warnings: [...new Set(warnings)],
    isIrreversible: losses.length > 0,
    targets: [
      ...(await targetsOf(client, [before], { alters: isOnlyScaled ? "replicas" : "definition" })),
      ...(await targetsOf(client, lost)),
    ],
    // The old values, and not the new ones: a dry run allocates other ports and addresses each time.
    fingerprint: [before.metadata.uid, reversal],
    undo: losses.length === 0 && undoOf(before, after, isShowable ? reversal : undefined, lines),
  };
}

function undoOf(before: KubeObject, after: KubeObject, reversal: unknown, lines: string[]): string | false {
  if (isKind(before, "PersistentVolumeClaim") && lines.some((line) => line.includes("requests.storage"))) return false;
  const name = exactName(before);
  const patch = JSON.stringify(reversal);
  if (reversal && patch.length <= LONGEST_UNDO) return callOf("k8s_patch", { name, type: "merge", patch });
  if (isRolling(before) && !isDeepStrictEqual(podSpecOf(before), podSpecOf(after))) {
    const isAll = lines.every((line) => /^(?:[+-] )?spec\.template\.|^ /.test(line));
    return callOf("k8s_rollback", { name }) + (isAll ? "" : " (for the pod template; patch the other fields back)");
  }
  const losesHidden = lines.some((line) => !line.startsWith("+") && (line.includes(MASK) || line.includes("hidden")));
  return !losesHidden && `${callOf("k8s_patch", { name })} with the old values from the preview`;
}
