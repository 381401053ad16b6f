import { callOf, count, LabError, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { controllerOf, pathOf } from "../model/objects.js";
import type { Node, Pod } from "../model/types.js";
import { describeCall } from "../rules/finding.js";
import { isNodeReady } from "../rules/nodes.js";
import { cordonOf, findNode, lastNodeWarnings, nodeArgument } from "./cordon.js";
import { blockingBudgets, lookAtEviction, podsToEvict } from "./evict.js";
import { hasController, scratchVolumesOf } from "./pods.js";
import { lookAtReplacement } from "./rollout.js";
import { changeTool, labelOf, uidsOf, nothingToDo } from "./shared.js";
import { emptiedNodeTarget, targetsOf } from "./targets.js";
import { watch } from "./watch.js";
import { perform, rehearse } from "./write.js";

const EVICTED_WITHIN = 600_000;
const REPLACED_WITHIN = 120_000;

export const drain = changeTool({
  name: "k8s_drain",
  description: "Cordon a node and evict its pods, within their disruption budgets.",
  keywords: "maintenance evacuate empty reboot move",
  input: {
    name: nodeArgument,
    force: z.boolean().optional().describe("Also delete pods that no controller replaces"),
    deleteEmptyDirData: z.boolean().optional().describe("Also evict pods that have emptyDir volumes"),
  },
  applyTimeout: 900,
  async plan({ name, force, deleteEmptyDirData }, { client }) {
    const node = await findNode(client, name);
    const { evicted, staying } = await podsToEvict(client, node);
    if (evicted.length === 0 && node.spec?.unschedulable)
      return nothingToDo(`${labelOf(node)} is cordoned and has no pod to evict.`);
    const bare = evicted.filter((pod) => !hasController(pod));
    const scratch = evicted.filter((pod) => scratchVolumesOf(pod).length > 0);
    const losses = [
      { pods: bare, isAllowed: force, flag: "force", what: "Nothing replaces" },
      { pods: scratch, isAllowed: deleteEmptyDirData, flag: "deleteEmptyDirData", what: "emptyDir data is lost in" },
    ].filter(({ pods }) => pods.length > 0);
    const warnings = losses.map(({ pods, what }) => `${what} ${namesOf(pods)}.`);
    if (losses.some(({ isAllowed }) => !isAllowed)) {
      const fix = `To accept that, add ${losses.map(({ flag }) => `${flag}=true`).join(" ")}.`;
      throw new LabError("refused", `Nothing has changed. ${warnings.join(" ")}`, { fix });
    }

    const write = await cordonOf(client, node, true);
    await rehearse(client, write);
    // Every node runs some of kube-system, which is protected by default. Moving those pods alters nothing in it.
    const guarded = evicted.filter((pod) => pod.metadata.namespace !== "kube-system" || !hasController(pod));
    return {
      summary: `Drain ${labelOf(node)}: evict ${count(evicted.length, "pod")}`,
      risk: bare.length > 0 ? "irreversible" : "disruptive",
      targets: [await emptiedNodeTarget(client, node), ...(await targetsOf(client, guarded))],
      preview: [{ facts: { evicts: namesOf(evicted, 40), "leaves (DaemonSet or static)": namesOf(staying) } }],
      warnings: [...warnings, ...(await obstacles(client, node, evicted))],
      fingerprint: uidsOf([node, ...evicted]),
      subject: { node, write, evicted },
      check: describeCall(node),
    };
  },
  async apply({ node, write, evicted }, { client }) {
    const moved = evicted.filter((pod) => hasController(pod) && controllerOf(pod)?.kind !== "Job");
    const replacement = await lookAtReplacement(client, moved);
    await perform(client, write);
    const check = describeCall(node);
    const undo = `${callOf("k8s_uncordon", { name: pathOf(node) })} (evicted pods do not move back)`;
    const eviction = await watch(
      `Cordoned ${labelOf(node)}`,
      check,
      lookAtEviction(client, node, evicted),
      EVICTED_WITHIN,
    );
    // Only a watch that did not see the node empty suggests a next step.
    if (eviction.next || moved.length === 0) return { ...eviction, undo };
    // The node is empty, which is what was asked, even if its pods have found no other.
    const { summary, next } = await watch("Its pods are being replaced", check, replacement, REPLACED_WITHIN);
    return { summary: `${eviction.summary} ${summary}`, next, undo };
  },
});

async function obstacles(client: Cluster, node: Node, evicted: Pod[]): Promise<string[]> {
  if (evicted.length === 0) return [];
  const [budgets, pinned, lastNode] = await Promise.all([
    blockingBudgets(client, evicted),
    podsWithLocalVolumes(client, node, evicted),
    lastNodeWarnings(client, node),
  ]);
  return [
    ...budgets.map((budget) => `${labelOf(budget)} allows no disruption now, so its pods will wait or stay.`),
    ...(pinned.length > 0 ? [`Down until it is uncordoned, as their volumes are on it: ${namesOf(pinned)}.`] : []),
    ...(isNodeReady(node) ? [] : ["It is not ready, so evicted pods stay terminating until it is back."]),
    ...lastNode,
  ];
}

async function podsWithLocalVolumes(client: Cluster, { metadata }: Node, pods: Pod[]): Promise<Pod[]> {
  const hostname = metadata.labels?.["kubernetes.io/hostname"] ?? metadata.name;
  const claims = ((await client.listIfAllowed("PersistentVolume")) ?? []).flatMap(({ spec }) => {
    const terms = spec?.nodeAffinity?.required?.nodeSelectorTerms ?? [];
    const places = terms.flatMap(({ matchExpressions = [] }) => matchExpressions.flatMap(({ values = [] }) => values));
    return places.join() === hostname ? `${spec?.claimRef?.namespace}/${spec?.claimRef?.name}` : [];
  });
  return pods.filter((pod) =>
    pod.spec?.volumes?.some(({ persistentVolumeClaim: used }) =>
      claims.includes(`${pod.metadata.namespace}/${used?.claimName}`),
    ),
  );
}

function namesOf(pods: Pod[], most?: number): string {
  return some(pods.map(pathOf), most);
}
