import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { facets } from "./facets/index.js";
import { settings } from "./settings.js";
import { status } from "./tools/status.js";

export const uptimeKuma: Plugin = definePlugin({
  id: "uptime-kuma",
  title: "Uptime Kuma",
  settings,
  connect: async (given, context) => new (await import("./client.js")).KumaClient(given, context),
  tools: [status],
  facets,
  check: () => import("./check.js"),
  demo: async (context) => (await import("./demo/index.js")).startDemo(context),
});
