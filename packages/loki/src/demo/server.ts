import { groupBy } from "@homelab/mcp-core";
import { type Context, Hono } from "hono";
import type { Labels } from "../logql.js";
import { HOUR, milliseconds, nanoseconds, type Window } from "../window.js";
import { type Parsed, parseLogql } from "./logql.js";

export interface Stream {
  labels: Labels;
  /** Epoch nanoseconds and a line, oldest first. */
  lines: [time: bigint, text: string][];
}

export interface LokiState {
  streams: Stream[];
  /** If set, requests must name a tenant, and any other one has no logs. */
  tenant?: string;
  notReady?: string;
}

const MOST_ENTRIES = 5000;
const LONGEST_QUERY = nanoseconds(721 * HOUR);

/** Loki's HTTP API, with its plain-text errors, its reading of times and its limits. */
export function lokiStandIn(state: LokiState): Hono {
  const streamsFor = (c: Context, selectors: string[] = []): Stream[] => {
    const parsed = selectors.map(parseLogql);
    if (state.tenant && c.req.header("x-scope-orgid") !== state.tenant) return [];
    return state.streams.filter(({ labels }) => parsed.length === 0 || parsed.some((query) => query.selects(labels)));
  };
  const indexed = (c: Context, parameter: string): Labels[] => {
    const window = windowIn(c, 6 * HOUR);
    // The index knows only when a chunk starts and ends.
    const overlaps = ({ lines }: Stream): boolean =>
      lines.some(([time]) => time >= window.start) && lines.some(([time]) => time < window.end);
    return streamsFor(c, c.req.queries(parameter))
      .filter(overlaps)
      .map(({ labels }) => labels);
  };

  const api = new Hono()
    .use(async (c, next) => (state.tenant && !c.req.header("x-scope-orgid") ? c.text("no org id\n", 401) : next()))
    .get("/labels", (c) => c.json(listing(indexed(c, "query").flatMap(Object.keys))))
    .get("/label/:name/values", (c) =>
      c.json(listing(indexed(c, "query").flatMap((labels) => labels[c.req.param("name")] ?? []))),
    )
    .get("/series", (c) => c.json({ status: "success", data: indexed(c, "match[]") }))
    .get("/query_range", (c) => {
      const text = c.req.query("query") ?? "";
      const [query, streams, window] = [parseLogql(text), streamsFor(c, [text]), windowIn(c, HOUR)];
      if (!query.metric)
        return c.json(success("streams", newest(streams, query, window, Number(c.req.query("limit") ?? 100))));
      const step = Number.parseFloat(c.req.query("step") ?? "14") * 1000;
      const [start, end] = [milliseconds(window.start), milliseconds(window.end)];
      const times = Array.from({ length: Math.floor((end - start) / step) + 1 }, (_, index) => start + index * step);
      return c.json(success("matrix", measure(streams, query, times)));
    })
    .get("/query", (c) => {
      const text = c.req.query("query") ?? "";
      const query = parseLogql(text);
      if (!query.metric) throw new Error("log queries are not supported as an instant query type");
      const time = milliseconds(timeIn(c.req.query("time")) ?? nanoseconds(Date.now()));
      const series = measure(streamsFor(c, [text]), query, [time]);
      return c.json(
        success(
          "vector",
          series.map(({ metric, values }) => ({ metric, value: values[0] })),
        ),
      );
    });
  return new Hono()
    .get("/ready", (c) => (state.notReady ? c.text(`${state.notReady}\n`, 503) : c.text("ready\n")))
    .route("/loki/api/v1", api)
    .notFound((c) => c.text("404 page not found\n", 404))
    .onError((error, c) => c.text(error.message, 400));
}

function success(resultType: string, result: unknown[]): object {
  return { status: "success", data: { resultType, result, stats: {} } };
}

function listing(names: string[]): object {
  return { status: "success", data: names.length > 0 ? [...new Set(names)].sort() : undefined };
}

function timeIn(text: string | undefined): bigint | undefined {
  if (!text) return undefined;
  if (!/^\d+$/.test(text)) return nanoseconds(Date.parse(text));
  return text.length <= 10 ? BigInt(text) * 1_000_000_000n : BigInt(text);
}

function windowIn(c: Context, defaultLength: number): Window {
  const end = timeIn(c.req.query("end")) ?? nanoseconds(Date.now());
  const start = timeIn(c.req.query("start")) ?? end - nanoseconds(defaultLength);
  if (end < start) throw new Error("end timestamp must not be before or equal to start time");
  if (end - start > LONGEST_QUERY) throw new Error("the query time range exceeds the limit (limit: 30d1h)");
  return { start, end };
}

function newest(streams: Stream[], query: Parsed, { start, end }: Window, limit: number): object[] {
  if (limit > MOST_ENTRIES) {
    throw new Error(
      `max entries limit per query exceeded, limit > max_entries_limit_per_query (${limit} > ${MOST_ENTRIES})`,
    );
  }
  const entries = streams
    .flatMap(({ labels, lines }) =>
      lines
        .filter(([time, text]) => time >= start && time < end && query.passes(text))
        .map(([time, text]) => ({ labels, time, text })),
    )
    .reverse()
    .sort((a, b) => Number(b.time - a.time))
    .slice(0, limit);
  return [...groupBy(entries, ({ labels }) => labels)].map(([stream, own]) => ({
    stream,
    values: own.map(({ time, text }) => [String(time), text]),
  }));
}

function measure(streams: Stream[], query: Parsed, times: number[]): { metric: Labels; values: [number, string][] }[] {
  const { range = 0, isRate, sumBy } = query.metric ?? {};
  const keyOf = ({ labels }: Stream): string => JSON.stringify(labels, sumBy);
  const series = [...groupBy(streams, keyOf)].map(([key, members]) => {
    const seen = members.flatMap(({ lines }) =>
      lines.filter(([, text]) => query.passes(text)).map(([time]) => milliseconds(time)),
    );
    // A step with no lines has no sample, rather than a zero.
    const values = times.flatMap((time): [number, string][] => {
      const amount = seen.filter((at) => at > time - range && at <= time).length;
      return amount > 0 ? [[time / 1000, String(isRate ? (amount * 1000) / range : amount)]] : [];
    });
    return { metric: JSON.parse(key) as Labels, values };
  });
  return series.filter(({ values }) => values.length > 0);
}
