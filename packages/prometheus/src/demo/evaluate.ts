import { groupBy, type Point } from "@homelab/mcp-core";
import { type Expression, type Labels, labelsWithout, type Matcher } from "@homelab/prometheus-model";
import { matchesAll } from "@homelab/prometheus-model/demo";
import type { Reading } from "../client.js";
import { AGGREGATES, ARITHMETIC, COMPARISONS, OF_RANGE, OF_VALUE } from "./functions.js";
import { type Series, SERIES } from "./series.js";

type Value = number | Reading[];
type Call = Extract<Expression, { name: string }>;
type Binary = Extract<Expression, { kind: "binary" }>;

const SCRAPE_INTERVAL = 30_000;
const MOST_SAMPLES = 5_000_000;

function beyond(what: string): Error {
  return new Error(`${what} is beyond the demo, which knows simple PromQL only; a real Prometheus may well accept it`);
}

export function select(matchers: Matcher[]): Series[] {
  const isChosen = matchesAll(matchers);
  return SERIES.filter(({ labels }) => isChosen(labels));
}

/** Evaluates one query, at one time or many. */
export class Evaluator {
  private samplesRead = 0;
  private readonly selected = new Map<Matcher[], Series[]>();

  at(expression: Expression, time: number): Value {
    switch (expression.kind) {
      case "number":
        return expression.value;
      case "selector":
        return this.seriesOf(expression.matchers).flatMap(({ labels, at }) => readingOf(labels, at(time)));
      case "offset":
        return this.at(expression.args[0], time - expression.milliseconds);
      case "call":
        return this.call(expression, time);
      case "aggregate":
        return this.aggregate(expression, time);
      case "binary":
        return combine(expression, this.at(expression.args[0], time), this.at(expression.args[1], time));
      case "range":
        throw beyond("A [range] outside a function such as rate");
      default:
        throw beyond(expression.text);
    }
  }

  private seriesOf(matchers: Matcher[]): Series[] {
    const series = this.selected.get(matchers) ?? select(matchers);
    this.selected.set(matchers, series);
    return series;
  }

  private vector(expression: Expression | undefined, time: number): Reading[] {
    const value = expression && this.at(expression, time);
    if (!Array.isArray(value)) throw new Error("expected type instant vector, got scalar");
    return value;
  }

  private call({ name, args: [first, second] }: Call, time: number): Value {
    const parameter = second && Number(this.at(second, time));
    const [ofRange, ofValue] = [OF_RANGE[name], OF_VALUE[name]];
    if (ofRange) {
      const { series, seconds } = this.window(first, time, name);
      return series.flatMap(({ labels, points }) =>
        readingOf(name === "last_over_time" ? labels : unnamed(labels), ofRange(points, seconds, parameter ?? 0)),
      );
    }
    if (ofValue) {
      return this.vector(first, time).flatMap(({ labels, value }) =>
        readingOf(unnamed(labels), ofValue(value, parameter)),
      );
    }
    if (name === "time") return time / 1000;
    if (name === "vector" && first) return readingOf({}, Number(this.at(first, time)));
    if (name === "sort" || name === "sort_desc") return sorted(this.vector(first, time), name === "sort");
    throw beyond(`${name}()`);
  }

  private window(range: Expression | undefined, time: number, name: string): Window {
    if (range?.kind === "offset") return this.window(range.args[0], time - range.milliseconds, name);
    if (range?.kind === "other") throw beyond(range.text);
    const selector = range?.kind === "range" ? range.args[0] : undefined;
    if (range?.kind !== "range" || selector?.kind !== "selector") {
      throw new Error(`expected type range vector in call to function "${name}", got instant vector`);
    }
    const length = Math.ceil(range.milliseconds / SCRAPE_INTERVAL);
    const chosen = this.seriesOf(selector.matchers);
    this.samplesRead += length * Math.max(1, chosen.length);
    if (this.samplesRead > MOST_SAMPLES) throw beyond("Reading so many samples");
    const times = Array.from({ length }, (_, index) => time - (length - 1 - index) * SCRAPE_INTERVAL);
    const series = chosen.map(({ labels, at }) => ({
      labels,
      points: times.map((moment): Point => [moment, at(moment) ?? NaN]).filter(([, value]) => !Number.isNaN(value)),
    }));
    return { series: series.filter(({ points }) => points.length > 0), seconds: range.milliseconds / 1000 };
  }

  private aggregate({ name, args, grouping = { isExcluding: false, labels: [] } }: Call, time: number): Reading[] {
    const groups = [...groupBy(this.vector(args.at(-1), time), ({ labels }) => keyOf(labels, grouping)).entries()];
    if ((name === "topk" || name === "bottomk") && args[0]) {
      const most = Number(this.at(args[0], time));
      return groups.flatMap(([, members]) => sorted(members, name === "bottomk").slice(0, most));
    }
    const reduce = AGGREGATES[name];
    if (!reduce) throw beyond(name);
    return groups.map(([key, members]) => ({
      labels: labelsIn(key),
      value: reduce(members.map(({ value }) => value)),
    }));
  }
}

interface Window {
  series: { labels: Labels; points: Point[] }[];
  seconds: number;
}

function combine({ operator, grouping, isBool, isManyToOne }: Binary, left: Value, right: Value): Value {
  if (isManyToOne) throw beyond("Many-to-one matching");
  const [calculate, compare] = [ARITHMETIC[operator], COMPARISONS[operator]];
  const apply = (labels: Labels, a: number, b: number, kept: number): Reading[] => {
    if (calculate) return readingOf(unnamed(labels), calculate(a, b));
    if (!compare) throw beyond(`${operator}, used this way,`);
    return isBool
      ? readingOf(unnamed(labels), Number(compare(a, b)))
      : readingOf(labels, compare(a, b) ? kept : undefined);
  };
  if (typeof left === "number") {
    if (typeof right !== "number") return right.flatMap(({ labels, value }) => apply(labels, left, value, value));
    if (compare && !isBool) throw new Error("comparisons between scalars must use BOOL modifier");
    return apply({}, left, right, left)[0]?.value ?? NaN;
  }
  if (typeof right === "number") return left.flatMap(({ labels, value }) => apply(labels, value, right, value));

  const signature = ({ labels }: Reading): string => keyOf(labels, grouping ?? { isExcluding: true, labels: [] });
  const [lefts, rights] = [groupBy(left, signature), groupBy(right, signature)];
  if (operator === "and") return left.filter((reading) => rights.has(signature(reading)));
  if (operator === "unless") return left.filter((reading) => !rights.has(signature(reading)));
  if (operator === "or") return [...left, ...right.filter((reading) => !lefts.has(signature(reading)))];
  return [...lefts].flatMap(([key, [one, ...twins]]) => {
    const [other, ...otherTwins] = rights.get(key) ?? [];
    if (!one || !other) return [];
    if (twins.length + otherTwins.length > 0) throw new Error("multiple matches for labels: they must be unique");
    return apply(grouping ? labelsIn(key) : one.labels, one.value, other.value, one.value);
  });
}

function keyOf(labels: Labels, grouping: NonNullable<Call["grouping"]>): string {
  const pairs = Object.entries(grouping.isExcluding ? unnamed(labels) : labels);
  return JSON.stringify(pairs.filter(([name]) => grouping.labels.includes(name) !== grouping.isExcluding).sort());
}

function labelsIn(key: string): Labels {
  return Object.fromEntries(JSON.parse(key));
}

function unnamed(labels: Labels): Labels {
  return labelsWithout(labels, ["__name__"]);
}

function readingOf(labels: Labels, value: number | undefined): Reading[] {
  return value === undefined ? [] : [{ labels, value }];
}

function sorted(readings: Reading[], isAscending: boolean): Reading[] {
  return readings.toSorted((a, b) => (isAscending ? a.value - b.value : b.value - a.value));
}
