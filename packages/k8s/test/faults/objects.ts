// Short ways to write the objects that the catalogue plants.

export type Manifest = Record<string, any>;

export const IMAGE = "lab/busybox:1";
export const NAMESPACE = "faults";
export const REAL_NODE = { "kubernetes.io/hostname": "pve1-k8s-1" };
export const LABEL = "homelab-mcp-test/faults";

export const sh = (script: string) => ({ command: ["sh", "-c", script] });
export const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().replace(/\.\d+/, "");

export function object(apiVersion: string, kind: string, path: string, rest: Manifest = {}): Manifest {
  const [name, namespace = NAMESPACE] = path.split("/").reverse();
  return { apiVersion, kind, ...rest, metadata: { name, namespace, ...rest.metadata } };
}

export function clusterObject(apiVersion: string, kind: string, name: string, rest: Manifest = {}): Manifest {
  return { apiVersion, kind, ...rest, metadata: { name, labels: { [LABEL]: "true", ...rest.metadata?.labels } } };
}

export function podSpec(container: Manifest = {}, spec: Manifest = {}): Manifest {
  const containers = [{ name: "app", image: IMAGE, ...container }, ...(spec.containers ?? [])];
  return { terminationGracePeriodSeconds: 1, ...spec, containers };
}

export function workload(kind: string, path: string, container = {}, pod = {}, spec = {}): Manifest {
  const labels = { app: path.split("/").at(-1) };
  const template = { metadata: { labels }, spec: podSpec(container, pod) };
  return object("apps/v1", kind, path, { spec: { selector: { matchLabels: labels }, template, ...spec } });
}

export const deployment = (path: string, container = {}, pod = {}, spec = {}) =>
  workload("Deployment", path, container, pod, spec);

export const jobSpec = (container: Manifest, spec = {}, pod = {}) => ({
  backoffLimit: 0,
  template: { spec: podSpec(container, { restartPolicy: "Never", ...pod }) },
  ...spec,
});

export const service = (name: string, app: string, port: Manifest = { port: 80 }, spec = {}) =>
  object("v1", "Service", name, { spec: { selector: { app }, ports: [port], ...spec } });

export const claim = (name: string, storageClassName?: string, spec = {}) =>
  object("v1", "PersistentVolumeClaim", name, {
    spec: { storageClassName, accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } }, ...spec },
  });

export const mounting = (name: string, volume: Manifest) =>
  deployment(
    name,
    { volumeMounts: [{ name: "data", mountPath: "/data" }] },
    { volumes: [{ name: "data", ...volume }] },
  );

export function ingress(name: string, backend: string, port = 80, spec = {}): Manifest {
  const paths = [{ path: "/", pathType: "Prefix", backend: { service: { name: backend, port: { number: port } } } }];
  return object("networking.k8s.io/v1", "Ingress", name, {
    spec: { rules: [{ host: `${name}.lab.example`, http: { paths } }], ...spec },
  });
}

export const condition = (type: string, status: string, reason = "", message = "") => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: inDays(-0.02),
});

/** Tainted, so that nothing is scheduled to it: it has no kubelet. */
export function node(name: string, conditions: Manifest[]): Manifest {
  return clusterObject("v1", "Node", name, {
    spec: { taints: [{ key: "lab/no-kubelet", effect: "NoSchedule" }] },
    status: { conditions, addresses: [{ type: "Hostname", address: "localhost" }] },
  });
}

/** A custom kind that takes any content, its status included, since no operator runs here to write one. */
export function definition(group: string, version: string, kind: string, plural = `${kind.toLowerCase()}s`): Manifest {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const made = clusterObject("apiextensions.k8s.io/v1", "CustomResourceDefinition", `${plural}.${group}`, {
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema }],
    },
  });
  made.metadata.annotations = { "api-approved.kubernetes.io": "unapproved, for tests" };
  return made;
}
