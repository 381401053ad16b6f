import type { AnyObject, Condition, Container, Event, KnownKinds, KubeObject, PodSpec } from "./types.js";

/** `namespace/name`, or the name of what has no namespace. */
export function pathOf({ metadata }: KubeObject): string {
  return metadata.namespace ? `${metadata.namespace}/${metadata.name}` : metadata.name;
}

/** The name by which other systems know an object: `k8s:Pod/media/plex-0`. */
export function refOf(object: KubeObject): string {
  return `k8s:${object.kind}/${pathOf(object)}`;
}

export function isKind<Name extends keyof KnownKinds>(
  object: KubeObject,
  ...kinds: Name[]
): object is KnownKinds[Name] {
  // Operators reuse names such as Node and Service in groups of their own.
  const isBuiltIn = !object.apiVersion.includes(".") || object.apiVersion.includes(".k8s.io/");
  return isBuiltIn && !object.apiVersion.startsWith("metrics.") && (kinds as string[]).includes(object.kind);
}

export function conditionsOf(object: KubeObject): Condition[] {
  const conditions = (object as AnyObject).status?.conditions;
  return Array.isArray(conditions) ? conditions : [];
}

export function conditionOf(object: KubeObject, type: string): Condition | undefined {
  return conditionsOf(object).find((condition) => condition.type === type);
}

/** The owner that manages an object. */
export function controllerOf({
  metadata,
}: KubeObject): NonNullable<KubeObject["metadata"]["ownerReferences"]>[number] | undefined {
  return metadata.ownerReferences?.find((owner) => owner.controller) ?? metadata.ownerReferences?.[0];
}

/** A pod's spec, or that of the pods that a workload makes. */
export function podSpecOf(object: KubeObject): PodSpec | undefined {
  if (isKind(object, "Pod")) return object.spec;
  if (isKind(object, "CronJob")) return object.spec?.jobTemplate.spec?.template.spec;
  return isKind(object, "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job")
    ? object.spec?.template?.spec
    : undefined;
}

/** Init containers first. */
export function containersOf(spec?: PodSpec): Container[] {
  return [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])];
}

export function createdAt({ metadata }: KubeObject): number {
  return Date.parse(metadata.creationTimestamp ?? "") || 0;
}

/** When an event last happened. The older and the newer events API fill different fields. */
export function eventTime(event: Event): number {
  return Date.parse(event.series?.lastObservedTime ?? event.lastTimestamp ?? event.eventTime ?? "") || createdAt(event);
}

/** An event's words, without the recorder's note on repeats, gRPC's wrapping and whole container ids. */
export function eventMessage({ message = "" }: Event): string {
  return message
    .replace(/^\(combined from similar events\): /, "")
    .replace(/rpc error: code = \w+ desc = /g, "")
    .replace(/ "[0-9a-f]{64}"/g, "");
}
