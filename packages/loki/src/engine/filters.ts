import { BlockList, isIP } from "node:net";
import { LabError, quote } from "@homelab/mcp-core";
import type { Matcher } from "@homelab/prometheus-model";
import { escapeRegex, type Labels } from "../logql.js";
import { bytesOf, child, find, first, last, matcherOf, millisecondsOf, type Node, numberOf } from "./syntax.js";
import { regexOf, stringOf } from "./syntax.js";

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
  DurationFilter: millisecondsOf,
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
    const tests = [
      ...patterns.map(regexOf).map((regex) => (line: string) => regex.test(line)),
      ...ranges.map(addressTest),
    ];
    const isNegative = operator.startsWith("!");
    const passes = (line: string): boolean => tests.some((test) => test(line)) !== isNegative;
    return { isNegative, patterns: ranges.length > 0 ? undefined : patterns, passes };
  });
}

function patternFor(operator: string, text: string): string {
  if (operator.endsWith("~")) return text;
  if (operator.endsWith("=")) return escapeRegex(text);
  return `(?s)^${text.split("<_>").map(escapeRegex).join(".+")}$`;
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
  const [left, right] = node.children.filter(({ name }) => name === "LabelFilter").map(labelTest);
  if (left && right) {
    return child(node, "Or") ? (labels) => left(labels) || right(labels) : (labels) => left(labels) && right(labels);
  }
  if (left) return left;
  const filter = first(node).name === "UnitFilter" ? first(first(node)) : first(node);
  if (filter.name === "Matcher") return matcherTest(matcherOf(filter));
  const [name = "", operator = ""] = filter.children.map(({ text }) => text);
  const read = READERS[filter.name];
  if (!read) {
    const isInRange = addressTest(stringOf(last(filter)));
    return ({ [name]: actual, __error__: error }) =>
      Boolean(error) || (actual !== undefined && isInRange(actual) === (operator === "="));
  }
  const limit = read(last(filter).text.replaceAll(" ", ""));
  return (labels) => {
    if (labels[name] === undefined) return false;
    const actual = read(labels[name]);
    // As in Loki, a line whose value cannot be read stays, with an error.
    if (Number.isNaN(actual)) labels.__error__ ??= "LabelFilterErr";
    return Number.isNaN(actual) || (COMPARISONS[operator]?.(actual, limit) ?? false);
  };
}
