import { definePlugin, httpSettings } from "@homelab/mcp-core";
import { connect } from "./client.js";
import { health } from "./health.js";
import { pause, status } from "./tools.js";

export const pihole = definePlugin({
  id: "pihole",
  title: "Pi-hole",
  settings: httpSettings.omit({ token: true, username: true }),
  connect,
  tools: [status, pause],
  facets: { health },
});
