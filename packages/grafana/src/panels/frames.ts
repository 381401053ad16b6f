import type { Point } from "@homelab/mcp-core";
import * as z from "zod";

const field = z.object({
  name: z.string().default(""),
  type: z.string().optional(),
  labels: z.record(z.string(), z.string()).nullish(),
  config: z.object({ displayNameFromDS: z.string().optional() }).nullish(),
});

export const frame = z.object({
  schema: z.object({ name: z.string().optional(), fields: z.array(field).nullish() }).optional(),
  // One array for each field. NaN and infinities arrive as null.
  data: z.object({ values: z.array(z.array(z.unknown())).nullish() }).optional(),
});

export type Frame = z.output<typeof frame>;
type Column = z.output<typeof field> & { values: unknown[] };

export interface Contents {
  series: { labels: Record<string, string>; points: Point[] }[];
  logLines: { time: number; text: string }[];
  rows: Record<string, unknown>[];
}

/** Sorts a query's frames into time series, log lines and table rows. */
export function contentsOf(frames: Frame[]): Contents {
  const parts = frames.map(readFrame);
  return {
    series: parts.flatMap(({ series = [] }) => series),
    logLines: parts.flatMap(({ logLines = [] }) => logLines),
    rows: parts.flatMap(({ rows = [] }) => rows),
  };
}

function readFrame({ schema, data }: Frame): Partial<Contents> {
  const columns = (schema?.fields ?? []).map((each, index): Column => ({
    ...each,
    values: data?.values?.[index] ?? [],
  }));
  if (!columns[0]?.values.length) return {};
  const times = columns.find(({ type }) => type === "time");
  const others = columns.filter((column) => column !== times);
  const timeAt = (row: number): number => Number(times?.values[row]);

  const lines = others.find(({ name, type }) => type === "string" && /^(?:Line|body)$/.test(name));
  if (times && lines) return { logLines: lines.values.map((text, row) => ({ time: timeAt(row), text: String(text) })) };
  if (times && others.length > 0 && others.every(({ type }) => type === "number")) {
    const series = others.map((column) => ({
      labels: labelsOf(column),
      points: column.values.map((value, row): Point => [timeAt(row), Number(value ?? NaN)]).sort(([a], [b]) => a - b),
    }));
    return { series };
  }
  const cell = ({ type, values }: Column, row: number): unknown =>
    type === "time" && values[row] != null ? new Date(Number(values[row])) : values[row];
  const rowAt = (row: number): Record<string, unknown> =>
    Object.fromEntries(columns.map((column) => [column.name, cell(column, row)]));
  return { rows: columns[0].values.map((_, row) => rowAt(row)) };
}

/** The legend that the panel's author chose, or else what tells the series apart. */
function labelsOf({ name, labels, config }: Column): Record<string, string> {
  if (config?.displayNameFromDS) return { series: config.displayNameFromDS };
  return name === "Value" || name === labels?.__name__ ? (labels ?? {}) : { series: name, ...labels };
}
