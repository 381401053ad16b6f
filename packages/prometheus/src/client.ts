import { type Http, isLabError, type Query, urlPath } from "@homelab/mcp-core";
import type { InstantSeries, Labels, QueryResult, RangeSeries, Span } from "@homelab/prometheus-model";
import * as z from "zod";

export interface Reading {
  labels: Labels;
  value: number;
}

export interface QueryAnswer {
  data: QueryResult;
  warnings?: string[];
  infos?: string[];
}

/** Parsed JSON takes several times its size in memory. */
const MOST_RESULT_BYTES = 12 * 1024 * 1024;
const LONGEST_GET = 4000;

const labels = z.record(z.string(), z.string());
const queryAnswer = z.object({
  // Checking each sample of a large result would cost more than fetching it.
  data: z.object({ resultType: z.enum(["vector", "matrix", "scalar", "string"]), result: z.custom(Array.isArray) }),
  warnings: z.array(z.string()).optional(),
  infos: z.array(z.string()).optional(),
}) as z.ZodType<QueryAnswer>;

const target = z.object({
  labels,
  health: z.string(),
  scrapeUrl: z.string().optional(),
  lastError: z.string().optional(),
});
const alert = z.object({ labels, annotations: labels.nullish(), state: z.string(), activeAt: z.string().optional() });
const rule = z.object({
  name: z.string(),
  type: z.string(),
  query: z.string(),
  duration: z.number().optional(),
  health: z.string().optional(),
  lastError: z.string().optional(),
  alerts: z.array(alert).nullish(),
});
const targets = z.object({ data: z.object({ activeTargets: z.array(target) }) });
const groups = z.object({ data: z.object({ groups: z.array(z.object({ name: z.string(), rules: z.array(rule) })) }) });
const names = z.object({ data: z.array(z.string()).nullish() });
const metadata = z.object({ data: z.record(z.string(), z.array(z.object({ type: z.string(), help: z.string() }))) });

export type Target = z.output<typeof target>;
export type Rule = z.output<typeof rule> & { group: string };
export type Metadata = z.output<typeof metadata>["data"];

/** Prometheus' HTTP API, as far as VictoriaMetrics shares it. */
export class Prometheus {
  constructor(readonly http: Http) {}

  instant(query: string, time?: number): Promise<QueryAnswer> {
    return this.evaluate("/api/v1/query", query, { time: time && time / 1000 });
  }

  range(query: string, { start, end, step }: Span): Promise<QueryAnswer> {
    // Without nocache, VictoriaMetrics moves the start and end to multiples of the step.
    return this.evaluate("/api/v1/query_range", query, { start: start / 1000, end: end / 1000, step, nocache: 1 });
  }

  async readings(query: string, time?: number): Promise<Reading[]> {
    const { data } = await this.instant(query, time);
    return (data.result as InstantSeries[]).map(({ metric, value }) => ({ labels: metric, value: Number(value?.[1]) }));
  }

  async series(query: string, span: Span): Promise<RangeSeries[]> {
    return (await this.range(query, span)).data.result as RangeSeries[];
  }

  /** The values that a label has had, in the series that `match` selects. */
  labelValues(label: string, match?: string): Promise<string[]> {
    return this.names(urlPath`/api/v1/label/${label}/values`, match);
  }

  /** From all time, since a query can reach back by an offset. To VictoriaMetrics a start of 0 is none. */
  everyLabelValue(label: string, match?: string): Promise<string[]> {
    return this.names(urlPath`/api/v1/label/${label}/values`, match, 1);
  }

  labelNames(match?: string): Promise<string[]> {
    return this.names("/api/v1/labels", match);
  }

  /** A store that others write to scrapes nothing itself, but its `up` series tell the same. */
  async targets(): Promise<Target[]> {
    const scraped = await this.ifSupported("/api/v1/targets", targets, { state: "active" });
    if (scraped?.data.activeTargets.length) return scraped.data.activeTargets;
    return (await this.readings("up")).map((up) => ({ labels: up.labels, health: up.value > 0 ? "up" : "down" }));
  }

  async rules(): Promise<Rule[]> {
    const answer = await this.ifSupported("/api/v1/rules", groups);
    return answer?.data.groups.flatMap(({ name, rules }) => rules.map((one) => ({ ...one, group: name }))) ?? [];
  }

  async metadata(): Promise<Metadata> {
    return (await this.ifSupported("/api/v1/metadata", metadata))?.data ?? {};
  }

  private evaluate(path: string, query: string, times: Query): Promise<QueryAnswer> {
    const parameters = { query, ...times };
    // Read-only proxies allow only GET, and any proxy limits the length of a URL.
    const request =
      query.length > LONGEST_GET ? { method: "POST" as const, form: parameters, isRead: true } : { query: parameters };
    return this.http.json(path, { ...request, schema: queryAnswer, maxBytes: MOST_RESULT_BYTES });
  }

  private async names(path: string, match?: string, from?: number): Promise<string[]> {
    // Some releases of VictoriaMetrics look back only five minutes by default.
    const start = from ?? Math.floor(Date.now() / 1000) - 7 * 86_400;
    return (await this.http.json(path, { query: { "match[]": match, start }, schema: names })).data ?? [];
  }

  /** Compatible stores lack some routes, and say so with 400 or 404. A wrong URL still fails on the query route. */
  private async ifSupported<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T | undefined> {
    try {
      return await this.http.json(path, { query, schema });
    } catch (error) {
      if (!isLabError(error) || (error.status !== 404 && error.status !== 400)) throw error;
      await this.instant("1");
      return undefined;
    }
  }
}
