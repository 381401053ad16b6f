import * as z from "zod";
import {
  fieldConfig,
  fields,
  flag,
  listOf,
  sourceRef,
  text,
  toVariable,
  variableFields,
  variableQuery,
} from "./fields.js";
import type { Dashboard, Panel, SourceRef } from "./model.js";

const MIXED = "-- Mixed --";

export const classicPanel = z.object({
  id: z.number().optional().catch(undefined),
  title: text,
  type: text,
  datasource: sourceRef,
  targets: listOf(z.looseObject({ refId: text, hide: flag, datasource: sourceRef })),
  fieldConfig,
  // Where the old graph and singlestat panels keep their unit.
  yaxes: listOf(z.object({ format: text })),
  format: text,
  interval: text,
  timeFrom: text,
  timeShift: text,
  transformations: listOf(fields),
  libraryPanel: z.object({ uid: z.string(), name: text }).optional().catch(undefined),
});

/** The `panels` layout, in which a collapsed row holds its panels, and the `rows` layout that came before it. */
export const classicDashboard = z
  .object({
    uid: z.string(),
    title: z.string(),
    time: z.object({ from: text }).optional().catch(undefined),
    panels: listOf(classicPanel.extend({ panels: listOf(classicPanel) })),
    rows: listOf(z.object({ panels: listOf(classicPanel) })),
    templating: z
      .object({
        list: listOf(variableFields.extend({ type: z.string(), query: variableQuery, datasource: sourceRef })),
      })
      .catch({ list: [] }),
  })
  .transform(({ uid, title, time, panels, rows, templating }): Dashboard => {
    const all = [...panels.flatMap((panel) => [panel, ...panel.panels]), ...rows.flatMap((row) => row.panels)];
    let lastId = Math.max(0, ...all.map(({ id }) => id ?? 0));
    return {
      uid,
      title,
      from: time?.from ?? "now-6h",
      variables: templating.list.map((each) =>
        toVariable(each, { type: each.type, query: each.query, source: each.datasource ?? {} }),
      ),
      // Generated dashboards may have no ids. Grafana numbers such panels as it loads them.
      panels: all.map((panel) => toPanel(panel, panel.id || ++lastId)).filter(({ type }) => type !== "row"),
    };
  });

export function toPanel(panel: z.output<typeof classicPanel>, id: number): Panel {
  return {
    id,
    title: panel.title ?? panel.libraryPanel?.name ?? "",
    type: panel.type ?? "library panel",
    queries: panel.targets.map(({ refId, hide, datasource, ...model }, index) => ({
      refId: refId ?? `Q${index}`,
      isHidden: Boolean(hide),
      source: sourceOf(panel.datasource, datasource),
      model,
    })),
    unit: panel.fieldConfig?.defaults.unit ?? panel.yaxes[0]?.format ?? panel.format,
    minInterval: panel.interval,
    timeFrom: panel.timeFrom,
    timeShift: panel.timeShift,
    hasTransformations: panel.transformations.length > 0,
    libraryUid: panel.libraryPanel?.uid,
  };
}

/** Queries keep stale data sources of their own, which count only in a mixed panel or for an expression. */
function sourceOf(ofPanel: SourceRef | undefined, ofQuery: SourceRef | undefined): SourceRef {
  const isOwn = !ofPanel || ofPanel.uid === MIXED || ofQuery?.type === "__expr__";
  return (isOwn ? ofQuery : ofPanel) ?? {};
}
