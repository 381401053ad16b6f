import { groupBy } from "@homelab/mcp-core";
import { type Context, Hono } from "hono";
import type { Entry } from "../client.js";
import { evaluate } from "../engine/evaluate.js";
import { matcherTest } from "../engine/filters.js";
import { pipelineOf } from "../engine/pipeline.js";
import { keyOf } from "../engine/ranges.js";
import { find, matcherOf, type Node, parseLogql, selectorOf } from "../engine/syntax.js";
import type { Labels } from "../logql.js";
import { HOUR, milliseconds, nanoseconds, type Window } from "../window.js";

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
  const streamsFor = (c: Context, queries: Node[]): Stream[] => {
    const tests = queries.map(streamTest);
    if (state.tenant && c.req.header("x-scope-orgid") !== state.tenant) return [];
    return state.streams.filter(({ labels }) => tests.length === 0 || tests.some((selects) => selects(labels)));
  };
  const entriesFor = (c: Context, query: Node, { start, end }: Window): Entry[] =>
    streamsFor(c, [query])
      .flatMap(({ labels, lines }) =>
        lines.filter(([time]) => time >= start && time < end).map(([time, text]) => ({ labels, time, text })),
      )
      .sort((a, b) => Number(a.time - b.time));
  const measure = (c: Context, query: Node, times: number[]): ReturnType<typeof evaluate> =>
    evaluate(query, { times, read: async (range, window) => entriesFor(c, range, window) });
  const indexed = (c: Context, parameter: string): Labels[] => {
    const window = windowIn(c, 6 * HOUR);
    // The index knows only when a chunk starts and ends.
    const overlaps = ({ lines }: Stream): boolean =>
      lines.some(([time]) => time >= window.start) && lines.some(([time]) => time < window.end);
    return streamsFor(c, (c.req.queries(parameter) ?? []).map(parseLogql))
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
    .get("/query_range", async (c) => {
      const [query, window] = [parseLogql(c.req.query("query") ?? ""), windowIn(c, HOUR)];
      if (query.name === "LogExpr") {
        const entries = pipelineOf(query)(entriesFor(c, query, window));
        return c.json(success("streams", newest(entries, Number(c.req.query("limit") ?? 100))));
      }
      const step = Number.parseFloat(c.req.query("step") ?? "14") * 1000;
      const [start, end] = [milliseconds(window.start), milliseconds(window.end)];
      const times = Array.from({ length: Math.floor((end - start) / step) + 1 }, (_, index) => start + index * step);
      return c.json(success("matrix", await measure(c, query, times)));
    })
    .get("/query", async (c) => {
      const query = parseLogql(c.req.query("query") ?? "");
      if (query.name === "LogExpr") throw new Error("log queries are not supported as an instant query type");
      const time = milliseconds(timeIn(c.req.query("time")) ?? nanoseconds(Date.now()));
      const series = (await measure(c, query, [time])).map(({ metric, values }) => ({ metric, value: values[0] }));
      return c.json(success("vector", series));
    });
  return new Hono()
    .get("/ready", (c) => (state.notReady ? c.text(`${state.notReady}\n`, 503) : c.text("ready\n")))
    .route("/loki/api/v1", api)
    .notFound((c) => c.text("404 page not found\n", 404))
    .onError((error, c) => c.text(inLokisWords(error), 400));
}

function inLokisWords({ message }: Error): string {
  const kind = /\((\w+Err)\)$/.exec(message)?.[1];
  return kind ? `pipeline error: '${kind}' for series: '{__error__="${kind}"}'` : message;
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

function streamTest(query: Node): (labels: Labels) => boolean {
  const tests = find(selectorOf(query), "Matcher").map(matcherOf).map(matcherTest);
  if (tests.every((test) => test({}))) {
    throw new Error(
      "parse error : queries require at least one regexp or equality matcher that does not have an empty-compatible value",
    );
  }
  return (labels) => tests.every((test) => test(labels));
}

function newest(entries: Entry[], limit: number): object[] {
  if (limit > MOST_ENTRIES) {
    throw new Error(
      `max entries limit per query exceeded, limit > max_entries_limit_per_query (${limit} > ${MOST_ENTRIES})`,
    );
  }
  return [...groupBy(entries.slice(-limit).reverse(), ({ labels }) => keyOf(labels)).values()].map((own) => ({
    stream: own[0]?.labels,
    values: own.map(({ time, text }) => [String(time), text]),
  }));
}
