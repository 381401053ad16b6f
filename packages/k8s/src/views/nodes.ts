import { age, bytes, percent, type Row } from "@homelab/mcp-core";
import { conditionOf, conditionsOf } from "../model/objects.js";
import { isFinished } from "../model/pod-status.js";
import { cores, parseQuantity, requestOf } from "../model/quantity.js";
import type { Node, Pod } from "../model/types.js";
import type { Use } from "../usage.js";
import { isBadCondition } from "./kinds.js";

export function isNodeReady(node: Node): boolean {
  return conditionOf(node, "Ready")?.status === "True";
}

export function isNodeInTrouble(node: Node): boolean {
  return !isNodeReady(node) || conditionsOf(node).some(isBadCondition);
}

/** `pods` are the node's own, or undefined if they are not all known. */
export function nodeRow(node: Node, pods?: Pod[], use?: Use): Row {
  const { allocatable = {}, addresses, nodeInfo } = node.status ?? {};
  const active = pods?.filter((pod) => !isFinished(pod));
  const load = (resource: "cpu" | "memory", show: (amount: number) => string): string => {
    const whole = parseQuantity(allocatable[resource]);
    const requested = active?.reduce((sum, { spec }) => sum + requestOf(spec, resource), 0);
    const shares = [use?.[resource], requested].map((part) => (part === undefined ? "?" : percent(part, whole)));
    return `${shares.join("/")} of ${show(whole)}`;
  };
  const roles = Object.keys(node.metadata.labels ?? {}).flatMap(
    (label) => /^node-role\.kubernetes\.io\/(.+)/.exec(label)?.[1] ?? [],
  );
  return {
    status: statusOf(node),
    pressure: pressureOf(node),
    "cpu used/requested": load("cpu", cores),
    "memory used/requested": load("memory", bytes),
    disk:
      use?.disk !== undefined && use.diskSize
        ? `${percent(use.disk, use.diskSize)} of ${bytes(use.diskSize)}`
        : undefined,
    pods: active?.length,
    address: addresses?.find(({ type }) => type === "InternalIP")?.address,
    roles: roles.join(","),
    taints: node.spec?.taints
      ?.filter(({ key }) => !key.startsWith("node.kubernetes.io/"))
      .map(({ key, value, effect }) => `${key}${value ? `=${value}` : ""}:${effect}`)
      .join(","),
    version: nodeInfo?.kubeletVersion,
  };
}

function statusOf(node: Node): string {
  const since = conditionOf(node, "Ready")?.lastTransitionTime;
  const readiness = isNodeReady(node) ? "Ready" : `NotReady${since ? ` for ${age(since)}` : ""}`;
  return node.spec?.unschedulable ? `${readiness}, cordoned` : readiness;
}

function pressureOf(node: Node): string {
  const others = conditionsOf(node).filter(({ type }) => type !== "Ready");
  const pressing = others.filter(isBadCondition).map(({ type }) => type);
  if (pressing.length > 0) return pressing.join(",");
  return conditionOf(node, "MemoryPressure")?.status === "False" ? "none" : "unknown";
}
