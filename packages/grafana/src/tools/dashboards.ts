import { callOf, clip, count, list, notFound, quote, redact, some, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "../client.js";
import { dashboardArgument, listDashboards, loadDashboard } from "../dashboards/load.js";
import { ALL, type Panel, textOf, type Variable } from "../dashboards/model.js";
import { type Datasource, listDatasources } from "../datasources.js";

const { readTool } = toolsFor<GrafanaClient>();

/** With more panels than this, their queries would crowd out the list. */
const FEW_PANELS = 20;

export const dashboards = readTool({
  name: "grafana_list_dashboards",
  description: "Search dashboards by title, folder or tag.",
  keywords: "find graphs boards",
  input: { search: z.string().optional().describe("Words that must all appear") },
  async run({ search }, { client }) {
    const all = await listDashboards(client);
    // Grafana's own search looks at titles only.
    const hits = all.filter(({ title, folderTitle = "", tags }) =>
      hasWords([title, folderTitle, ...(tags ?? [])], search),
    );
    if (search && hits.length === 0)
      throw notFound(
        "dashboard",
        search,
        all.map(({ title }) => title),
      );
    return list(
      search ? `dashboards with ${quote(search)}` : "dashboards",
      hits,
      ({ title, uid, folderTitle, tags }) => ({ title, uid, folder: folderTitle, tags: some(tags ?? []) }),
      { group: { by: "folder", of: ({ folderTitle }) => folderTitle ?? "Dashboards" } },
    );
  },
});

export const dashboard = readTool({
  name: "grafana_describe_dashboard",
  description: "A dashboard's variables, panels and queries.",
  keywords: "summary promql expressions what does it show",
  input: {
    name: dashboardArgument,
    search: z.string().optional().describe("Only panels with these words in a title or query"),
  },
  async run({ name, search }, { client }) {
    const [{ title, uid, from, variables, panels }, sources] = await Promise.all([
      loadDashboard(client, name),
      listDatasources(client),
    ]);
    const shown = panels.filter((panel) =>
      hasWords([panel.title, ...panel.queries.map((query) => textOf(query) ?? "")], search),
    );
    const detail = { title: "Panels by id", quoted: shown.flatMap((panel) => describePanel(panel, sources)) };
    const brief = {
      title: "Panels by id",
      quoted: [shown.map((panel) => `${panel.id} ${clip(panel.title, 60)}`).join("; ")],
    };
    const isFew = shown.length <= FEW_PANELS;
    const matches = search ? `, ${shown.length || "none"} with ${quote(search)}` : "";
    const first = shown.find((panel) => panel.queries.length > 0);
    return {
      summary: `${title} (uid ${uid}): ${count(panels.length, "panel")}${matches}; opens at ${from}.`,
      sections: [{ facts: { Variables: variables.map(describeVariable).join("; ") } }, isFew ? detail : brief],
      next: first && [callOf("grafana_panel_data", { dashboard: uid, panel: first.id })],
      more: isFew ? undefined : { what: "their queries", sections: () => [detail] },
    };
  },
});

function hasWords(texts: string[], search = ""): boolean {
  // Redacted, so that a search cannot confirm a guess at a secret in a query.
  const text = redact(texts.join("\n")).toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function describeVariable({ name, type, current, query }: Variable): string {
  const values = type === "constant" ? [query] : current.map((value) => (value === ALL ? "All" : value));
  return values.length > 0 ? `${name}=${some(values, 3)}` : name;
}

function describePanel({ id, title, type, queries }: Panel, sources: Datasource[]): string[] {
  const visible = queries.filter(({ isHidden }) => !isHidden);
  const names = visible.map(
    ({ source }) => sources.find(({ uid }) => uid === source.uid)?.name ?? source.uid ?? "default",
  );
  const texts = visible.map((query) => `  ${clip(textOf(query) ?? "(built in the query editor)", 400)}`);
  return [`${id} ${clip(title, 100)} (${[type, ...new Set(names)].join(", ")})`, ...texts];
}
