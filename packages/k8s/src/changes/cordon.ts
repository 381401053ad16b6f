import { callOf, type Tool } from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { pathOf, refOf } from "../model/objects.js";
import type { Node } from "../model/types.js";
import { describeCall } from "../rules/finding.js";
import { isNodeReady } from "../rules/nodes.js";
import { changeTool, findTarget, labelOf, nothingToDo } from "./shared.js";
import { patchOf, perform, rehearse, type Write } from "./write.js";

export const nodeArgument = z.string().describe("Node name");

export async function findNode(client: Cluster, name: string): Promise<Node> {
  return (await findTarget(client, name, { kind: "Node" })) as Node;
}

export function cordonOf(client: Cluster, node: Node, unschedulable: boolean): Promise<Write> {
  return patchOf(client, node, "merge", { spec: { unschedulable } });
}

export async function lastNodeWarnings(client: Cluster, node: Node): Promise<string[]> {
  const isOpen = (other: Node): boolean =>
    other.metadata.name !== node.metadata.name && isNodeReady(other) && !other.spec?.unschedulable;
  return (await client.list("Node")).some(isOpen)
    ? []
    : ["No other node is ready and open, so new pods will stay pending."];
}

export const cordon = switchTool(true, {
  name: "k8s_cordon",
  description: "Keep new pods off a node.",
  keywords: "unschedulable maintenance",
});

export const uncordon = switchTool(false, {
  name: "k8s_uncordon",
  description: "Let a cordoned or drained node take pods again.",
  keywords: "schedulable undrain maintenance",
});

function switchTool(closes: boolean, words: { name: string; description: string; keywords: string }): Tool<Cluster> {
  return changeTool({
    ...words,
    input: { name: nodeArgument },
    async plan({ name }, { client }) {
      const node = await findNode(client, name);
      if (Boolean(node.spec?.unschedulable) === closes)
        return nothingToDo(`${labelOf(node)} is ${closes ? "already" : "not"} cordoned.`);
      const write = await cordonOf(client, node, closes);
      await rehearse(client, write);
      return {
        summary: `${closes ? "Cordon" : "Uncordon"} ${labelOf(node)}`,
        risk: "disruptive",
        targets: [{ name: pathOf(node), ref: refOf(node), identity: node.metadata.uid, keepsRunning: true }],
        preview: [{ lines: [`spec.unschedulable: ${!closes} → ${closes}. Running pods stay where they are.`] }],
        warnings: closes ? await lastNodeWarnings(client, node) : [],
        fingerprint: node.metadata.uid,
        subject: write,
        check: describeCall(node),
      };
    },
    async apply(write, { client }) {
      const node = await perform<Node>(client, write);
      const open = isNodeReady(node) ? "takes pods again" : "is uncordoned, but not ready";
      return {
        summary: `${labelOf(node)} ${node.spec?.unschedulable ? "is cordoned" : open}.`,
        failed: Boolean(node.spec?.unschedulable) !== closes,
        undo: callOf(closes ? "k8s_uncordon" : "k8s_cordon", { name: pathOf(node) }),
      };
    },
  });
}
