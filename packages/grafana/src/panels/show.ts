import {
  ago,
  type Answer,
  clip,
  count,
  hideSecrets,
  mapValues,
  number,
  quote,
  readLogs,
  type Row,
} from "@homelab/mcp-core";
import { type Labels, resultAnswer, spanOf } from "@homelab/prometheus-model";
import { textOf } from "../dashboards/model.js";
import { type Contents, contentsOf } from "./frames.js";
import type { Range } from "./range.js";
import type { QueryResult } from "./run.js";
import { isOnlyInSecret } from "./typed.js";
import { formatIn } from "./units.js";

export interface View {
  unit?: string;
  range: Range;
  /** The caller's values that are on no menu. */
  typed: string[];
  chart?: boolean;
}

const MOST_ROWS = 30;

/** One query of a panel: its text, and what it gave. */
export async function showResult(
  result: QueryResult,
  view: View,
): Promise<Pick<Answer, "sections" | "more" | "plots">> {
  const { query, sourceName } = result;
  const { summary, sections = [], more, plots } = await describe(result, view);
  const heading = `${query.refId}, ${sourceName}: ${clip(textOf(query) ?? "built in the query editor", 300)}`;
  return {
    sections: [{ lines: [heading, summary] }, ...sections],
    more,
    plots: plots?.map((plot) => ({ ...plot, title: heading })),
  };
}

async function describe({ error, frames }: QueryResult, view: View): Promise<Answer> {
  if (error) return { summary: `Failed: ${quote(error, 300)}` };
  const { series, logLines, rows } = contentsOf(frames);
  if (series.length > 0) return showSeries(series, view);
  const lines = logLines.filter(({ text }) => !view.typed.some((pattern) => isOnlyInSecret(pattern, text)));
  if (lines.length > 0) return showLogs(lines);
  if (rows.length === 0) return { summary: "No data." };
  const shown = hideSecrets(rows.slice(0, MOST_ROWS).map(toRow));
  const cut = rows.length > MOST_ROWS ? `, the first ${MOST_ROWS} shown` : "";
  return { summary: `${count(rows.length, "row")}${cut}.`, sections: [{ rows: shown }] };
}

function showSeries(series: Contents["series"], { unit, range: { from, to }, chart }: View): Answer {
  const result = series.map(({ labels, points }) => ({
    metric: unit ? withoutMetricName(labels) : labels,
    values: points.map(([time, value]): [number, string] => [time / 1000, String(value)]),
  }));
  const format = formatIn(unit);
  const span = spanOf(from, to);
  const isInstant = series.every(({ points }) => points.length === 1 && (points[0]?.[0] ?? 0) >= to - span.step * 1000);
  if (isInstant) {
    const instants = result.map(({ metric, values }) => ({ metric, value: values[0] }));
    return resultAnswer({ resultType: "vector", result: instants }, { format });
  }
  return resultAnswer({ resultType: "matrix", result }, { format, span, chart });
}

/** A metric's name would decide the unit, and the panel's own comes first. */
function withoutMetricName({ __name__: name, ...labels }: Labels): Labels {
  return name ? { series: name, ...labels } : labels;
}

async function showLogs(lines: Contents["logLines"]): Promise<Answer> {
  const oldestFirst = lines.toReversed().sort((a, b) => a.time - b.time);
  const source = {
    label: "",
    async *read() {
      yield oldestFirst;
    },
  };
  // The data source caps a panel's lines without saying so.
  const summary = `${count(lines.length, "line")} in the panel, back to ${ago(oldestFirst[0]?.time ?? NaN)}.`;
  return { ...(await readLogs("", [source], {})), summary };
}

function toRow(row: Record<string, unknown>): Row {
  return mapValues(row, (value) => toCell(value));
}

function toCell(value: unknown): string | undefined {
  if (value == null) return undefined;
  if (value instanceof Date) return ago(value);
  if (typeof value === "number") return number(value);
  return clip(typeof value === "string" ? value : JSON.stringify(value), 120);
}
