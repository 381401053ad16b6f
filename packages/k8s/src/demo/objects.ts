// Builders for the objects that a cluster's controllers would make.
import { createHash, randomUUID } from "node:crypto";
import { minutesAgo } from "@homelab/mcp-core/demo";
import type { Condition, ContainerStatus, Event, KubeObject, Metadata, Pod, PodSpec } from "../model/types.js";

export const DAY = 24 * 60;
const NAME_LETTERS = "bcdfghjklmnpqrstvwxz2456789";

export function timeAgo(minutes: number): string {
  return new Date(minutesAgo(minutes)).toISOString();
}

/** A stable stand-in for the random part of a generated name. */
export function suffixOf(seed: string, length: number): string {
  const digest = createHash("sha256").update(seed).digest().subarray(0, length);
  return [...digest].map((byte) => NAME_LETTERS[byte % NAME_LETTERS.length]).join("");
}

/** Counts the objects made while `withStableUids` runs. */
let objectsMade: number | undefined;

/** What `build` makes has the same uids in every process, so that one's plan holds in the next. */
export function withStableUids<T>(build: () => T): T {
  objectsMade = 0;
  try {
    return build();
  } finally {
    objectsMade = undefined;
  }
}

export function newUid(): string {
  if (objectsMade === undefined) return randomUUID();
  const digest = createHash("sha256").update(String(objectsMade++)).digest("hex");
  return digest.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

export function metadataOf(
  namespace: string | undefined,
  name: string,
  minutesOld: number,
  rest: Partial<Metadata> = {},
): Metadata {
  return { name, namespace, uid: newUid(), creationTimestamp: timeAgo(minutesOld), ...rest };
}

export function ownedBy({ apiVersion, kind, metadata }: KubeObject): Metadata["ownerReferences"] {
  return [{ apiVersion, kind, name: metadata.name, uid: metadata.uid ?? "", controller: true }];
}

export function condition(type: string, status: string, minutes: number, reason?: string, message?: string): Condition {
  return { type, status, lastTransitionTime: timeAgo(minutes), reason, message };
}

/** A pod that has been running and ready since it was made. */
export function runningPod(metadata: Metadata, spec: PodSpec, podIP: string): Pod {
  const startedAt = metadata.creationTimestamp;
  const conditions = ["PodScheduled", "Initialized", "ContainersReady", "Ready"].map((type) => ({
    type,
    status: "True",
    lastTransitionTime: startedAt,
  }));
  const containerStatuses = spec.containers.map(({ name, image = "" }) => ({
    name,
    image,
    imageID: "",
    ready: true,
    started: true,
    restartCount: 0,
    state: { running: { startedAt } },
  }));
  const status = { phase: "Running", podIP, startTime: startedAt, conditions, containerStatuses };
  return { apiVersion: "v1", kind: "Pod", metadata, spec, status };
}

/** Marks a pod as not ready since some minutes ago, and changes the state of its first container. */
export function makeUnready(pod: Pod, minutes: number, container?: Partial<ContainerStatus>): void {
  const affected = container ? ["Ready", "ContainersReady"] : ["Ready"];
  for (const each of pod.status?.conditions ?? []) {
    if (affected.includes(each.type))
      Object.assign(each, condition(each.type, "False", minutes, container && "ContainersNotReady"));
  }
  if (container)
    Object.assign(pod.status?.containerStatuses?.[0] ?? {}, { ready: false, started: false, ...container });
}

export function eventOf(
  about: KubeObject,
  minutes: number,
  what: { type: string; reason: string; message: string; count?: number },
): Event {
  const { name, namespace, uid } = about.metadata;
  return {
    apiVersion: "v1",
    kind: "Event",
    metadata: metadataOf(namespace ?? "default", `${name}.${suffixOf(what.message, 16)}`, minutes),
    involvedObject: { apiVersion: about.apiVersion, kind: about.kind, name, namespace, uid },
    firstTimestamp: timeAgo(minutes + (what.count ?? 1) - 1),
    lastTimestamp: timeAgo(minutes),
    count: 1,
    ...what,
  };
}
