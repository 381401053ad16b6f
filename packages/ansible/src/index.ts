import { definePlugin } from "@homelab/mcp-core";
import { facets } from "./facets.js";
import { settings } from "./settings.js";
import { runModule, runPlaybook } from "./tools/changes.js";
import { facts, ping } from "./tools/hosts.js";
import { inventory, inventoryResource } from "./tools/inventory.js";
import { read } from "./tools/read.js";

export const ansible = definePlugin({
  id: "ansible",
  title: "Ansible",
  settings,
  flags: ["folder"],
  connect: async (given, context) => new (await import("./client.js")).Ansible(given, context),
  tools: [inventory, ping, facts, read, runPlaybook, runModule],
  resources: () => [inventoryResource],
  facets,
  check: () => import("./check.js"),
  demo: async () => (await import("./demo/index.js")).startDemo(),
});
