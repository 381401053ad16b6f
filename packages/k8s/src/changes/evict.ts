import { clip, isLabError, LabError, some } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { controllerOf, pathOf } from "../model/objects.js";
import { isFinished } from "../model/pod-status.js";
import { matchesSelector } from "../model/selectors.js";
import type { KnownKinds, Node, Pod } from "../model/types.js";
import { podsOf } from "../owners.js";
import { isNodeReady } from "../rules/nodes.js";
import { isMirror } from "./pods.js";
import { labelOf, uidsOf } from "./shared.js";
import type { Look } from "./watch.js";
import { pathTo, perform } from "./write.js";

type Budget = KnownKinds["PodDisruptionBudget"];

/** How long a budget may refuse while its pods recover elsewhere, counted from the last eviction. */
const BUDGET_PATIENCE = 120_000;
/** A budget's status lags behind its pods. */
const SETTLING = 5000;

/** Finished pods use nothing, and are left so that their logs can be read. */
export async function podsToEvict(client: Cluster, node: Node): Promise<{ evicted: Pod[]; staying: Pod[] }> {
  const pods = (await podsOf(client, node)).filter((pod) => !isFinished(pod));
  if (client.limitedTo("Pod"))
    throw new LabError("denied", "A drain must see the pods of all namespaces, and this user may not list them");
  const stays = (pod: Pod): boolean => isMirror(pod) || controllerOf(pod)?.kind === "DaemonSet";
  return { evicted: pods.filter((pod) => !stays(pod)), staying: pods.filter(stays) };
}

export async function blockingBudgets(client: Cluster, pods: Pod[]): Promise<Budget[]> {
  const budgets = (await client.listIfAllowed("PodDisruptionBudget")) ?? [];
  const covers = ({ metadata, spec }: Budget, pod: Pod): boolean =>
    metadata.namespace === pod.metadata.namespace &&
    spec?.selector !== undefined &&
    matchesSelector(spec.selector, pod.metadata.labels);
  return budgets.filter((budget) => !budget.status?.disruptionsAllowed && pods.some((pod) => covers(budget, pod)));
}

/** Each look asks again for the evictions that have been refused. Only the pods of the plan are ever evicted. */
export function lookAtEviction(client: Cluster, node: Node, planned: Pod[]): Look {
  const refusals = new Map<Pod, LabError | undefined>(planned.map((pod) => [pod, undefined]));
  const plannedUids = new Set(uidsOf(planned));
  let lastEviction = 0;
  return async (elapsed) => {
    for (const pod of refusals.keys()) {
      const refusal = await evict(client, pod);
      if (refusal) refusals.set(pod, refusal);
      else if (refusals.delete(pod)) lastEviction = elapsed;
    }
    const { evicted: left } = await podsToEvict(client, node);
    const latecomers = left.filter(({ metadata }) => !plannedUids.has(metadata.uid));
    const leaving = left.length - latecomers.length - refusals.size;
    const budgets = refusals.size > 0 ? await blockingBudgets(client, [...refusals.keys()]) : [];
    // A budget whose pods are all healthy, and which still allows nothing, never will.
    const mayRelent = budgets.some(({ status }) => (status?.currentHealthy ?? 0) < (status?.expectedPods ?? 0));
    const hasWaited = elapsed - lastEviction > (mayRelent ? BUDGET_PATIENCE : SETTLING);
    const reasons = [
      ...budgets.map((budget) => `${labelOf(budget)} allows no disruption.`),
      ...[...refusals].flatMap(([pod, refusal]) =>
        refusal?.status === 429 ? [] : `${pathOf(pod)}: ${clip(refusal?.reason ?? "")}.`,
      ),
      latecomers.length > 0 && "Some pods came after the preview; drain again for those.",
      leaving > 0 && !isNodeReady(node) && "The node is not ready, and cannot confirm that its pods have stopped.",
    ];
    return {
      state: `${planned.length - (left.length - latecomers.length)}/${planned.length} pods evicted`,
      isDone: left.length === 0,
      isStuck: hasWaited && (leaving <= 0 || !isNodeReady(node)),
      explain: async () => ({
        summary: [`Still on it: ${some(left.map(pathOf))}.`, ...reasons.filter(Boolean).slice(0, 5)].join(" "),
      }),
    };
  };
}

/** Gives the refusal, if there is one. */
async function evict(client: Cluster, pod: Pod): Promise<LabError | undefined> {
  const { name, namespace, uid } = pod.metadata;
  const deleteOptions = { preconditions: { uid } };
  const body = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name, namespace }, deleteOptions };
  try {
    await perform(client, { method: "POST", path: `${await pathTo(client, pod)}/eviction`, body });
    return undefined;
  } catch (error) {
    if (!isLabError(error) || error.kind === "unreachable") throw error;
    const isGone = error.status === 404 || (error.status === 409 && /UID/.test(error.message));
    return isGone ? undefined : error;
  }
}
