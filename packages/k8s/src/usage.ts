import { clip, groupBy, isLabError, messageOf, some, withDeadline } from "@homelab/mcp-core";
import { apiPathOf } from "./api/kinds.js";
import { type Cluster, isForbidden } from "./client.js";
import { pathOf } from "./model/objects.js";
import { parseQuantity } from "./model/quantity.js";
import type { KubeletSummary, KubeObject, Node } from "./model/types.js";
import { isNodeReady } from "./views/nodes.js";

/** Cores and bytes. */
export interface Use {
  cpu?: number;
  memory?: number;
  disk?: number;
  diskSize?: number;
}

/** Nodes by name; pods and claims by `namespace/name`. */
export interface Usage {
  nodes: Map<string, Use>;
  pods: Map<string, Use>;
  claims: Map<string, Use>;
  /** What could not be measured, and why. */
  gaps: string[];
}

interface Metrics extends KubeObject {
  usage?: Record<string, string>;
  containers?: { usage: Record<string, string> }[];
}

const SOURCE_LIMIT = 4000;
const MOST_NODES_ASKED = 50;

/** CPU and memory from metrics.k8s.io or else from the kubelets, and disk, which only the kubelets know. */
export async function readUsage(client: Cluster, of: "nodes" | "pods", namespace?: string): Promise<Usage> {
  const usage: Usage = { nodes: new Map(), pods: new Map(), claims: new Map(), gaps: [] };
  const nodes = await client.listIfAllowed("Node");
  const [metrics, failures] = await Promise.all([
    readMetrics(client, of, namespace),
    readKubelets(client, nodes, usage),
  ]);
  const hasMetrics = Array.isArray(metrics);
  for (const item of hasMetrics ? metrics : []) {
    const parts = item.containers ?? [item];
    const total = (resource: string): number =>
      parts.reduce((sum, part) => sum + parseQuantity(part.usage?.[resource]), 0);
    usage[of].set(pathOf(item), { ...usage[of].get(pathOf(item)), cpu: total("cpu"), memory: total("memory") });
  }
  for (const [reason, failed] of groupBy(failures, (failure) => failure.reason)) {
    const what = hasMetrics && reason !== "not ready" ? "Disk use" : "Use";
    usage.gaps.push(`${what} on ${some(failed.map(({ node }) => node))}: ${reason}.`);
  }
  if (!hasMetrics && usage[of].size === 0) usage.gaps.push(`metrics.k8s.io: ${metrics}.`);
  return usage;
}

/** The measurements, or why there are none. */
async function readMetrics(client: Cluster, of: "nodes" | "pods", namespace?: string): Promise<Metrics[] | string> {
  const kind = {
    kind: "Metrics",
    apiVersion: "metrics.k8s.io/v1beta1",
    plural: of,
    isNamespaced: of === "pods",
    shortNames: [],
  };
  try {
    const { items } = await withDeadline("It", SOURCE_LIMIT, () =>
      client.http.json<{ items: Metrics[] }>(apiPathOf(kind, namespace)),
    );
    return items;
  } catch (error) {
    return isLabError(error, "not-found") ? "metrics-server is not installed" : reasonOf(error);
  }
}

async function readKubelets(
  client: Cluster,
  nodes: readonly Node[] | undefined,
  usage: Usage,
): Promise<{ node: string; reason: string }[]> {
  if (!nodes) return [{ node: "every node", reason: "the nodes may not be listed" }];
  const outcomes = nodes.map(async (each, index) => {
    const node = each.metadata.name;
    if (!isNodeReady(each)) return [{ node, reason: "not ready" }];
    if (index >= MOST_NODES_ASKED) return [{ node, reason: `only ${MOST_NODES_ASKED} kubelets are asked` }];
    try {
      record(node, await withDeadline("The kubelet", SOURCE_LIMIT, () => client.kubeletSummary(node)), usage);
      return [];
    } catch (error) {
      return [{ node, reason: isForbidden(error) ? "it needs the right to get nodes/proxy" : reasonOf(error) }];
    }
  });
  return (await Promise.all(outcomes)).flat();
}

function record(name: string, { node, pods = [] }: KubeletSummary, usage: Usage): void {
  // As df counts: blocks that are reserved are neither used nor part of the size.
  const { usedBytes: disk, availableBytes = 0 } = node.fs ?? {};
  usage.nodes.set(name, { ...computeOf(node), disk, diskSize: disk && disk + availableBytes });
  for (const pod of pods) {
    usage.pods.set(`${pod.podRef.namespace}/${pod.podRef.name}`, {
      ...computeOf(pod),
      disk: pod["ephemeral-storage"]?.usedBytes,
    });
    for (const { pvcRef, usedBytes, capacityBytes } of pod.volume ?? []) {
      if (pvcRef) usage.claims.set(`${pvcRef.namespace}/${pvcRef.name}`, { disk: usedBytes, diskSize: capacityBytes });
    }
  }
}

function computeOf({ cpu, memory }: Pick<KubeletSummary["node"], "cpu" | "memory">): Use {
  const nanocores = cpu?.usageNanoCores;
  return { cpu: nanocores === undefined ? undefined : nanocores / 1e9, memory: memory?.workingSetBytes };
}

function reasonOf(error: unknown): string {
  return clip((isLabError(error) && error.reason) || messageOf(error), 160);
}
