import type { Labels } from "../logql.js";

/** The part of LogQL that the stand-in knows: a selector, line filters, and counts or rates, summed or not. */
export interface Parsed {
  selects(labels: Labels): boolean;
  passes(line: string): boolean;
  metric?: { range: number; isRate: boolean; sumBy?: string[] };
}

const STRING = '"(?:[^"\\\\]|\\\\.)*"|`[^`]*`';
const MATCHER = new RegExp(String.raw`(\w+)\s*(=~|!~|!=|=)\s*(${STRING})\s*,?\s*`, "g");
const FILTER = new RegExp(String.raw`(\|=|\|~|!=|!~)\s*(${STRING})\s*`, "g");
const LOG_QUERY = new RegExp(
  String.raw`^\{\s*(?<matchers>(?:${MATCHER.source})*)\}\s*(?<filters>(?:${FILTER.source})*)$`,
);
const RANGE_QUERY = /^(count_over_time|rate)\s*\((.*)\[(\d+)([smhd])\]\s*\)$/s;
const SUM_QUERY = /^sum\s*(?:by\s*\(([\w, ]*)\))?\s*\((.*?)\)(?:\s*by\s*\(([\w, ]*)\))?$/s;
const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function parseLogql(query: string): Parsed {
  const sum = SUM_QUERY.exec(query.trim());
  const [, name, inner, amount, unit = "s"] = RANGE_QUERY.exec((sum?.[2] ?? query).trim()) ?? [];
  if (!inner) return parseLogQuery(query);
  const sumBy = sum ? ((sum[1] ?? sum[3])?.match(/\w+/g) ?? []) : undefined;
  const range = Number(amount) * (UNITS[unit] ?? 1);
  return { ...parseLogQuery(inner), metric: { range, isRate: name === "rate", sumBy } };
}

function parseLogQuery(query: string): Parsed {
  const { matchers, filters = "" } = LOG_QUERY.exec(query.trim())?.groups ?? {};
  if (matchers === undefined) throw new Error("parse error at line 1, col 1: syntax error, or beyond the demo's LogQL");
  const labelTests = [...matchers.matchAll(MATCHER)].map(([, label = "", operator = "", text = ""]) => {
    const value = unquote(text);
    const pattern = operator.endsWith("~") ? compile(value, true) : undefined;
    return (labels: Labels) =>
      (pattern?.test(labels[label] ?? "") ?? (labels[label] ?? "") === value) !== operator.startsWith("!");
  });
  if (labelTests.every((test) => test({}))) {
    throw new Error(
      "parse error : queries require at least one regexp or equality matcher that does not have an empty-compatible value",
    );
  }
  const lineTests = [...filters.matchAll(FILTER)].map(([, operator = "", text = ""]) => {
    const value = unquote(text);
    const pattern = operator.endsWith("~") ? compile(value, false) : undefined;
    return (line: string) => (pattern?.test(line) ?? line.includes(value)) !== operator.startsWith("!");
  });
  return {
    selects: (labels) => labelTests.every((test) => test(labels)),
    passes: (line) => lineTests.every((test) => test(line)),
  };
}

function unquote(text: string): string {
  return text.startsWith("`") ? text.slice(1, -1) : (JSON.parse(text) as string);
}

function compile(pattern: string, isAnchored: boolean): RegExp {
  const source = pattern.replace(/^\(\?i\)/, "");
  return new RegExp(isAnchored ? `^(?:${source})$` : source, source === pattern ? "" : "i");
}
