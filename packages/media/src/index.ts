import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { changes } from "./facets/changes.js";
import { health } from "./facets/health.js";
import { addresses, inventory } from "./facets/inventory.js";
import { settings } from "./settings.js";
import { add } from "./tools/add.js";
import { pause, resume } from "./tools/pause.js";
import { playing } from "./tools/playing.js";
import { queue } from "./tools/queue.js";
import { recent } from "./tools/recent.js";
import { remove } from "./tools/remove.js";
import { retry } from "./tools/retry.js";
import { search } from "./tools/search.js";
import { status } from "./tools/status.js";
import { upcoming } from "./tools/upcoming.js";

export const media: Plugin = definePlugin({
  id: "media",
  title: "The media stack",
  settings,
  connect: async (given, context) => (await import("./connect.js")).connect(given, context),
  tools: [status, queue, recent, playing, upcoming, search, add, retry, pause, resume, remove],
  facets: {
    health: ({ client }) => health(client),
    inventory: async ({ client }) => inventory(client),
    addresses: async ({ client }) => addresses(client),
    changes: (since, { client }) => changes(since, client),
  },
  check: () => import("./check.js"),
  demo: async (context) => (await import("./demo/index.js")).startDemo(context),
});
