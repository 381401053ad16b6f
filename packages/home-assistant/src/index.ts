import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { facets } from "./facets/index.js";
import { settings } from "./settings.js";
import { call } from "./tools/call.js";
import { history } from "./tools/history.js";
import { problems } from "./tools/problems.js";
import { states } from "./tools/states.js";

export const homeAssistant: Plugin = definePlugin({
  id: "home-assistant",
  title: "Home Assistant",
  settings,
  connect: async (given, context) => (await import("./client.js")).connect(given, context),
  tools: [states, history, problems, call],
  facets,
  check: () => import("./check.js"),
  demo: async (context) => (await import("./demo/index.js")).startDemo(context),
});
