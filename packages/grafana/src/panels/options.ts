import { urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "../client.js";
import { ALL, type Variable } from "../dashboards/model.js";
import type { Datasource } from "../datasources.js";
import { interpolate, type Scope } from "./interpolate.js";
import type { Range } from "./range.js";
import { defaultsFirst, resolveSource } from "./sources.js";

export interface Surroundings {
  client: GrafanaClient;
  sources: Datasource[];
  range: Range;
}

const LABEL_VALUES = /^\s*label_values\((?:(.+),)?\s*([\w.]+)\s*\)\s*$/s;
const QUERY_RESULT = /^\s*query_result\((.+)\)\s*$/s;
const names = z.object({ data: z.array(z.string()).nullish() });
const vector = z.object({
  data: z.object({
    result: z.array(z.object({ metric: z.record(z.string(), z.string()), value: z.tuple([z.number(), z.string()]) })),
  }),
});

/** What a variable's menu would offer, or nothing if only Grafana's browser code can tell. */
export async function optionsOf(variable: Variable, scope: Scope, around: Surroundings): Promise<string[] | undefined> {
  const { type, query } = variable;
  if (type === "constant") return [query];
  if (type === "datasource")
    return matching(
      defaultsFirst(around.sources, query).map(({ name }) => name),
      variable,
      scope,
    );
  if (type === "custom" || type === "interval") {
    // "text : value, other", in which a comma can be escaped.
    const listed = interpolate(query, scope).match(/(?:\\,|[^,])+/g);
    if (listed)
      return listed.map((item) =>
        item
          .replace(/^.* : /, "")
          .replaceAll("\\,", ",")
          .trim(),
      );
  }
  const asked = type === "query" ? await ask(variable, scope, around) : undefined;
  if (asked) return matching(asked, variable, scope);
  const saved = variable.options.filter((option) => option !== ALL);
  return saved.length > 0 && type !== "textbox" ? saved : undefined;
}

async function ask(
  variable: Variable,
  scope: Scope,
  { client, sources, range }: Surroundings,
): Promise<string[] | undefined> {
  if (!LABEL_VALUES.test(variable.query) && !QUERY_RESULT.test(variable.query)) return undefined;
  const { uid, type } = resolveSource(variable.source, sources, scope);
  const query = interpolate(variable.query, scope, type);
  const resources = urlPath`/api/datasources/uid/${uid}/resources`;
  const [start, end] = [Math.floor(range.from / 1000), Math.ceil(range.to / 1000)];
  const [, selector, label] = LABEL_VALUES.exec(query) ?? [];
  if (label) {
    const [prefix, parameter] = type === "loki" ? ["", "query"] : ["/api/v1", "match[]"];
    const path = resources + prefix + urlPath`/label/${label}/values`;
    return (await client.http.json(path, { query: { [parameter]: selector, start, end }, schema: names })).data ?? [];
  }
  const request = { query: { query: QUERY_RESULT.exec(query)?.[1], time: end }, schema: vector };
  const { data } = await client.http.json(`${resources}/api/v1/query`, request);
  // The form that the variable's regex is written for.
  return data.result.map(({ metric: { __name__: name = "", ...labels }, value: [time, value] }) => {
    const pairs = Object.entries(labels).map(([key, text]) => `${key}="${text}"`);
    return `${name}{${pairs.join(",")}} ${value} ${time * 1000}`;
  });
}

/** A variable's regex drops options, and its group picks a part of the rest. */
function matching(options: string[], { regex, type }: Variable, scope: Scope): string[] {
  if (!regex) return options;
  const written = interpolate(regex, scope, "influxdb");
  const [, source = `^${written}$`, flags = ""] = /^\/(.*)\/([a-z]*)$/s.exec(written) ?? [];
  const pattern = new RegExp(source, flags.replace(/[^ims]/g, ""));
  const picked = options.flatMap((option) => {
    const match = pattern.exec(option);
    if (!match) return [];
    return type === "datasource" ? option : (match.groups?.value ?? match[1] ?? option);
  });
  return [...new Set(picked)];
}
