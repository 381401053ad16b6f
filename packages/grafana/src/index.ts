import { definePlugin } from "@homelab/mcp-core";
import { changes } from "./facets/changes.js";
import { health } from "./facets/health.js";
import { settings } from "./settings.js";
import { alerts } from "./tools/alerts.js";
import { addAnnotation, annotations, deleteAnnotation } from "./tools/annotations.js";
import { dashboard, dashboards } from "./tools/dashboards.js";
import { datasources } from "./tools/datasources.js";
import { link } from "./tools/link.js";
import { panelData } from "./tools/panel-data.js";

export const grafana = definePlugin({
  id: "grafana",
  title: "Grafana",
  settings,
  connect: async (given, context) => (await import("./client.js")).connect(given, context),
  where: ({ http }) => http.url,
  tools: [dashboards, dashboard, panelData, datasources, alerts, annotations, link, addAnnotation, deleteAnnotation],
  facets: { health, changes },
  check: () => import("./check.js"),
  async demo({ serve }) {
    const [{ grafanaStandIn }, { demoState, DEMO_URL }] = await Promise.all([
      import("./demo/server.js"),
      import("./demo/story.js"),
    ]);
    const state = demoState();
    return { settings: { url: await serve(grafanaStandIn(state)), token: state.token, publicUrl: DEMO_URL } };
  },
});
