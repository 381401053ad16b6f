import { definePlugin, httpSettings } from "@homelab/mcp-core";
import { Alertmanager } from "./client.js";
import { changes, health } from "./facets.js";
import { alerts } from "./tools/alerts.js";
import { silence } from "./tools/silence.js";
import { silences } from "./tools/silences.js";
import { unsilence } from "./tools/unsilence.js";

export const alertmanager = definePlugin({
  id: "alertmanager",
  title: "Alertmanager",
  settings: httpSettings,
  connect: (settings, { http }) => new Alertmanager(http(settings)),
  where: (client) => client.http.url,
  tools: [alerts, silences, silence, unsilence],
  facets: { health, changes },
  check: () => import("./check.js"),
  async demo({ serve }) {
    const { demoAlertmanager } = await import("./demo/app.js");
    return { settings: { url: await serve(demoAlertmanager()) } };
  },
});
