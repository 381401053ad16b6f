import {
  ago,
  type Answer,
  count,
  describeSeries,
  groupBy,
  number,
  type Plot,
  type Point,
  quote,
  type Row,
  some,
  sum,
} from "@homelab/mcp-core";
import { commonLabels, formatLabels, type Labels, labelsWithout, shownLabel } from "./labels.js";
import { type Format, formatForName } from "./units.js";

/** Epoch seconds, and the value as text. */
type Sample = [number, string];

export interface InstantSeries {
  metric: Labels;
  /** A native histogram has `histogram` in its place. */
  value?: Sample;
}

export interface RangeSeries {
  metric: Labels;
  values?: Sample[];
}

/** The `data` of an answer from Prometheus' query API, which Loki and others share. */
export type QueryResult =
  | { resultType: "vector"; result: InstantSeries[] }
  | { resultType: "matrix"; result: RangeSeries[] }
  | { resultType: "scalar" | "string"; result: Sample };

export interface ResultOptions {
  /** For series that have lost their metric's name. Default: plain numbers. */
  format?: Format;
  /** Follows the count of series: "over 1h, step 30s". */
  scope?: string;
  /** The query has sorted the series itself. Otherwise the highest come first. */
  keepsOrder?: boolean;
  /** What was asked for. A series that covers less of it is said to have begun late or ended. */
  span?: Span;
  /** Adds plots of the series. */
  chart?: boolean;
}

interface Ranked {
  labels: Labels;
  rank: number;
  points(): Point[];
  cells(format: Format): Row;
}

const SERIES_SHOWN = 20;
const EXAMPLES_SHOWN = 5;
const MOST_METRICS = 20;
const SERIES_KEPT = 1000;
const MOST_COLUMNS = 6;
const STEPS = [5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400];

/** A round step, in seconds, that cuts a span into at most so many points. */
export function stepFor(milliseconds: number, points = 120): number {
  const least = milliseconds / 1000 / points;
  return STEPS.find((step) => step >= least) ?? Math.ceil(least / 86_400) * 86_400;
}

/** Epoch milliseconds, and a step in seconds. */
export interface Span {
  start: number;
  end: number;
  step: number;
}

/** Counted back from the end, so that the last point is the newest. */
export function spanOf(since: number, end: number, points = 120): Span {
  const length = Math.round((end - since) / 1000) * 1000;
  const step = stepFor(length, points);
  return { start: end - Math.max(1, Math.floor(length / 1000 / step)) * step * 1000, end, step };
}

export function pointsOf({ values = [] }: RangeSeries): Point[] {
  return values.map(([time, value]) => [time * 1000, valueOf(value)]);
}

export function isEmpty({ result }: QueryResult): boolean {
  return result.length === 0;
}

/** Shared labels once, then a row for each series: its value, or its statistics and trend. */
export function resultAnswer(data: QueryResult, options: ResultOptions = {}): Answer {
  const { format = number, scope, keepsOrder } = options;
  if (data.resultType !== "vector" && data.resultType !== "matrix") {
    const [, value] = data.result;
    return { summary: data.resultType === "scalar" ? `Value: ${format(valueOf(value))}` : quote(value) };
  }
  const series =
    data.resultType === "vector" ? data.result.map(rankInstant) : data.result.map((one) => rankRange(one, options));
  if (!keepsOrder) series.sort((a, b) => b.rank - a.rank || 0);
  const common = commonLabels(series.map(({ labels }) => labels));
  const rowsOf = (part: Ranked[]): Row[] => tableOf(part, common, format);

  // Unlike metrics cannot be compared, so a few examples and their counts say more than a ranking.
  const isMixed = new Set(series.map(({ labels }) => labels.__name__)).size > MOST_METRICS;
  const most = isMixed ? EXAMPLES_SHOWN : SERIES_SHOWN;
  const rest = series.slice(most, SERIES_KEPT);
  const isCut = rest.length > 0;
  // On its own, an address gets its host's name.
  const place = common.instance && `on ${shownLabel("instance", common.instance)}`;
  const heading = [count(series.length, "series", "series"), place, scope].filter(Boolean).join(" ");
  const shown = isCut ? `, ${keepsOrder ? "first" : "highest"} ${most} shown` : "";
  const shared = formatLabels(labelsWithout(common, ["instance"]));
  return {
    summary: `${heading}${shown}${shared ? `: ${shared}` : "."}`,
    sections: [{ rows: rowsOf(series.slice(0, most)) }, { lines: isCut ? [describeRest(series, format)] : [] }],
    more: isCut ? { what: `the next ${rest.length} series`, sections: () => [{ rows: rowsOf(rest) }] } : undefined,
    plots: options.chart ? plotsOf(series, common, format) : undefined,
  };
}

/** Each metric has its own plot, since it has its own unit. */
function plotsOf(series: Ranked[], common: Labels, format: Format): Plot[] {
  return [...groupBy(series, ({ labels }) => labels.__name__)].map(([name, members]) => ({
    title: common.__name__ ? undefined : name,
    format: name ? formatForName(name) : format,
    series: members.map(({ labels, points }) => ({
      label: legendOf(labelsWithout(labels, ["__name__", ...Object.keys(common)])),
      points: points(),
    })),
  }));
}

/** On its own, an address gets its host's name. */
function legendOf({ instance = "", ...others }: Labels): string {
  return `${shownLabel("instance", instance)} ${formatLabels(others)}`.trim();
}

function valueOf(text: string): number {
  return Number(text.replace("Inf", "Infinity"));
}

function rankOf(value: number): number {
  return Number.isNaN(value) ? -Infinity : value;
}

function rankInstant({ metric, value }: InstantSeries): Ranked {
  const amount = value ? valueOf(value[1]) : NaN;
  const cells = (format: Format): Row => ({ value: value ? format(amount) : "a histogram: use histogram_quantile" });
  return { labels: metric, rank: rankOf(amount), points: () => [], cells };
}

function rankRange(series: RangeSeries, { span }: ResultOptions): Ranked {
  const slack = Math.max(2000 * (span?.step ?? 0), 60_000);
  const known = (series.values ?? []).map(([, value]) => valueOf(value)).filter(Number.isFinite);
  const cells = (format: Format): Row => {
    const points = pointsOf(series);
    const [first, last] = [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? Infinity];
    return {
      ...describeSeries(points, format),
      began: span && first > span.start + slack ? ago(first) : undefined,
      ended: span && last < span.end - slack ? ago(last) : undefined,
    };
  };
  const rank = rankOf(sum(known) / known.length);
  return { labels: series.metric, rank, points: () => pointsOf(series), cells };
}

function formatOf({ labels }: Ranked, format: Format): Format {
  return labels.__name__ ? formatForName(labels.__name__) : format;
}

function tableOf(series: Ranked[], common: Labels, format: Format): Row[] {
  const names = [...new Set(series.flatMap(({ labels }) => Object.keys(labels)))].filter((name) => !(name in common));
  return series.map((one) => {
    const cells = one.cells(formatOf(one, format));
    const own = names.flatMap((name): [string, string][] => (one.labels[name] ? [[name, one.labels[name]]] : []));
    // Unlike metrics would make a wide table of mostly empty cells.
    if (names.length > MOST_COLUMNS) return { series: formatLabels(Object.fromEntries(own)), ...cells };
    const columns = names.map((name) => [columnOf(name), shownLabel(name, one.labels[name] ?? "")]);
    return { ...Object.fromEntries(columns), ...cells };
  });
}

function columnOf(label: string): string {
  if (label === "__name__") return "metric";
  return /^(?:metric|value|last|min|avg|max|trend|began|ended)$/.test(label) ? `${label} (label)` : label;
}

/** The order hides the low end, which may be the telling one, as with `up`. */
function describeRest(series: Ranked[], format: Format): string {
  const byMetric = [...groupBy(series, ({ labels }) => labels.__name__)].sort((a, b) => b[1].length - a[1].length);
  if (byMetric.length > 1) {
    const largest = byMetric.map(([name = "unnamed", members]) => `${name} ${members.length}`);
    return `Series by metric: ${some(largest, 5)}.`;
  }
  const lowest = series.reduce((a, b) => (b.rank < a.rank && Number.isFinite(b.rank) ? b : a));
  const ties = series.filter(({ rank }) => rank === lowest.rank).length;
  return `Lowest: ${formatOf(lowest, format)(lowest.rank)}, in ${count(ties, "series", "series")}.`;
}
