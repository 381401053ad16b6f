import { hideKubeSecrets, LAST_APPLIED } from "@homelab/kube-api";
import { diffFields } from "@homelab/mcp-core";
import type { AnyObject, KubeObject } from "../model/types.js";

const SERVERS_OWN = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"];

/** A copy without what the server writes: the part of an object that a person declares. */
export function declared(object: KubeObject): KubeObject {
  const { status: _, ...copy } = structuredClone(object) as AnyObject;
  for (const field of SERVERS_OWN) Reflect.deleteProperty(copy.metadata, field);
  for (const key of [LAST_APPLIED, "deprecated.daemonset.template.generation"]) delete copy.metadata.annotations?.[key];
  return copy;
}

/** The fields that differ, without secret values. */
export function diffObjects(before: KubeObject | undefined, after: KubeObject): string[] {
  const { apiVersion, kind, metadata } = after;
  const blank = { apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } };
  return diffFields(declared(before ?? blank), declared(after), hideKubeSecrets);
}
