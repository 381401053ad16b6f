import type { StoredSource } from "./state.js";

export interface SentQuery {
  refId: string;
  datasource: { uid: string };
  intervalMs: number;
  expr?: string;
  instant?: boolean;
  legendFormat?: string;
}

type Labels = Record<string, string>;
type Sample = [seconds: number, value: string];
interface Reply {
  errorType?: string;
  error?: string;
  data?: { result: { metric?: Labels; stream?: Labels; value?: Sample; values?: Sample[] }[] };
}

/** Runs a query as Grafana's Prometheus and Loki plugins do, and turns the result into column frames. */
export async function runQuery(
  { backend, type }: StoredSource,
  { refId, expr = "", instant, intervalMs, legendFormat }: SentQuery,
  range: { from: number; to: number },
): Promise<{ status: number; error?: string; frames?: object[] }> {
  if (typeof backend !== "function") return { status: 502, error: backend ?? "Plugin unavailable" };
  const [start, end] = [new Date(range.from).toISOString(), new Date(range.to).toISOString()];
  const parameters = new URLSearchParams({ query: expr, start, end, time: end, step: String(intervalMs / 1000) });
  const response = await backend(
    `${type === "loki" ? "/loki" : ""}/api/v1/${instant ? "query" : "query_range"}?${parameters}`,
  );
  if (!response.ok && type === "loki") return { status: 400, error: await response.text() };
  const { errorType, error, data } = (await response.json()) as Reply;
  if (!data) return { status: 400, error: `${errorType}: ${error}` };

  const frames = data.result.map(({ metric = {}, stream, value, values = value ? [value] : [] }) =>
    stream ? logFrame(stream, values) : seriesFrame(metric, values, legendFormat),
  );
  // No data is one frame without fields.
  return {
    status: 200,
    frames: frames.length > 0 ? frames : [{ schema: { refId, fields: [] }, data: { values: [] } }],
  };
}

function seriesFrame(labels: Labels, samples: Sample[], legend = "__auto"): object {
  const displayNameFromDS =
    legend === "__auto" ? undefined : legend.replace(/\{\{\s*(\w+)\s*\}\}/g, (_, name: string) => labels[name] ?? "");
  const fields = [
    { name: "Time", type: "time" },
    { name: labels.__name__ ?? "Value", type: "number", labels, config: { displayNameFromDS } },
  ];
  return {
    schema: { fields },
    data: { values: [samples.map(([time]) => time * 1000), samples.map(([, value]) => Number(value))] },
  };
}

function logFrame(labels: Labels, entries: Sample[]): object {
  const fields = [
    { name: "labels", type: "other" },
    { name: "Time", type: "time" },
    { name: "Line", type: "string" },
    { name: "tsNs", type: "string" },
  ];
  const times = entries.map(([time]) => time);
  const values = [
    entries.map(() => labels),
    times.map((time) => Math.floor(time / 1e6)),
    entries.map(([, line]) => line),
    times,
  ];
  return { schema: { fields }, data: { values } };
}
