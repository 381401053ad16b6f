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

// v2alpha1 keeps the data source beside the query, and the plugin's name in `kind`.
const dataQuery = z.object({
  group: text,
  datasource: z.object({ name: text }).optional().catch(undefined),
  spec: fields.catch({}),
});

const panelQuery = z.object({
  spec: z.object({ refId: z.string(), hidden: flag, query: dataQuery, datasource: sourceRef }),
});

const element = z.object({
  spec: z.object({
    id: z.number(),
    title: text,
    libraryPanel: z.object({ uid: z.string() }).optional(),
    vizConfig: z.object({ kind: text, group: text, spec: z.object({ fieldConfig }).optional() }).optional(),
    data: z
      .object({
        spec: z.object({
          queries: listOf(panelQuery),
          transformations: listOf(fields),
          queryOptions: z.object({ interval: text, timeFrom: text, timeShift: text }).optional(),
        }),
      })
      .optional(),
  }),
});

const variable = z
  .object({
    kind: z.string(),
    spec: variableFields.extend({
      query: z.union([z.string(), dataQuery]).optional(),
      pluginId: text,
      datasource: sourceRef,
    }),
  })
  .transform(({ kind, spec }) => {
    const { query = spec.pluginId ?? "" } = spec;
    const type = kind
      .replace(/Variable$/, "")
      .toLowerCase()
      .replace(/^text$/, "textbox");
    if (typeof query === "string") return toVariable(spec, { type, query, source: {} });
    return toVariable(spec, {
      type,
      query: variableQuery.parse(query.spec),
      source: spec.datasource ?? sourceOf(query),
    });
  });

/** The v2 layout of Grafana 12, a Kubernetes-style resource. */
export const resourceDashboard = z
  .object({
    metadata: z.object({ name: z.string() }),
    spec: z.object({
      title: z.string(),
      timeSettings: z.object({ from: text }).optional(),
      variables: listOf(variable),
      elements: fields.transform((byName) => listOf(element).parse(Object.values(byName))),
    }),
  })
  .transform(({ metadata, spec }): Dashboard => ({
    uid: metadata.name,
    title: spec.title,
    from: spec.timeSettings?.from ?? "now-6h",
    variables: spec.variables,
    panels: spec.elements.map(toPanel).sort((a, b) => a.id - b.id),
  }));

function toPanel({ spec: { id, title = "", libraryPanel, vizConfig, data } }: z.output<typeof element>): Panel {
  return {
    id,
    title,
    type: vizConfig?.group ?? vizConfig?.kind ?? "library panel",
    queries: (data?.spec.queries ?? []).map(({ spec: { refId, hidden, query, datasource } }) => ({
      refId,
      isHidden: Boolean(hidden),
      source: datasource ?? sourceOf(query),
      model: query.spec,
    })),
    unit: vizConfig?.spec?.fieldConfig?.defaults.unit,
    minInterval: data?.spec.queryOptions?.interval,
    timeFrom: data?.spec.queryOptions?.timeFrom,
    timeShift: data?.spec.queryOptions?.timeShift,
    hasTransformations: Boolean(data?.spec.transformations.length),
    libraryUid: libraryPanel?.uid,
  };
}

function sourceOf({ group, datasource }: z.output<typeof dataQuery>): SourceRef {
  return { uid: datasource?.name, type: group };
}
