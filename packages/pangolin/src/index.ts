import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { health } from "./facets/health.js";
import { inventory } from "./facets/inventory.js";
import { settings } from "./settings.js";
import { describe } from "./tools/describe.js";
import { listResources } from "./tools/resources.js";
import { setEnabled } from "./tools/set-enabled.js";
import { listSites } from "./tools/sites.js";
import { updateTarget } from "./tools/update-target.js";

export const pangolin: Plugin = definePlugin({
  id: "pangolin",
  title: "Pangolin",
  settings,
  connect: async (given, context) => new (await import("./client.js")).PangolinClient(given, context),
  where: (client) => `organisation ${client.org}`,
  tools: [listResources, describe, listSites, updateTarget, setEnabled],
  facets: { health, inventory },
  demo: async (context) => (await import("./demo/index.js")).startDemo(context),
});
