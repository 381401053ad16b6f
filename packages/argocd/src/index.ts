import { detectKubeconfig } from "@homelab/kube-api";
import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { changes } from "./facets/changes.js";
import { health } from "./facets/health.js";
import { inventory } from "./facets/inventory.js";
import { settings } from "./settings.js";
import { listApplicationSets } from "./tools/application-sets.js";
import { setAutoSync } from "./tools/auto-sync.js";
import { listClusters } from "./tools/clusters.js";
import { describe } from "./tools/describe.js";
import { diff } from "./tools/diff.js";
import { history } from "./tools/history.js";
import { listApps } from "./tools/list-apps.js";
import { logs } from "./tools/logs.js";
import { listProjects } from "./tools/projects.js";
import { refresh } from "./tools/refresh.js";
import { rollback } from "./tools/rollback.js";
import { sync } from "./tools/sync.js";
import { terminate } from "./tools/terminate.js";

export const argocd: Plugin = definePlugin({
  id: "argocd",
  title: "Argo CD",
  settings,
  // In the aggregator a kubeconfig is no sign of Argo CD.
  detect: (env, { isStandalone }) => (isStandalone ? detectKubeconfig(env) : undefined),
  connect: async (given, context) => (await import("./connect.js")).connect(given, context),
  where: (client) => client.store.where,
  tools: [
    listApps,
    describe,
    diff,
    history,
    logs,
    listProjects,
    listClusters,
    listApplicationSets,
    refresh,
    sync,
    rollback,
    terminate,
    setAutoSync,
  ],
  facets: { health, inventory, changes },
  check: () => import("./check.js"),
  demo: async (context) => (await import("./demo/index.js")).startDemo(context),
});
