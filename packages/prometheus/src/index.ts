import { definePlugin, httpSettings } from "@homelab/mcp-core";
import { Prometheus } from "./client.js";
import { changes } from "./facets/changes.js";
import { evidence } from "./facets/evidence.js";
import { health } from "./facets/health.js";
import { addresses, inventory } from "./facets/inventory.js";
import { hosts } from "./tools/hosts.js";
import { metrics } from "./tools/metrics.js";
import { query } from "./tools/query.js";
import { rules } from "./tools/rules.js";
import { targets } from "./tools/targets.js";

export const prometheus = definePlugin({
  id: "prometheus",
  title: "Prometheus",
  settings: httpSettings,
  connect: (settings, { http }) => new Prometheus(http(settings)),
  where: (client) => client.http.url,
  tools: [query, metrics, targets, rules, hosts],
  facets: { health, inventory, addresses, changes, evidence },
  check: () => import("./check.js"),
  async demo({ serve }) {
    const { demoPrometheus } = await import("./demo/app.js");
    return { settings: { url: await serve(demoPrometheus()) } };
  },
});
