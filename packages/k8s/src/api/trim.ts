import { LAST_APPLIED } from "@homelab/kube-api";
import { containersOf, isKind } from "../model/objects.js";
import { containerStatuses } from "../model/pod-status.js";
import type { AnyObject, KubeObject, Pod } from "../model/types.js";
import type { Kind } from "./kinds.js";

/** The volume through which every pod gets its service account token. */
const TOKEN_VOLUME = "kube-api-access-";

/**
 * Drops from a listed object, in place, what is large and never read, and the values of Secrets and
 * ConfigMaps. Fields are set to undefined, since deleting one makes V8 store the object in a larger form.
 */
export function trim(object: KubeObject, { kind, apiVersion }: Kind): KubeObject {
  // The items of a built-in list do not say what they are.
  object.kind = kind;
  object.apiVersion = apiVersion;
  const { metadata } = object;
  metadata.managedFields &&= undefined;
  if (metadata.annotations?.[LAST_APPLIED]) delete metadata.annotations[LAST_APPLIED];
  if (isKind(object, "Pod")) trimPod(object);
  if (isKind(object, "Secret", "ConfigMap")) {
    const binary = isKind(object, "ConfigMap") ? object.binaryData : undefined;
    for (const values of [object.data, binary]) for (const key in values) values[key] = "";
  }
  if (kind === "CustomResourceDefinition") delete (object as AnyObject).spec?.versions;
  return object;
}

function trimPod(pod: Pod): void {
  const isOwn = ({ name }: { name: string }): boolean => !name.startsWith(TOKEN_VOLUME);
  if (pod.spec) pod.spec.volumes &&= pod.spec.volumes.filter(isOwn);
  for (const container of containersOf(pod.spec)) container.volumeMounts &&= container.volumeMounts.filter(isOwn);
  for (const status of containerStatuses(pod)) {
    status.volumeMounts &&= undefined;
    status.allocatedResources &&= undefined;
    status.resources &&= undefined;
    status.user &&= undefined;
    status.containerID &&= undefined;
  }
  if (pod.status) pod.status.hostIPs &&= undefined;
}
