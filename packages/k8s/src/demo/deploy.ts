import { LAST_APPLIED } from "@homelab/kube-api";
import { DEMO_DOMAIN } from "@homelab/mcp-core/demo";
import { isPodReady } from "../model/pod-status.js";
import type { KnownKinds, KubeObject, Pod, PodSpec } from "../model/types.js";
import { type App, APPS } from "./apps.js";
import { condition, DAY, metadataOf, ownedBy, runningPod, suffixOf } from "./objects.js";

const INSTALLED = 90 * DAY;
const REVISION = "deployment.kubernetes.io/revision";

/** Everything that one app puts into the cluster. `trouble` may alter each pod before the statuses are worked out. */
export function deploy(app: App, trouble: (pod: Pod) => void): KubeObject[] {
  const { namespace, name, images, nodes, rolledOut = (5 + APPS.indexOf(app)) * DAY } = app;
  const labels = { app: name };
  const deployment: KnownKinds["Deployment"] = {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: metadataOf(namespace, name, images.length > 1 ? INSTALLED : rolledOut, {
      labels,
      generation: images.length,
    }),
    spec: {
      replicas: nodes.length,
      selector: { matchLabels: labels },
      strategy: { type: nodes.length > 1 ? "RollingUpdate" : "Recreate" },
      template: { metadata: { labels }, spec: podSpec(app, images.at(-1)) },
    },
  };
  deployment.metadata.annotations = { [REVISION]: String(images.length), [LAST_APPLIED]: JSON.stringify(deployment) };
  const replicaSets = images.map((image, index) =>
    replicaSetOf(app, deployment, image, index === images.length - 1 ? rolledOut : INSTALLED),
  );
  const current = replicaSets.at(-1) as KnownKinds["ReplicaSet"];
  const pods = nodes.map((nodeName, index) => {
    const podName = `${current.metadata.name}-${suffixOf(`${name}${index}`, 5)}`;
    const metadata = metadataOf(namespace, podName, rolledOut, {
      labels: current.metadata.labels,
      ownerReferences: ownedBy(current),
    });
    return runningPod(
      metadata,
      { ...podSpec(app, images.at(-1)), nodeName },
      `10.42.${nodeName?.at(-1)}.${10 + APPS.indexOf(app)}`,
    );
  });
  pods.forEach(trouble);

  const ready = pods.filter(isPodReady).length;
  const counts = { replicas: pods.length, readyReplicas: ready || undefined, availableReplicas: ready || undefined };
  const available =
    ready > 0
      ? condition("Available", "True", rolledOut, "MinimumReplicasAvailable")
      : condition(
          "Available",
          "False",
          Math.min(rolledOut, 39),
          "MinimumReplicasUnavailable",
          "Deployment does not have minimum availability.",
        );
  Object.assign(current.spec ?? {}, { replicas: pods.length });
  current.status = counts;
  deployment.status = {
    ...counts,
    updatedReplicas: pods.length,
    observedGeneration: images.length,
    conditions: [available],
  };
  return [deployment, ...replicaSets, ...pods, ...network(app, pods), ...storage(app), ...secret(app)];
}

function podSpec({ name, port, data, secrets = {}, container }: App, image?: string): PodSpec {
  const env = Object.keys(secrets).map((key) => ({ name: key, valueFrom: { secretKeyRef: { name, key } } }));
  const main = {
    name,
    image,
    ports: [{ containerPort: port }],
    env: env.length > 0 ? env : undefined,
    resources: { requests: { cpu: "50m", memory: "128Mi" } },
    readinessProbe: { tcpSocket: { port } },
    volumeMounts: data && [{ name: "data", mountPath: "/data" }],
    ...container,
  };
  return {
    containers: [main],
    volumes: data && [{ name: "data", persistentVolumeClaim: { claimName: `${name}-data` } }],
  };
}

function replicaSetOf(app: App, deployment: KubeObject, image: string, minutesOld: number): KnownKinds["ReplicaSet"] {
  const hash = suffixOf(image, 9);
  const labels = { app: app.name, "pod-template-hash": hash };
  const annotations = { [REVISION]: String(app.images.indexOf(image) + 1) };
  return {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: metadataOf(app.namespace, `${app.name}-${hash}`, minutesOld, {
      labels,
      annotations,
      ownerReferences: ownedBy(deployment),
    }),
    spec: {
      replicas: 0,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: podSpec(app, image) },
    },
    status: { replicas: 0 },
  };
}

function network(app: App, pods: Pod[]): KubeObject[] {
  const { namespace, name, port } = app;
  const service: KnownKinds["Service"] = {
    apiVersion: "v1",
    kind: "Service",
    metadata: metadataOf(namespace, name, INSTALLED, { labels: { app: name } }),
    spec: {
      type: "ClusterIP",
      clusterIP: `10.43.0.${10 + APPS.indexOf(app)}`,
      selector: { app: name },
      ports: [{ port, targetPort: port, protocol: "TCP" }],
    },
  };
  const slice: KnownKinds["EndpointSlice"] = {
    apiVersion: "discovery.k8s.io/v1",
    kind: "EndpointSlice",
    metadata: metadataOf(namespace, `${name}-${suffixOf(name, 5)}`, INSTALLED, {
      labels: { "kubernetes.io/service-name": name },
      ownerReferences: ownedBy(service),
    }),
    addressType: "IPv4",
    ports: [{ port, protocol: "TCP" }],
    endpoints: pods
      .filter(({ status }) => status?.podIP)
      .map((pod) => ({
        addresses: [pod.status?.podIP ?? ""],
        conditions: { ready: isPodReady(pod) },
        nodeName: pod.spec?.nodeName,
        targetRef: { kind: "Pod", namespace, name: pod.metadata.name, uid: pod.metadata.uid },
      })),
  };
  const paths = [{ path: "/", pathType: "Prefix", backend: { service: { name, port: { number: port } } } }];
  const ingress: KnownKinds["Ingress"] = {
    apiVersion: "networking.k8s.io/v1",
    kind: "Ingress",
    metadata: metadataOf(namespace, name, INSTALLED),
    spec: { rules: [{ host: `${name.replace(/-server$/, "")}.${DEMO_DOMAIN}`, http: { paths } }] },
  };
  return app.isPublic ? [service, slice, ingress] : [service, slice];
}

function storage({ namespace, name, data, nodes }: App): KubeObject[] {
  if (!data) return [];
  const capacity = { storage: `${data[0]}Gi` };
  const volumeName = `pvc-${suffixOf(name, 8)}`;
  const shared = { accessModes: ["ReadWriteOnce"], storageClassName: "local-path" };
  const claim: KnownKinds["PersistentVolumeClaim"] = {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: metadataOf(namespace, `${name}-data`, INSTALLED),
    spec: { ...shared, volumeName, resources: { requests: capacity } },
    status: { phase: "Bound", capacity },
  };
  const onNode = { key: "kubernetes.io/hostname", operator: "In", values: [nodes[0] ?? ""] };
  const volume: KnownKinds["PersistentVolume"] = {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: metadataOf(undefined, volumeName, INSTALLED),
    spec: {
      ...shared,
      capacity,
      claimRef: { namespace, name: claim.metadata.name },
      persistentVolumeReclaimPolicy: "Delete",
      local: { path: `/var/lib/rancher/k3s/storage/${volumeName}` },
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [onNode] }] } },
    },
    status: { phase: "Bound" },
  };
  return [claim, volume];
}

export function secret({
  namespace,
  name,
  secrets,
}: Pick<App, "namespace" | "name" | "secrets">): KnownKinds["Secret"][] {
  if (!secrets) return [];
  const data = Object.fromEntries(
    Object.entries(secrets).map(([key, value]) => [key, Buffer.from(value).toString("base64")]),
  );
  const annotations = { [LAST_APPLIED]: JSON.stringify({ kind: "Secret", stringData: secrets }) };
  return [
    {
      apiVersion: "v1",
      kind: "Secret",
      metadata: metadataOf(namespace, name, INSTALLED, { annotations }),
      type: "Opaque",
      data,
    },
  ];
}
