import { urlPath } from "@homelab/mcp-core";

/** A kind of object, and where the API serves it. */
export interface Kind {
  kind: string;
  /** "v1" or "apps/v1". */
  apiVersion: string;
  plural: string;
  isNamespaced: boolean;
  shortNames: string[];
}

function namespaced(kind: string, apiVersion: string, ...shortNames: string[]): Kind {
  return { kind, apiVersion, plural: pluralOf(kind).toLowerCase(), isNamespaced: true, shortNames };
}

function clusterWide(...spelling: Parameters<typeof namespaced>): Kind {
  return { ...namespaced(...spelling), isNamespaced: false };
}

export function pluralOf(kind: string): string {
  if (kind === "Endpoints") return kind;
  return kind.endsWith("s") ? `${kind}es` : `${kind.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}

/** Every supported cluster serves these, so they need no discovery. */
export const BUILT_IN_KINDS: Kind[] = [
  namespaced("Pod", "v1", "po"),
  namespaced("Service", "v1", "svc"),
  namespaced("ConfigMap", "v1", "cm"),
  namespaced("Secret", "v1"),
  namespaced("ServiceAccount", "v1", "sa"),
  namespaced("Event", "v1", "ev"),
  namespaced("PersistentVolumeClaim", "v1", "pvc"),
  namespaced("ResourceQuota", "v1", "quota"),
  clusterWide("Namespace", "v1", "ns"),
  clusterWide("Node", "v1", "no"),
  clusterWide("PersistentVolume", "v1", "pv"),
  namespaced("Deployment", "apps/v1", "deploy"),
  namespaced("ReplicaSet", "apps/v1", "rs"),
  namespaced("StatefulSet", "apps/v1", "sts"),
  namespaced("DaemonSet", "apps/v1", "ds"),
  namespaced("ControllerRevision", "apps/v1"),
  namespaced("Job", "batch/v1"),
  namespaced("CronJob", "batch/v1", "cj"),
  namespaced("HorizontalPodAutoscaler", "autoscaling/v2", "hpa"),
  namespaced("PodDisruptionBudget", "policy/v1", "pdb"),
  namespaced("Ingress", "networking.k8s.io/v1", "ing"),
  namespaced("EndpointSlice", "discovery.k8s.io/v1"),
  clusterWide("StorageClass", "storage.k8s.io/v1", "sc"),
];

export function groupOf({ apiVersion }: { apiVersion: string }): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

export function namesOf({ kind, plural, shortNames }: Kind): string[] {
  return [plural, kind.toLowerCase(), ...shortNames];
}

/** Whether a lower-case spelling means this kind: "deploy", "deployments.apps" or "deployment.v1.apps". */
export function isSpelled(kind: Kind, spelling: string): boolean {
  const [name = "", ...rest] = spelling.split(".");
  if (!namesOf(kind).includes(name)) return false;
  const qualifier = rest.join(".");
  const versioned = kind.apiVersion.split("/").toReversed().join(".");
  return [groupOf(kind), versioned].some((full) => `${full}.`.startsWith(qualifier && `${qualifier}.`));
}

export function apiRootOf(apiVersion: string): string {
  const [group = "", version] = apiVersion.split("/");
  return version ? urlPath`/apis/${group}/${version}` : urlPath`/api/${group}`;
}

/** The path of a collection, or with a name, of one object. */
export function apiPathOf(kind: Kind, namespace?: string, name?: string): string {
  const scope = kind.isNamespaced && namespace ? urlPath`/namespaces/${namespace}` : "";
  return apiRootOf(kind.apiVersion) + scope + urlPath`/${kind.plural}` + (name === undefined ? "" : urlPath`/${name}`);
}
