import { list, quote, toolsFor } from "@homelab/mcp-core";
import type { GrafanaClient } from "../client.js";
import { checkDatasources, proxyUrl } from "../datasources.js";

const { readTool } = toolsFor<GrafanaClient>();

const CHECK_LIMIT = 8000;

export const datasources = readTool({
  name: "grafana_datasources",
  description: "Data sources, whether each works, and proxy URLs for Prometheus and Loki.",
  keywords: "connections test no data broken uid",
  input: {},
  async run(_, { client }) {
    const checked = await checkDatasources(client, CHECK_LIMIT);
    const answer = list(
      "data sources",
      checked,
      ({ name, type, url, isDefault, health, reason }) => ({
        name: isDefault ? `${name} (default)` : name,
        type,
        url,
        health: reason ? `${health}: ${quote(reason)}` : health,
      }),
      { isProblem: ({ health }) => health === "failing" },
    );
    const proxies = checked
      .filter(({ type, health }) => ["prometheus", "loki"].includes(type) && health !== "failing")
      .map((source) => `${source.name}: ${source.type.toUpperCase()}_URL=${proxyUrl(client, source)}`);
    const title = "To reach one through Grafana, with Grafana's credentials";
    return { ...answer, sections: [...(answer.sections ?? []), { title, lines: proxies }] };
  },
});
