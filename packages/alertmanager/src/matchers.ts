import { LabError, quote } from "@homelab/mcp-core";
import { type Matcher, shownLabel } from "@homelab/prometheus-model";

/** A matcher as the API spells it. Releases before 0.22 have no `isEqual`. */
export interface ApiMatcher {
  name: string;
  value: string;
  isRegex: boolean;
  isEqual?: boolean;
}

const PAIR = /\s*([a-z_][\w.]*)\s*(=~|!~|!=|=)\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s,"'=~][^\s,"']*))\s*,?/giy;

/** Reads `job=node, instance=~"nas.*"`, with or without braces, quotes and commas. */
export function parseMatchers(text: string): Matcher[] {
  const body = text
    .trim()
    .replace(/^\{(.*)\}$/s, "$1")
    .trim();
  const pairs = [...body.matchAll(PAIR)];
  if (pairs.length === 0 || pairs.map(([whole]) => whole).join("") !== body) {
    throw new LabError("input", `${quote(text)} is not a list of matchers`, {
      fix: 'Write them like job=node, instance=~"nas.*", severity!=info.',
    });
  }
  return pairs.map(([, name = "", operator = "", double, single, bare]) => ({
    name,
    operator,
    value: double?.replace(/\\(["\\n])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped)) ?? single ?? bare ?? "",
  }));
}

/** For the API's `filter` parameter, which knows only these three escapes. */
export function filterOf({ name, operator, value }: Matcher): string {
  return `${name}${operator}"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

/** For people, in a form that `parseMatchers` reads back. Nothing is cut, since a person approves it. */
export function formatMatchers(matchers: readonly Matcher[]): string {
  return matchers
    .map((matcher) => {
      const { name, operator } = matcher;
      const value = shownLabel(name, matcher.value, Infinity);
      return /^[\w.:/*|[\]-]+$/.test(value) ? name + operator + value : filterOf({ name, operator, value });
    })
    .join(",");
}

export function toApi({ name, operator, value }: Matcher): ApiMatcher {
  return { name, value, isRegex: operator.endsWith("~"), isEqual: operator.startsWith("=") };
}

export function fromApi({ name, value, isRegex, isEqual = true }: ApiMatcher): Matcher {
  const [equal, unequal] = isRegex ? (["=~", "!~"] as const) : (["=", "!="] as const);
  return { name, value, operator: isEqual ? equal : unequal };
}

/** The one alert name that these matchers are limited to, if they are. */
export function namedAlert(matchers: readonly Matcher[]): string | undefined {
  return matchers.find(({ name, operator, value }) => name === "alertname" && operator === "=" && value)?.value;
}
