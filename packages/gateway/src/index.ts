import { definePlugin } from "@homelab/mcp-core";
import type { Upstream } from "./client.js";
import { facets } from "./facets/index.js";
import { settings } from "./settings.js";
import { discover } from "./tools/remote.js";
import { tools } from "./tools/tools.js";

export const gateway = definePlugin<typeof settings, Upstream>({
  id: "gateway",
  title: "MCP gateway",
  settings,
  connect: async (values, lent) => new (await import("./client.js")).Upstream(values, lent),
  where: (client) => client.where,
  tools: [tools],
  discover,
  facets,
  check: () => import("./check.js"),
  demo: async (context) => (await import("./demo/index.js")).demo(context),
});
