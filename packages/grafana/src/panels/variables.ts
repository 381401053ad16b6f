import { findOne, groupBy, LabError, notFound, quote } from "@homelab/mcp-core";
import * as z from "zod";
import { ALL, type Dashboard, type Variable } from "../dashboards/model.js";
import { namesIn, type Scope, type Selected } from "./interpolate.js";
import { optionsOf, type Surroundings } from "./options.js";
import { intervalOf, macrosOf } from "./range.js";

export const variablesArgument = z
  .array(z.string())
  .optional()
  .describe("name=value each; repeat a name for several values");

/** Text that is a plain value wherever a query puts it, even unquoted in SQL. */
const PLAIN_VALUE = /^(?!.*--)[\p{L}\p{N}_.:@/-]*$/u;

/** The caller's values, by variable. */
export function parseChoices(given: string[] = [], { title, variables }: Dashboard): Map<string, string[]> {
  const known = variables.map(({ name }) => name);
  const pairs = given.map((pair) => {
    const [, name, value = ""] = /^(?:\$|var-)?([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new LabError("input", `${quote(pair)} is not name=value`);
    if (!known.includes(name)) throw notFound(`variable in ${title}`, name, known);
    const offersAll = variables.some((variable) => variable.name === name && variable.includeAll);
    return { name, value: offersAll && /^all$/i.test(value) ? ALL : value };
  });
  return new Map([...groupBy(pairs, ({ name }) => name)].map(([name, own]) => [name, own.map(({ value }) => value)]));
}

export function withMacros(scope: Scope, macros: Record<string, string>): Scope {
  const fixed = Object.entries(macros).map(([name, value]): [string, Selected] => [
    name,
    { values: [value], isVerbatim: true },
  ]);
  return new Map([...scope, ...fixed]);
}

/** The values of the variables that `text` uses, and of those that they depend on. */
export async function resolveVariables(
  text: string,
  { variables }: Dashboard,
  choices: Map<string, string[]>,
  around: Surroundings,
): Promise<Scope> {
  const scope: Scope = new Map();
  const macros = macrosOf(around.range, intervalOf(around.range, undefined));
  const started = new Set<string>();
  const resolve = async (user: string): Promise<void> => {
    for (const name of namesIn(user)) {
      const variable = variables.find((candidate) => candidate.name === name);
      if (!variable || started.has(name)) continue;
      started.add(name);
      await resolve(`${variable.query} ${variable.source.uid} ${variable.regex}`);
      const options = await optionsOf(variable, withMacros(scope, macros), around);
      const wanted = choices.get(name)?.map((value) => checked(value, variable, options));
      const selected = select(variable, wanted ?? savedValues(variable, options, around), options, macros.__interval);
      const isTyped = !options && wanted?.some((value) => value !== "" && value !== ALL);
      scope.set(name, { ...selected, isTyped });
    }
  };
  await resolve(text);
  return scope;
}

/** A caller's value goes into someone else's query, so it must be one that the menu offers, or plain. */
function checked(value: string, { name, includeAll }: Variable, options: string[] | undefined): string {
  if (value === ALL && includeAll) return value;
  if (options) return findOne(value, options, { what: `value of ${name}`, names: (option) => [option] });
  if (PLAIN_VALUE.test(value)) return value;
  throw new LabError("input", `${name} can only take letters, digits and _.:@/- here, not ${quote(value)}`);
}

/** As in the browser, a saved value that is no longer on offer gives way to the first one that is. */
function savedValues(variable: Variable, options: string[] | undefined, { sources }: Surroundings): string[] {
  const { current, type, includeAll, query } = variable;
  if (!options) return current.length === 0 && type === "textbox" ? [query] : current;
  const named = current.map(
    (value) => (type === "datasource" && sources.find(({ uid }) => uid === value)?.name) || value,
  );
  const offered = named.filter((value) => options.includes(value) || value === ALL || value.startsWith("$__auto"));
  if (offered.length > 0) return offered;
  return includeAll ? [ALL] : options.slice(0, 1);
}

function select(variable: Variable, values: string[], options: string[] | undefined, auto = ""): Selected {
  const { name, isMulti, allValue, type } = variable;
  if (type === "interval") return { values: values.map((value) => (value.startsWith("$__auto") ? auto : value)) };
  // Grafana repeats a panel for each of several data sources. This shows the first.
  if (type === "datasource") return { values: (values.includes(ALL) ? (options ?? []) : values).slice(0, 1) };
  if (values.includes(ALL) && allValue) return { values: [allValue], isVerbatim: true };
  if (values.length > 1 && !isMulti) throw new LabError("input", `${name} takes one value`);
  const chosen = values.includes(ALL) ? (options ?? []) : values;
  if (chosen.length > 0) return { values: chosen, isMulti };
  if (options) return { values: [""] };
  throw new LabError("input", `The dashboard has no saved value for ${name}`, { fix: `Give one: variables=${name}=…` });
}
