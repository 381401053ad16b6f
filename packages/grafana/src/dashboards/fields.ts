import * as z from "zod";
import type { SourceRef, Variable } from "./model.js";

// Grafana stores whatever JSON it is given, so one odd field must not make a dashboard unreadable.
export const text = z.string().optional().catch(undefined);
export const flag = z.boolean().optional().catch(undefined);
export const fields = z.record(z.string(), z.unknown());
export const fieldConfig = z
  .object({ defaults: z.object({ unit: text }) })
  .optional()
  .catch(undefined);

/** The items that fit the schema. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(z.unknown())
    .catch([])
    .transform((items) => items.flatMap((each) => item.safeParse(each).data ?? []));
}

/** Before Grafana 8.3 a data source was named by a plain string. */
export const sourceRef: z.ZodType<SourceRef | undefined> = z
  .union([z.string().transform((uid) => ({ uid })), z.object({ uid: text, type: text })])
  .optional()
  .catch(undefined);

const selection = z
  .object({ value: z.union([z.string(), z.number(), z.array(z.string())]) })
  .transform(({ value }) => [value].flat().map(String));

/** The fields of a variable that every layout spells alike. */
export const variableFields = z.object({
  name: z.string(),
  current: selection.catch([]),
  options: listOf(selection),
  regex: text,
  multi: flag,
  includeAll: flag,
  allValue: text,
});

export function toVariable(
  { multi, options, allValue, ...shared }: z.output<typeof variableFields>,
  own: Pick<Variable, "type" | "query" | "source">,
): Variable {
  const { name, current, regex, includeAll } = shared;
  const isMulti = Boolean(multi || includeAll);
  return {
    name,
    current,
    regex,
    includeAll,
    isMulti,
    options: options.flat(),
    allValue: allValue || undefined,
    ...own,
  };
}

/** A variable's query is text, or an object of its plugin's own. */
export const variableQuery = z
  .union([
    z.string(),
    z.object({ query: z.string() }).transform(({ query }) => query),
    z.object({ __legacyStringValue: z.string() }).transform((saved) => saved.__legacyStringValue),
    z
      .object({ label: z.string(), stream: text })
      .transform(({ label, stream }) => `label_values(${stream ? `${stream}, ` : ""}${label})`),
  ])
  .catch("");
