import { list, type Row } from "@homelab/mcp-core";
import type { Cluster } from "../api/schemas.js";
import { connectionOf, isUnreachable } from "../apps/clusters.js";
import { withMessage } from "../apps/messages.js";
import { readTool } from "./define.js";

export const listClusters = readTool({
  name: "argocd_list_clusters",
  description: "The clusters that Argo CD deploys to, and whether it can reach them.",
  keywords: "gitops destinations connection",
  input: {},
  async run(_, { client }) {
    return list("clusters that this account may see", await client.api.clusters(), toRow, { isProblem: isUnreachable });
  },
});

function toRow(cluster: Cluster): Row {
  const { status = "Unknown", message } = connectionOf(cluster);
  return {
    cluster: cluster.name,
    server: cluster.server,
    version: cluster.info?.serverVersion ?? cluster.serverVersion,
    apps: cluster.info?.applicationsCount ?? 0,
    connection: withMessage(status, message),
  };
}
