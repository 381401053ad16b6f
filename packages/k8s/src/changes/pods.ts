import { some } from "@homelab/mcp-core";
import { controllerOf, podSpecOf } from "../model/objects.js";
import { isFinished } from "../model/pod-status.js";
import type { KubeObject, Pod } from "../model/types.js";

/** The API's copy of a pod that a kubelet runs from a file. Deleting the copy does not touch the pod. */
export function isMirror({ metadata }: Pod): boolean {
  return metadata.annotations?.["kubernetes.io/config.mirror"] !== undefined;
}

export function hasController(object: KubeObject): boolean {
  return controllerOf(object)?.controller === true;
}

/** Whether another pod takes its place when it is deleted. */
export function isReplaced(pod: Pod): boolean {
  return hasController(pod) && !isMirror(pod) && !isFinished(pod) && !pod.metadata.deletionTimestamp;
}

/** The volumes whose content goes with the pod. */
export function scratchVolumesOf(object: KubeObject): string[] {
  const volumes = podSpecOf(object)?.volumes ?? [];
  return volumes.filter(({ emptyDir, ephemeral }) => emptyDir ?? ephemeral).map(({ name }) => name);
}

export function scratchWarnings(object: KubeObject): string[] {
  const volumes = scratchVolumesOf(object);
  return volumes.length > 0 ? [`Temporary volumes are emptied: ${some(volumes)}.`] : [];
}
