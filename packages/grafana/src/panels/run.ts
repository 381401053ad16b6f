import { isRecord, LabError, mapValues } from "@homelab/mcp-core";
import * as z from "zod";
import type { Dashboard, Panel, PanelQuery } from "../dashboards/model.js";
import { type Frame, frame } from "./frames.js";
import { interpolate, type Scope } from "./interpolate.js";
import type { Surroundings } from "./options.js";
import { intervalOf, macrosOf } from "./range.js";
import { resolveSource } from "./sources.js";
import { refuseTypedProbes } from "./typed.js";
import { withMacros } from "./variables.js";

export interface QueryResult {
  /** With its variables replaced. */
  query: PanelQuery;
  sourceName: string;
  frames: Frame[];
  error?: string;
}

const response = z.object({
  message: z.string().optional(),
  results: z
    .record(z.string(), z.object({ error: z.string().optional(), frames: z.array(frame).nullish() }))
    .optional(),
});

/** A panel can show another's results, through the data source "-- Dashboard --". */
export function queriesOf(panel: Panel, dashboard: Dashboard): PanelQuery[] {
  const borrowed = panel.queries.find(({ source }) => source.uid === "-- Dashboard --")?.model.panelId;
  const { queries } = dashboard.panels.find(({ id }) => id === borrowed) ?? panel;
  const hasExpression = queries.some(({ source }) => source.type === "__expr__");
  return queries.filter(({ isHidden, model }) => (hasExpression || !isHidden) && model.expr !== "");
}

export async function runQueries(
  queries: PanelQuery[],
  { minInterval = "" }: Panel,
  variables: Scope,
  { client, sources, range }: Surroundings,
): Promise<QueryResult[]> {
  const typed = [...variables].flatMap(([name, { isTyped }]) => (isTyped ? name : []));
  const prepared = queries.map((query) => {
    const source = resolveSource(query.source, sources, variables);
    if (source.type === "loki") refuseTypedProbes(String(query.model.expr ?? ""), typed);
    const scrapeInterval = source.jsonData?.timeInterval;
    const least = typeof query.model.interval === "string" ? query.model.interval : "";
    const intervalMs = intervalOf(range, interpolate(least || minInterval, variables) || scrapeInterval);
    const scope = withMacros(variables, macrosOf(range, intervalMs, scrapeInterval));
    const model = mapStrings(query.model, (text) => interpolate(text, scope, source.type)) as PanelQuery["model"];
    const datasource = { uid: source.uid, type: source.type };
    const maxDataPoints = Math.ceil((range.to - range.from) / intervalMs);
    return {
      query: { ...query, model },
      source,
      sent: { ...model, refId: query.refId, datasource, intervalMs, maxDataPoints },
    };
  });
  // If any query fails, the status is 400 or 207, and the others still have their results.
  const { results, message } = await client.http.json("/api/ds/query", {
    method: "POST",
    isRead: true,
    accept: [400],
    json: { from: String(range.from), to: String(range.to), queries: prepared.map(({ sent }) => sent) },
    schema: response,
  });
  if (!results) throw new LabError("upstream", `Grafana refused the panel's queries: ${message}`);
  return prepared
    .map(({ query, source }) => {
      const { error, frames } = results[query.refId] ?? {};
      return { query, sourceName: source.name, frames: frames ?? [], error };
    })
    .filter(({ query, error }) => !query.isHidden || error);
}

function mapStrings(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === "string") return map(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, map));
  if (!isRecord(value)) return value;
  return mapValues(value, (item) => mapStrings(item, map));
}
