import { definePlugin } from "@homelab/mcp-core";
import { Terraform } from "./client.js";
import { facets } from "./facets.js";
import { settings } from "./settings.js";
import { apply } from "./tools/apply.js";
import { drift, plan } from "./tools/plan.js";
import { outputs, state } from "./tools/state.js";

export const terraform = definePlugin({
  id: "terraform",
  title: "Terraform",
  settings,
  flags: ["folders", "program"],
  async connect(values, context) {
    const client = new Terraform(values, context);
    await client.planFiles.sweep();
    return client;
  },
  tools: [state, outputs, plan, drift, apply],
  facets,
  check: () => import("./check.js"),
  demo: async () => (await import("./demo/index.js")).startDemo(),
});
