import { groupBy } from "@homelab/mcp-core";
import { eventTime, pathOf } from "../model/objects.js";
import type { Event, KnownKinds, KubeObject } from "../model/types.js";
import type * as custom from "./custom-kinds.js";

export interface Kinds {
  pods: KnownKinds["Pod"];
  nodes: KnownKinds["Node"];
  events: KnownKinds["Event"];
  namespaces: KnownKinds["Namespace"];
  deployments: KnownKinds["Deployment"];
  replicaSets: KnownKinds["ReplicaSet"];
  statefulSets: KnownKinds["StatefulSet"];
  daemonSets: KnownKinds["DaemonSet"];
  revisions: KnownKinds["ControllerRevision"];
  jobs: KnownKinds["Job"];
  cronJobs: KnownKinds["CronJob"];
  autoscalers: KnownKinds["HorizontalPodAutoscaler"];
  services: KnownKinds["Service"];
  ingresses: KnownKinds["Ingress"];
  ingressClasses: KubeObject;
  webhookConfigurations: custom.WebhookConfiguration;
  claims: KnownKinds["PersistentVolumeClaim"];
  volumes: KnownKinds["PersistentVolume"];
  storageClasses: KnownKinds["StorageClass"];
  httpRoutes: custom.HttpRoute;
  ingressRoutes: custom.IngressRoute;
  middlewares: KubeObject;
  certificates: custom.Certificate;
  longhornVolumes: custom.LonghornVolume;
  veleroBackups: custom.VeleroBackup;
  veleroSchedules: custom.VeleroSchedule;
  veleroLocations: custom.VeleroLocation;
  fluxReleases: custom.Reconciled;
  reconciled: custom.Reconciled;
}

export type Lists = { [Name in keyof Kinds]: readonly Kinds[Name][] };

/** The cluster at one moment: all that a rule may look at. */
export interface Observed extends Lists {
  now: number;
  /** Whether the list would hold the namespace's objects. What was not seen cannot be called missing. */
  sees(list: keyof Kinds, namespace?: string): boolean;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Milliseconds since a time, and 0 if there is none. */
export function since({ now }: Pick<Observed, "now">, time: string | undefined): number {
  return now - (Date.parse(time ?? "") || now);
}

/** Works something out once for each list or observation. The cache hands out one list until it changes. */
export function once<Source extends object, Result>(derive: (source: Source) => Result): (source: Source) => Result {
  const known = new WeakMap<Source, Result>();
  return (source) => {
    if (!known.has(source)) known.set(source, derive(source));
    return known.get(source) as Result;
  };
}

const byPath = once((objects: readonly KubeObject[]) => new Map(objects.map((object) => [pathOf(object), object])));
const byNamespace = once((objects: readonly KubeObject[]) => groupBy(objects, ({ metadata }) => metadata.namespace));

export function named<T extends KubeObject>(objects: readonly T[], name?: string, namespace?: string): T | undefined {
  return byPath(objects).get(namespace ? `${namespace}/${name}` : (name ?? "")) as T | undefined;
}

export function within<T extends KubeObject>(objects: readonly T[], namespace: string | undefined): T[] {
  return (byNamespace(objects).get(namespace) ?? []) as T[];
}

export function isMissing(observed: Observed, list: keyof Kinds, name: string, namespace?: string): boolean {
  return observed.sees(list, namespace) && !named<KubeObject>(observed[list], name, namespace);
}

const eventsByUid = once((events: readonly Event[]) =>
  groupBy(
    events.toSorted((a, b) => eventTime(b) - eventTime(a)),
    ({ involvedObject }) => involvedObject.uid,
  ),
);

/** Newest first. */
export function eventsOf({ events }: Pick<Observed, "events">, object: KubeObject): Event[] {
  return eventsByUid(events).get(object.metadata.uid) ?? [];
}

export function warningsOf(observed: Pick<Observed, "events">, object: KubeObject): Event[] {
  return eventsOf(observed, object).filter(({ type }) => type === "Warning");
}
