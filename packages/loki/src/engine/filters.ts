import { BlockList, isIP } from "node:net";
import { LabError, quote } from "@homelab/mcp-core";
import type { Matcher } from "@homelab/prometheus-model";
import { escapeRegex, type Labels } from "../logql.js";
import { child, find, first, last, matcherOf, type Node, regexOf, stringOf } from "./syntax.js";
import { bytesOf, labelMillisecondsOf, millisecondsOf, numberOf } from "./units.js";

export interface LineFilter {
  isNegative: boolean;
  /** A line must match one of these regular expressions. Absent for `ip()`. */
  patterns?: string[];
  passes(line: string): boolean;
}

/** It may note an error among the labels. */
type LabelTest = (labels: Labels) => boolean;

export const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};
const READERS: Record<string, (text: string) => number> = {
  DurationFilter: labelMillisecondsOf,
  BytesFilter: bytesOf,
  NumberFilter: numberOf,
};

/** The filters of one `LineFilters` stage, each with its `or` alternatives. */
export function lineFiltersOf(stage: Node): LineFilter[] {
  const written: { operator: string; texts: string[]; ranges: string[] }[] = [];
  const parts = find(stage, "Filter", "FilterOp", "String");
  for (const [index, part] of parts.entries()) {
    if (part.name === "Filter") written.push({ operator: part.text, texts: [], ranges: [] });
    if (part.name === "String")
      written.at(-1)?.[parts[index - 1]?.name === "FilterOp" ? "ranges" : "texts"].push(stringOf(part));
  }
  return written.map(({ operator, texts, ranges }) => {
    const patterns = texts.map((text) => patternFor(operator, text));
    const tests = [...texts.map((text) => lineTest(operator, text)), ...ranges.map(addressTest)];
    const isNegative = operator.startsWith("!");
    const passes = (line: string): boolean => tests.some((test) => test(line)) !== isNegative;
    return { isNegative, patterns: ranges.length > 0 ? undefined : patterns, passes };
  });
}

function patternFor(operator: string, text: string): string {
  if (operator.endsWith("~")) return text;
  if (operator.endsWith("=")) return escapeRegex(text);
  return `(?s)${text.split("<_>").map(escapeRegex).join(".*")}`;
}

function lineTest(operator: string, text: string): (line: string) => boolean {
  if (operator.endsWith("=")) return (line) => line.includes(text);
  if (operator.endsWith(">")) return patternTest(text);
  const regex = regexOf(text);
  return (line) => regex.test(line);
}

/** Loki takes each text's first occurrence, even if a later one would fit, and lets the first text start anywhere. */
function patternTest(pattern: string): (line: string) => boolean {
  if (/<[A-Za-z]\w*>|<_><_>/.test(pattern))
    throw new LabError("input", "A pattern filter takes only <_>, with text between", { fix: "Use | pattern." });
  const texts = pattern.split("<_>");
  return (line) => {
    let at = 0;
    for (const [index, text] of texts.entries()) {
      const found = line.indexOf(text, at);
      if (text === "") continue;
      if (found < 0 || (index > 0 && found === at)) return false;
      at = found + text.length;
    }
    return pattern.endsWith("<_>") === at < line.length;
  };
}

/** Whether a text holds an address in this one's range: `a`, `a-b` or `a/24`. */
function addressTest(range: string): (text: string) => boolean {
  const [start = "", end = start] = range.split(/[-/]/);
  const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const list = new BlockList();
  try {
    if (range.includes("/")) list.addSubnet(start, Number(end), familyOf(start));
    else list.addRange(start, end, familyOf(start));
  } catch {
    throw new LabError("input", `${quote(range, 60)} is no address or range`);
  }
  const candidates = familyOf(start) === "ipv6" ? /[\da-f:]{2,}/gi : /\d+(?:\.\d+){3}/g;
  return (text) => (text.match(candidates) ?? []).some((one) => isIP(one) > 0 && list.check(one, familyOf(one)));
}

export function matcherTest({ name, operator, value }: Matcher): LabelTest {
  const regex = operator.endsWith("~") ? regexOf(`^(?s:${value})$`) : undefined;
  return ({ [name]: actual = "" }) => (regex?.test(actual) ?? actual === value) !== operator.startsWith("!");
}

export function labelTest(node: Node): LabelTest {
  return chainTest(chainOf(node));
}

/** Single filters and those in parentheses, with "and", "or" or "," between each two. */
function chainOf(node: Node): (LabelTest | string)[] {
  const [left, right] = node.children.filter(({ name }) => name === "LabelFilter");
  if (!left) return [singleTest(node)];
  if (!right) return [labelTest(left)];
  const word = child(node, "Or") ?? child(node, "And");
  return [...chainOf(left), word?.name.toLowerCase() ?? ",", ...chainOf(right)];
}

/** In Loki's grammar, a comma joins the filter before it to all that follow: `a or b, c or d` is `a or (b, (c or d))`. */
function chainTest(parts: (LabelTest | string)[]): LabelTest {
  const comma = parts.indexOf(",");
  if (comma > 0) return chainTest([...parts.slice(0, comma), "and", chainTest(parts.slice(comma + 1))]);
  const at = parts.indexOf(parts.includes("or") ? "or" : "and");
  if (at < 0) return parts[0] as LabelTest;
  const [left, right] = [chainTest(parts.slice(0, at)), chainTest(parts.slice(at + 1))];
  if (parts[at] === "or") return (labels) => left(labels) || right(labels);
  // Both sides run, and may note an error.
  return (labels) => [left(labels), right(labels)].every(Boolean);
}

function singleTest(node: Node): LabelTest {
  const filter = first(node).name === "UnitFilter" ? first(first(node)) : first(node);
  if (filter.name === "Matcher") return matcherTest(matcherOf(filter));
  const [name = "", operator = ""] = filter.children.map(({ text }) => text);
  const read = READERS[filter.name];
  if (!read) {
    const isInRange = addressTest(stringOf(last(filter)));
    return ({ [name]: actual, __error__: error }) =>
      Boolean(error) || (actual !== undefined && isInRange(actual) === (operator === "="));
  }
  const limit = (filter.name === "DurationFilter" ? millisecondsOf : read)(last(filter).text.replaceAll(" ", ""));
  return (labels) => {
    if (labels[name] === undefined) return false;
    const actual = read(labels[name]);
    // As in Loki, a line whose value cannot be read stays, with an error.
    if (Number.isNaN(actual)) labels.__error__ ??= "LabelFilterErr";
    return Number.isNaN(actual) || (COMPARISONS[operator]?.(actual, limit) ?? false);
  };
}
