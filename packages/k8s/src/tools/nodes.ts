import { type Answer, groupBy, list } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { readUsage } from "../usage.js";
import { isNodeInTrouble, nodeRow } from "../views/nodes.js";
import { describeScope, filterOf, readTool, type Scope } from "./shared.js";

export const nodes = readTool({
  name: "k8s_nodes",
  description: "Kubernetes nodes: readiness, pressure, and CPU and memory requested and used.",
  keywords: "memory pressure disk capacity allocatable cordoned taints version cluster",
  input: {},
  run: (_, { client }) => nodeList(client, {}),
});

export async function nodeList(client: Cluster, scope: Scope): Promise<Answer> {
  const [found, pods, usage] = await Promise.all([
    client.list("Node", filterOf(scope)),
    client.listIfAllowed("Pod"),
    readUsage(client, "nodes"),
  ]);
  const byNode = pods && !client.limitedTo("Pod") ? groupBy(pods, ({ spec }) => spec?.nodeName) : undefined;
  const answer = list(
    `nodes${describeScope(client, "Node", scope)}`,
    found,
    (node) => {
      const { name } = node.metadata;
      return { node: name, ...nodeRow(node, byNode && (byNode.get(name) ?? []), usage.nodes.get(name)) };
    },
    { isProblem: isNodeInTrouble },
  );
  const gaps = byNode ? usage.gaps : [...usage.gaps, "Requests: the pods of all namespaces may not be listed."];
  return { ...answer, sections: [...(answer.sections ?? []), { title: "Not checked", lines: gaps }] };
}
