import { chartArgument, isSecretName, LabError, maskSecrets, quote, some, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "../client.js";
import { dashboardArgument, findPanel, loadDashboard, withLibraryModel } from "../dashboards/load.js";
import type { Dashboard, Panel } from "../dashboards/model.js";
import { listDatasources } from "../datasources.js";
import { describeRange, periodArguments, rangeOf, shifted } from "../panels/range.js";
import { queriesOf, runQueries } from "../panels/run.js";
import { showResult } from "../panels/show.js";
import { parseChoices, resolveVariables, variablesArgument } from "../panels/variables.js";

const { readTool } = toolsFor<GrafanaClient>();

export const panelData = readTool({
  name: "grafana_panel_data",
  description: "What a dashboard's panel shows, as statistics and a trend, rows or log lines.",
  keywords: "graph chart values run query read",
  input: {
    dashboard: dashboardArgument,
    panel: z.string().describe("Panel title or id"),
    ...periodArguments,
    variables: variablesArgument,
    chart: chartArgument,
  },
  async run({ dashboard: name, panel: panelName, variables, chart, ...period }, { client }) {
    const [dashboard, sources] = await Promise.all([loadDashboard(client, name), listDatasources(client)]);
    const panel = await withLibraryModel(client, findPanel(dashboard, panelName));
    const subject = `${dashboard.title} / ${panel.title || panel.id}`;
    const queries = queriesOf(panel, dashboard);
    if (queries.length === 0) return { summary: `${subject} is a ${panel.type} panel with no query.` };

    const range = shifted(rangeOf(period, panel.timeFrom ?? dashboard.from), panel.timeShift);
    const around = { client, sources, range };
    const choices = parseChoices(variables, dashboard);
    const uses = JSON.stringify([queries, panel.minInterval]);
    const scope = await resolveVariables(uses, dashboard, choices, around);
    maskSecrets([...scope].flatMap(([variable, { values }]) => (isSecretName(variable) ? values : [])));
    const results = await runQueries(queries, panel, scope, around);
    const errors = results.flatMap(({ error }) => error || []);
    if (errors[0] && errors.length === results.length)
      throw new LabError("upstream", `${subject} failed: ${quote(errors[0], 300)}`);

    const typed = [...scope.values()].flatMap(({ isTyped, values }) => (isTyped ? values : []));
    const view = { unit: panel.unit, range, chart, typed };
    const parts = await Promise.all(results.map((result) => showResult(result, view)));
    const chosen = [...scope].map(([variable, { values }]) => `${variable}=${some(values, 4) || '""'}`).join("; ");
    const rests = parts.flatMap(({ more }) => more ?? []);
    return {
      summary: `${subject}, ${describeRange(range)}${chosen && ` (${chosen})`}.`,
      sections: [{ lines: caveats(panel, dashboard) }, ...parts.flatMap(({ sections = [] }) => sections)],
      plots: chart ? parts.flatMap(({ plots = [] }) => plots) : undefined,
      more: rests[0] && {
        what: rests.map(({ what }) => what).join(", "),
        sections: () => rests.flatMap((rest) => rest.sections()),
      },
    };
  },
});

/** What Grafana does in the browser, so that the panel may look otherwise there. */
function caveats(panel: Panel, { variables }: Dashboard): string[] {
  const skipped = [
    panel.hasTransformations && "the panel's transformations",
    variables.some(({ type }) => type === "adhoc") && "the dashboard's ad hoc filters",
  ].filter(Boolean);
  return skipped.length > 0 ? [`Not applied: ${skipped.join(" and ")}.`] : [];
}
