import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { facets } from "./facets/index.js";
import { settings } from "./settings.js";
import { devices } from "./tools/devices.js";
import { reboot } from "./tools/reboot.js";
import { status } from "./tools/status.js";

export const orbi: Plugin = definePlugin({
  id: "orbi",
  title: "Orbi",
  settings,
  connect: async (given, context) => new (await import("./client.js")).OrbiClient(given, context),
  tools: [status, devices, reboot],
  facets,
  check: () => import("./check.js"),
  demo: async (context) => (await import("./demo/index.js")).startDemo(context),
});
