import { definePlugin } from "@homelab/mcp-core";
import { LokiClient } from "./client.js";
import { evidence } from "./facets/evidence.js";
import { health } from "./facets/health.js";
import { searchLogs } from "./logs/search.js";
import { settings } from "./settings.js";
import { labels } from "./tools/labels.js";
import { query } from "./tools/query.js";
import { search } from "./tools/search.js";

export const loki = definePlugin({
  id: "loki",
  title: "Loki",
  settings,
  connect: (own, context) => new LokiClient(own, context),
  where: (client) => client.http.url,
  tools: [search, query, labels],
  facets: { health, evidence, archivedLogs: (name, logQuery, { client }) => searchLogs(client, name, logQuery) },
  check: () => import("./check.js"),
  async demo({ serve }) {
    const [{ lokiStandIn }, { demoStreams }] = await Promise.all([
      import("./demo/server.js"),
      import("./demo/story.js"),
    ]);
    return { settings: { url: await serve(lokiStandIn({ streams: demoStreams(), tenant: "lab" })), tenant: "lab" } };
  },
});
