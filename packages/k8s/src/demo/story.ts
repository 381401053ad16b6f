// The cluster of docs/demo.md.
import { DEMO_MACHINES, minutesAgo } from "@homelab/mcp-core/demo";
import { isKind, pathOf } from "../model/objects.js";
import { isPodReady } from "../model/pod-status.js";
import type { KubeletSummary, Node, Pod } from "../model/types.js";
import { type App, APPS } from "./apps.js";
import { deploy } from "./deploy.js";
import { condition, DAY, eventOf, makeUnready, metadataOf, timeAgo } from "./objects.js";
import { addRestic } from "./restic.js";
import { Store } from "./store.js";

const NODES = ["k3s-1", "k3s-2", "k3s-3"] as const;
const LOST_NODE = "k3s-3";
const LOST_FOR = 39;
const [MI, GI] = [2 ** 20, 2 ** 30];
const NO_GPU =
  "0/3 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }, 2 Insufficient nvidia.com/gpu.";

export function demoCluster(): Store {
  const store = new Store();
  for (const name of new Set(["default", "backup", ...APPS.map(({ namespace }) => namespace)])) {
    store.put({
      apiVersion: "v1",
      kind: "Namespace",
      metadata: metadataOf(undefined, name, 120 * DAY),
      status: { phase: "Active" },
    });
    store.put({ apiVersion: "v1", kind: "ServiceAccount", metadata: metadataOf(name, "default", 120 * DAY) });
  }
  store.put({
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: metadataOf(undefined, "local-path", 120 * DAY, {
      annotations: { "storageclass.kubernetes.io/is-default-class": "true" },
    }),
    provisioner: "rancher.io/local-path",
    volumeBindingMode: "WaitForFirstConsumer",
  });
  store.put({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: metadataOf("monitoring", "grafana-ini", 90 * DAY),
    data: {
      "grafana.ini":
        "[server]\nroot_url = https://grafana.lab.example\n[smtp]\nuser = grafana\npassword = canary-smtp-08c3\n",
    },
  });
  for (const name of NODES) addNode(store, name);
  for (const app of APPS) addApp(store, app);
  addRestic(store);
  return store;
}

function addNode(store: Store, name: (typeof NODES)[number]): void {
  const { ip, uuid, cores, memoryGi } = DEMO_MACHINES[name];
  const isLost = name === LOST_NODE;
  const conditions = ["MemoryPressure", "DiskPressure", "PIDPressure", "Ready"].map((type) =>
    isLost
      ? condition(type, "Unknown", LOST_FOR, "NodeStatusUnknown", "Kubelet stopped posting node status.")
      : condition(type, type === "Ready" ? "True" : "False", 30 * DAY),
  );
  const capacity = { cpu: String(cores), memory: `${memoryGi}Gi`, pods: "110" };
  const labels = {
    "kubernetes.io/hostname": name,
    ...(name === "k3s-1" && { "node-role.kubernetes.io/control-plane": "true" }),
  };
  const taints = ["NoSchedule", "NoExecute"].map((effect) => ({
    key: "node.kubernetes.io/unreachable",
    effect,
    timeAdded: timeAgo(LOST_FOR),
  }));
  const node = store.put<Node>({
    apiVersion: "v1",
    kind: "Node",
    metadata: metadataOf(undefined, name, 120 * DAY, { labels }),
    spec: isLost ? { taints } : {},
    status: {
      capacity,
      allocatable: capacity,
      conditions,
      addresses: [
        { type: "InternalIP", address: ip },
        { type: "Hostname", address: name },
      ],
      nodeInfo: {
        systemUUID: uuid,
        machineID: uuid.replaceAll("-", ""),
        bootID: "",
        architecture: "amd64",
        operatingSystem: "linux",
        osImage: "Debian GNU/Linux 12 (bookworm)",
        kernelVersion: "6.1.0-31-amd64",
        containerRuntimeVersion: "containerd://2.0.4-k3s2",
        kubeletVersion: "v1.32.3+k3s1",
        kubeProxyVersion: "",
      },
    },
  });
  if (isLost) {
    store.lostNodes.add(name);
    store.put(
      eventOf(node, LOST_FOR, {
        type: "Normal",
        reason: "NodeNotReady",
        message: `Node ${name} status is now: NodeNotReady`,
      }),
    );
    return;
  }
  const load = NODES.indexOf(name) + 2;
  const fs = { capacityBytes: 400 * GI, availableBytes: (400 - 60 * load) * GI, usedBytes: 60 * load * GI };
  store.summaries.set(name, { node: { nodeName: name, ...computeUse(200 * load, 1400 * load), fs }, pods: [] });
}

function computeUse(millicores: number, mebibytes: number): Pick<KubeletSummary["node"], "cpu" | "memory"> {
  return { cpu: { usageNanoCores: millicores * 1e6 }, memory: { workingSetBytes: mebibytes * MI } };
}

function addApp(store: Store, app: App): void {
  for (const object of deploy(app, (pod) => addTrouble(store, pod))) {
    store.put(object);
    if (isKind(object, "Deployment") && app.rolledOut && app.images.length > 1) {
      const message = `Scaled up replica set of ${app.name} from 0 to 1`;
      store.put(eventOf(object, app.rolledOut, { type: "Normal", reason: "ScalingReplicaSet", message }));
    }
    if (!isKind(object, "Pod")) continue;
    const log = app.log.map((text, index) => ({ text, time: minutesAgo(2 + (app.log.length - index) / 10) }));
    store.logs.set(`${pathOf(object)}/${app.name}`, log);
    if (!isPodReady(object)) {
      store.logs.set(`${pathOf(object)}/${app.name}/previous`, log);
      continue;
    }
    const { namespace, name, data, use } = app;
    store.summaries.get(object.spec?.nodeName ?? "")?.pods?.push({
      podRef: { namespace, name: object.metadata.name },
      ...computeUse(...use),
      "ephemeral-storage": { usedBytes: (use[1] / 10) * MI },
      volume: data && [
        {
          name: "data",
          pvcRef: { namespace, name: `${name}-data` },
          capacityBytes: data[0] * GI,
          usedBytes: data[1] * GI,
          availableBytes: (data[0] - data[1]) * GI,
        },
      ],
    });
  }
}

function addTrouble(store: Store, pod: Pod): void {
  const warn = (minutes: number, reason: string, message: string, count = 1): unknown =>
    store.put(eventOf(pod, minutes, { type: "Warning", reason, message, count }));
  if (!pod.spec?.nodeName) {
    pod.status = { phase: "Pending", conditions: [condition("PodScheduled", "False", 180, "Unschedulable", NO_GPU)] };
    warn(4, "FailedScheduling", NO_GPU, 36);
  } else if (pod.spec.nodeName === LOST_NODE) {
    makeUnready(pod, LOST_FOR);
    warn(LOST_FOR, "NodeNotReady", "Node is not ready");
  } else if (pod.metadata.labels?.app === "zigbee2mqtt") {
    makeUnready(pod, 25, {
      restartCount: 9,
      state: {
        waiting: { reason: "CrashLoopBackOff", message: "back-off 5m0s restarting failed container=zigbee2mqtt" },
      },
      lastState: { terminated: { exitCode: 1, reason: "Error", startedAt: timeAgo(2.5), finishedAt: timeAgo(2) } },
    });
    warn(1, "BackOff", "Back-off restarting failed container zigbee2mqtt", 24);
  }
}
