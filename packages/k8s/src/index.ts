import { connectKube, detectKubeconfig } from "@homelab/kube-api";
import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { changeTools } from "./changes/index.js";
import { Cluster } from "./client.js";
import { facets } from "./facets/index.js";
import { settings } from "./settings.js";
import { describe } from "./tools/describe.js";
import { events } from "./tools/events.js";
import { listKind } from "./tools/list.js";
import { logs, logsOf } from "./tools/logs.js";
import { manifest } from "./tools/manifest.js";
import { nodes } from "./tools/nodes.js";
import { listPods, restartedPods } from "./tools/pods.js";
import { top } from "./tools/top.js";

export const k8s: Plugin = definePlugin({
  id: "k8s",
  title: "Kubernetes",
  settings,
  detect: detectKubeconfig,
  flags: ["context"],
  protected: ["kube-system"],
  async connect({ url, token, caFile, ...kubeconfig }, lent) {
    if (!url) return new Cluster(await connectKube(kubeconfig, lent), lent.closing, lent.env);
    const name = kubeconfig.context && `Kubernetes (context ${kubeconfig.context})`;
    const http = lent.http({ url, token, caFile, name, prefersTls: true });
    return new Cluster({ http, context: kubeconfig.context ?? http.url, namespace: "default" }, lent.closing, lent.env);
  },
  where: (client) => `context ${client.connection.context}`,
  tools: [listPods, listKind, describe, manifest, logs, events, restartedPods, nodes, top, ...changeTools],
  facets: {
    ...facets,
    logs: (name, query, { client }) => logsOf(client, { name, ...query }),
  },
  takesDemoData: true,
  check: () => import("./check.js"),
  demo: async (context) => (await import("./demo/index.js")).startDemo(context),
});
