import { bytes, some } from "@homelab/mcp-core";
import { conditionOf, containersOf } from "../model/objects.js";
import { cores, parseQuantity, requestOf } from "../model/quantity.js";
import { matchesSelector, showLabels } from "../model/selectors.js";
import type { Node, Pod, PodSpec } from "../model/types.js";
import { claimsOf, claimTroubleOf } from "./claims.js";
import { saying, type Trouble } from "./finding.js";
import { isNodeReady } from "./nodes.js";
import { MINUTE, type Observed, SECOND, since } from "./observed.js";

type Term = NonNullable<
  NonNullable<NonNullable<PodSpec["affinity"]>["nodeAffinity"]>["requiredDuringSchedulingIgnoredDuringExecution"]
>["nodeSelectorTerms"][number];

/** A replacement often waits a moment for the room or the port of the pod that it replaces. */
const SETTLING = 15 * SECOND;

/** Why a pod has no node. */
export function schedulingTrouble(observed: Observed, pod: Pod): Trouble | undefined {
  const waited = since(observed, pod.metadata.creationTimestamp);
  const trouble =
    claimTroubleOf(observed, pod) ?? (waited > SETTLING ? placementTrouble(observed, pod, waited) : undefined);
  return trouble && { ...trouble, problem: `pending; ${trouble.problem}` };
}

function placementTrouble(observed: Observed, pod: Pod, waited: number): Trouble | undefined {
  const gates = pod.spec?.schedulingGates?.map(({ name }) => name) ?? [];
  const verdict = conditionOf(pod, "PodScheduled")?.message;
  if (gates.length === 0 && verdict) {
    // The scheduler goes on to say that preemption would not help either.
    const reasons = verdict.replace(
      /^0\/\d+ nodes are available: |\.? (?:no new claims|preemption:).*$|\. not found$/gs,
      "",
    );
    const isBinding = reasons.includes("unbound immediate") && waited < MINUTE;
    return isBinding
      ? undefined
      : { problem: explainVerdict(observed, pod, reasons) ?? saying("no node fits", reasons) };
  }
  if (waited < MINUTE) return undefined;
  if (gates.length > 0) return { problem: `held by scheduling gate ${some(gates)}` };
  return { problem: `scheduler ${pod.spec?.schedulerName} has not placed it` };
}

/** Each node is counted under the first test that it fails, so the later tests say most. */
function explainVerdict(observed: Observed, pod: Pod, reasons: string): string | undefined {
  const wanted = nodesWantedBy(observed, pod);
  const lacking = [...reasons.matchAll(/Insufficient ([\w./-]*\w)/g)].map(([, resource = ""]) => resource);
  if (lacking.length > 0) {
    const usable = wanted.filter((node) => !obstacleOn(node, pod));
    return lacking.map((resource) => describeShortage(pod, resource, usable)).join("; ");
  }
  if (reasons.includes("free ports")) {
    const ports = containersOf(pod.spec).flatMap((container) => container.ports ?? []);
    return `host port ${some(ports.flatMap(({ hostPort }) => hostPort?.toString() ?? []))} is taken on every node that fits`;
  }
  if (reasons.includes("anti-affinity")) return "pod anti-affinity rules out every node that fits";
  if (reasons.includes("pod affinity")) return "no node runs the pods that its pod affinity asks for";
  if (reasons.includes("Too many pods")) return "every node that fits is at its limit of pods";
  if (!observed.sees("nodes") || observed.nodes.length === 0) return undefined;
  if (wanted.length === 0) return `no node matches ${describeWishes(observed, pod)}`;
  const obstacles = wanted.map((node) => obstacleOn(node, pod));
  return obstacles.includes(undefined) ? undefined : some(obstacles as string[], 2);
}

function describeShortage(pod: Pod, resource: string, nodes: Node[]): string {
  const isBytes = /memory|storage|hugepages/.test(resource);
  const show = isBytes ? bytes : cores;
  const asked = requestOf(pod.spec, resource);
  const ask = `asks for ${show(asked)} ${resource === "cpu" ? "CPU" : resource}`;
  if (nodes.length === 0) return `${ask}, which no node has free`;
  const most = Math.max(...nodes.map(({ status }) => parseQuantity(status?.allocatable?.[resource])));
  if (most === 0) return `${ask}, which no node offers`;
  return asked > most ? `${ask}, largest node has ${show(most)}` : `${ask}, more than any node has unreserved`;
}

/** The nodes that a pod's selector, its affinity and its local volumes allow. */
export function nodesWantedBy(observed: Observed, pod: Pod): Node[] {
  const demands = demandsOf(observed, pod);
  return observed.nodes.filter(
    (node) =>
      matchesSelector({ matchLabels: pod.spec?.nodeSelector }, node.metadata.labels) &&
      demands.every((terms) => terms.some((term) => matchesTerm(term, node))),
  );
}

export function matchesTerm({ matchExpressions, matchFields }: Term, { metadata }: Node): boolean {
  return (
    matchesSelector({ matchExpressions }, metadata.labels) &&
    matchesSelector({ matchExpressions: matchFields }, { "metadata.name": metadata.name })
  );
}

function demandsOf(observed: Observed, pod: Pod): Term[][] {
  const own = pod.spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  const ofVolumes = claimsOf(observed, pod).map(({ volume }) => volume?.spec?.nodeAffinity?.required);
  return [own, ...ofVolumes].flatMap((selector) => (selector ? [selector.nodeSelectorTerms] : []));
}

function describeWishes(observed: Observed, pod: Pod): string {
  const describeTerm = ({ matchExpressions = [], matchFields = [] }: Term): string =>
    [...matchExpressions, ...matchFields]
      .map(({ key, operator, values }) => `${key} ${operator.toLowerCase()}${values ? ` (${some(values, 3)})` : ""}`)
      .join(", ");
  const affinities = demandsOf(observed, pod).map((terms) => `affinity ${terms.map(describeTerm).join(" or ")}`);
  const selector = showLabels(pod.spec?.nodeSelector);
  return [selector && `nodeSelector ${selector}`, ...affinities].filter(Boolean).join(" and ");
}

function obstacleOn(node: Node, pod: Pod): string | undefined {
  const { name } = node.metadata;
  if (!isNodeReady(node)) return `node ${name} is not ready`;
  if (node.spec?.unschedulable) return `node ${name} is cordoned`;
  const taint = node.spec?.taints?.find(
    ({ key, value = "", effect }) =>
      effect !== "PreferNoSchedule" &&
      !pod.spec?.tolerations?.some(
        (toleration) =>
          (toleration.key ?? key) === key &&
          (toleration.effect ?? effect) === effect &&
          (toleration.operator === "Exists" || (toleration.value ?? "") === value),
      ),
  );
  return taint && `node ${name} has untolerated taint ${taint.key}${taint.value ? `=${taint.value}` : ""}`;
}
