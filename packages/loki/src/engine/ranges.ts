import { groupBy, LabError, sum } from "@homelab/mcp-core";
import { labelsWithout } from "@homelab/prometheus-model";
import { type Entry, pipelineError } from "../client.js";
import type { Labels } from "../logql.js";
import { milliseconds, nanoseconds, type Window } from "../window.js";
import { labelTest } from "./filters.js";
import { pipelineOf } from "./pipeline.js";
import { child, find, first, matcherOf, type Node, rangeOf, selectorOf, stagesOf, unsupported } from "./syntax.js";
import { bytesOf, labelMillisecondsOf, numberOf } from "./units.js";

export interface Sample {
  labels: Labels;
  value: number;
}

/** A metric's samples at one time. */
export type Vector = (time: number) => Sample[];

export interface Source {
  /** In epoch milliseconds, in order. */
  times: number[];
  /** The lines of a log query's streams, oldest first, before its stages. Those that its stages drop may be left out. */
  read(query: Node, window: Window): Promise<Entry[]>;
}

const NO_LABELS: Labels = {};

type Statistic = (values: number[]) => number;

const mean: Statistic = (values) => sum(values) / values.length;
const variance: Statistic = (values) => {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
};
export const STATISTICS: Record<string, Statistic> = {
  sum,
  avg: mean,
  count: (values) => values.length,
  // NaN loses to any number.
  min: (values) => values.reduce((a, b) => (b < a || Number.isNaN(a) ? b : a)),
  max: (values) => values.reduce((a, b) => (b > a || Number.isNaN(a) ? b : a)),
  stdvar: variance,
  stddev: (values) => Math.sqrt(variance(values)),
  first: (values) => values[0] ?? NaN,
  last: (values) => values.at(-1) ?? NaN,
};

/** Such as `rate({app="x"} | json [5m])`. `total` is a `sum` right around it. */
export async function rangeVector(node: Node, { times, read }: Source, total?: Node): Promise<Vector> {
  const name = first(node).text.toLowerCase();
  const query = child(node, "LogRangeExpr") as Node;
  const { length, offset } = rangeOf(query);
  const [run, measure] = [pipelineOf(query), measureOf(name, query)];
  const statistic = statisticOf(name, length, Number(child(node, "Number")?.text));
  const grouping = child(node, "Grouping");
  const adding = /^(?:count|bytes|sum)_|^rate$/.test(name) ? total : undefined;
  const by = grouping ?? child(adding, "Grouping");
  // A sum's labels are taken at once, or a field such as an id would make a series of every line.
  const grouped = adding && !grouping ? grouperOfAggregation(adding) : grouperOf(grouping);
  const unwrapped = unwrappedBy(query);
  const dropped = by && first(by).name === "By" && namesIn(by).includes(unwrapped) ? [] : [unwrapped];
  // Loki lets a parser's error through if the query asks about errors, and runs no parser whose fields go unused.
  const isTolerant =
    [query, by].some((part) => part?.text.includes("__error__")) ||
    ((adding || name === "absent_over_time") && !by && !readsLabels(query));

  // A range leaves out its start and takes in its end.
  const [start, end] = [(times[0] ?? 0) - offset - length, (times.at(-1) ?? 0) - offset];
  const entries = run(await read(query, { start: nanoseconds(start) + 1n, end: nanoseconds(end) + 1n }));
  const points = entries.flatMap((entry) => {
    const value = measure(entry);
    if (value === undefined) return [];
    const error = entry.labels.__error__;
    if (error && !(isTolerant && error === "JSONParserErr")) throw pipelineError(error);
    const labels = grouped(labelsWithout(entry.labels, dropped));
    return { labels, value, time: milliseconds(entry.time + 999_999n) + offset };
  });
  const series = [...groupBy(points, ({ labels }) => keyOf(labels)).values()];
  const vector: Vector = (now) =>
    series.flatMap((own) => {
      const values = own.filter(({ time }) => time > now - length && time <= now).map(({ value }) => value);
      return values.length > 0 ? { labels: own[0]?.labels ?? {}, value: statistic(values) } : [];
    });
  if (name !== "absent_over_time") return vector;
  const matchers = groupBy(find(selectorOf(query), "Matcher").map(matcherOf), (matcher) => matcher.name);
  const exact = [...matchers.values()].flatMap(([only, other]) => (only?.operator === "=" && !other ? only : []));
  const labels = Object.fromEntries(exact.map((matcher) => [matcher.name, matcher.value]));
  return (now) => (vector(now).length > 0 ? [] : [{ labels, value: 1 }]);
}

export function namesIn(node: Node | undefined): string[] {
  return find(node, "Identifier", "LabelName").map(({ text }) => text);
}

function unwrappedBy(query: Node): string {
  return namesIn(find(query, "UnwrapExpr")[0])[0] ?? "";
}

function readsLabels(query: Node): boolean {
  return unwrappedBy(query) !== "" || stagesOf(query).some(({ name }) => /^LabelFilter$|FormatExpr$/.test(name));
}

function statisticOf(name: string, length: number, quantile: number): Statistic {
  if (name === "rate" || name === "bytes_rate") return (values) => (sum(values) * 1000) / length;
  if (name === "bytes_over_time" || name === "absent_over_time") return sum;
  if (name === "quantile_over_time") {
    if (!(quantile >= 0 && quantile <= 1))
      throw new LabError("input", "quantile_over_time first takes a number from 0 to 1, such as 0.95");
    return (values) => {
      const sorted = values.toSorted((a, b) => a - b);
      const rank = quantile * (sorted.length - 1);
      const [below = NaN, above = below] = sorted.slice(Math.floor(rank));
      return below + (above - below) * (rank % 1);
    };
  }
  const statistic = STATISTICS[name.replace("_over_time", "")];
  if (!statistic) throw unsupported(name, "Subtract first_over_time from last_over_time.");
  return statistic;
}

/** What one line adds: a label's value, its size, or one. */
function measureOf(name: string, query: Node): (entry: Entry) => number | undefined {
  const [unwrap] = find(query, "UnwrapExpr");
  const isOfLines = /^(?:count|bytes)_/.test(name);
  if (unwrap ? isOfLines : !isOfLines && !/^(?:rate$|absent)/.test(name))
    throw new LabError("input", `${name} ${unwrap ? "takes no" : "needs"} | unwrap label`);
  if (!unwrap) return ({ text }) => (name.startsWith("bytes") ? Buffer.byteLength(text) : 1);

  const label = unwrappedBy(query);
  const conversion = find(unwrap, "ConvOp")[0]?.text;
  const tests = find(unwrap, "LabelFilter").map(labelTest);
  const convert = (text: string): number => {
    if (!conversion) return numberOf(text);
    return conversion === "bytes" ? bytesOf(text) : labelMillisecondsOf(text) / 1000;
  };
  return ({ labels }) => {
    if (!labels[label]) return undefined;
    const value = convert(labels[label]);
    if (Number.isNaN(value)) labels.__error__ = "SampleExtractionErr";
    return tests.every((test) => test(labels)) ? value : undefined;
  };
}

/** Each step of a range asks about the same sets of labels again. */
function remembering<T>(derive: (labels: Labels) => T): (labels: Labels) => T {
  const known = new WeakMap<Labels, T>();
  return (labels) => {
    if (!known.has(labels)) known.set(labels, derive(labels));
    return known.get(labels) as T;
  };
}

/** Gives the labels that a `by`, `without`, `on` or `ignoring` clause leaves, and all if there is none. */
export function grouperOf(clause: Node | undefined): (labels: Labels) => Labels {
  if (!clause) return (labels) => labels;
  const names = namesIn(clause);
  const keeps = ["By", "On"].includes(first(clause).name);
  return remembering((labels) =>
    Object.fromEntries(Object.entries(labels).filter(([name]) => names.includes(name) === keeps)),
  );
}

/** Gives the labels that an aggregation such as `sum` leaves: none, unless it has a `by` or `without`. */
export function grouperOfAggregation(aggregation: Node): (labels: Labels) => Labels {
  const grouping = child(aggregation, "Grouping");
  return grouping ? grouperOf(grouping) : () => NO_LABELS;
}

/** The same for equal sets of labels. An empty label is none. */
export const keyOf = remembering((labels) => {
  const names = Object.keys(labels).filter((name) => labels[name]);
  return JSON.stringify(labels, names.sort());
});
