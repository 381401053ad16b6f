import { notFound } from "@homelab/mcp-core";
import type { SourceRef } from "../dashboards/model.js";
import type { Datasource } from "../datasources.js";
import { interpolate, type Scope } from "./interpolate.js";

const EXPRESSION: Datasource = { uid: "__expr__", name: "Expression", type: "__expr__" };
const BUILT_IN: Datasource = { uid: "grafana", name: "-- Grafana --", type: "datasource" };

export function resolveSource(ref: SourceRef, sources: Datasource[], scope: Scope): Datasource {
  if (ref.type === EXPRESSION.type) return EXPRESSION;
  const wanted = interpolate(ref.uid ?? "default", scope);
  const known = [...sources, EXPRESSION, BUILT_IN];
  const named = known.find(({ uid }) => uid === wanted) ?? known.find(({ name }) => name === wanted);
  const source = named ?? (wanted === "default" ? defaultsFirst(sources, ref.type)[0] : undefined);
  if (source) return source;
  throw notFound(
    "data source",
    wanted,
    sources.map(({ name }) => name),
  );
}

export function defaultsFirst(sources: Datasource[], type: string | undefined): Datasource[] {
  const fitting = sources.filter((source) => !type || source.type === type);
  return fitting.sort((a, b) => Number(b.isDefault ?? false) - Number(a.isDefault ?? false));
}
