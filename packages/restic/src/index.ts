import { definePlugin } from "@homelab/mcp-core";
import { Repository } from "./client.js";
import { facets } from "./facets.js";
import { settings } from "./settings.js";
import { check } from "./tools/check.js";
import { find } from "./tools/find.js";
import { listSnapshots } from "./tools/snapshots.js";
import { status } from "./tools/status.js";
import { unlock } from "./tools/unlock.js";

export const restic = definePlugin({
  id: "restic",
  title: "restic",
  settings,
  connect: (values, context) => new Repository(values, context),
  tools: [status, listSnapshots, find, check, unlock],
  facets,
  check: () => import("./check.js"),
  demo: async () => (await import("./demo/index.js")).startDemo(),
});
