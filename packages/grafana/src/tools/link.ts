import { toolsFor, urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "../client.js";
import { dashboardArgument, findPanel, loadDashboard } from "../dashboards/load.js";
import { describeRange, periodArguments, rangeOf } from "../panels/range.js";
import { parseChoices, variablesArgument } from "../panels/variables.js";

const { readTool } = toolsFor<GrafanaClient>();

export const link = readTool({
  name: "grafana_link",
  description: "A link that opens a dashboard or one panel at a time range.",
  keywords: "url deeplink share open show graph",
  input: {
    dashboard: dashboardArgument,
    panel: z.string().optional().describe("Panel title or id"),
    ...periodArguments,
    variables: variablesArgument,
  },
  async run({ dashboard: name, panel: panelName, variables, ...period }, { client }) {
    const dashboard = await loadDashboard(client, name);
    const panel = panelName ? findPanel(dashboard, panelName) : undefined;
    // Fixed times, so that the link shows the same moment when it is opened later.
    const range = (period.since ?? period.until) ? rangeOf(period, dashboard.from) : undefined;
    const url = new URL(client.publicUrl + urlPath`/d/${dashboard.uid}`);
    for (const [key, value] of Object.entries({ orgId: client.orgId, ...range, viewPanel: panel?.id })) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    for (const [variable, values] of parseChoices(variables, dashboard)) {
      for (const value of values) url.searchParams.append(`var-${variable}`, value);
    }
    const what = [dashboard.title, panel?.title, range && describeRange(range)].filter(Boolean).join(", ");
    return { summary: `${what}: ${url}` };
  },
});
