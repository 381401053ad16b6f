import type { Entity, Link } from "@homelab/mcp-core";
import { refOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import { describeCall } from "../rules/finding.js";

const SPOKEN: Record<string, string> = {
  Pod: "pod",
  Node: "node",
  PersistentVolumeClaim: "claim",
  PersistentVolume: "volume",
  HorizontalPodAutoscaler: "autoscaler",
  Volume: "Longhorn volume",
};

export function entityOf(object: KubeObject, details: Partial<Entity> = {}): Entity {
  const { name, namespace } = object.metadata;
  return {
    ref: refOf(object),
    kind: SPOKEN[object.kind] ?? object.kind,
    name,
    namespace,
    next: describeCall(object),
    ...details,
  };
}

/** One link to each of the objects that exist. */
export function linksTo(relation: Link["relation"], objects: (KubeObject | undefined)[]): Link[] {
  return [...new Set(objects)].flatMap((object) => (object ? { relation, to: { ref: refOf(object) } } : []));
}
