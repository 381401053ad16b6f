import { type ConnectContext, type Http, isLabError, LabError, type Query, urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import type { Labels } from "./logql.js";
import type { Settings } from "./settings.js";
import type { Window } from "./window.js";

export interface Entry {
  /** Epoch nanoseconds. */
  time: bigint;
  text: string;
  labels: Labels;
}

const labels = z.record(z.string(), z.string());
// With nothing to list, Loki leaves `data` out.
const names = z.object({ status: z.string(), data: z.array(z.string()).nullish() });
const series = z.object({ status: z.string(), data: z.array(labels).nullish() });
const streams = z.object({
  data: z.object({
    resultType: z.literal("streams"),
    result: z.array(
      z.object({ stream: labels, values: z.array(z.tuple([z.string().regex(/^\d+$/), z.string()], z.unknown())) }),
    ),
  }),
});

export class LokiClient {
  readonly http: Http;

  constructor(
    readonly settings: Settings,
    { http }: ConnectContext,
  ) {
    const tenant = settings.tenant ? { "X-Scope-OrgID": settings.tenant } : undefined;
    this.http = http({ ...settings, headers: { ...tenant, ...settings.headers } });
  }

  async labels(window: Window, selector?: string): Promise<string[]> {
    const { data } = await this.get("/labels", names, { ...bounds(window), query: selector });
    return (data ?? []).filter((label) => !label.startsWith("__"));
  }

  async labelValues(label: string, window: Window, selector?: string): Promise<string[]> {
    const { data } = await this.get(urlPath`/label/${label}/values`, names, { ...bounds(window), query: selector });
    return data ?? [];
  }

  /** The streams that match any of these selectors. */
  async series(selectors: string[], window: Window): Promise<Labels[]> {
    return (await this.get("/series", series, { ...bounds(window), "match[]": selectors })).data ?? [];
  }

  /** The newest `limit` entries, grouped by stream as Loki sends them. */
  async entries(query: string, window: Window, limit: number): Promise<Entry[]> {
    const { data } = await this.get("/query_range", streams, {
      query,
      ...bounds(window),
      limit,
      direction: "backward",
    });
    return data.result.flatMap(({ stream, values }) =>
      values.map(([time, text]) => ({ time: BigInt(time), text, labels: stream })),
    );
  }

  /** Why Loki is not ready, if it says so. Gateways often do not pass this route on. */
  async whyNotReady(): Promise<string | undefined> {
    const { status, body } = await this.http.stream("/ready", { accept: [401, 403, 404, 503] }).catch(hiddenRoute);
    let text = "";
    for await (const chunk of body) text += chunk.toString();
    return status === 503 ? text : undefined;
  }

  async get<T>(route: string, schema: z.ZodType<T>, query: Query): Promise<T> {
    try {
      return await this.http.json(`/loki/api/v1${route}`, { query, schema });
    } catch (error) {
      throw withFix(error);
    }
  }
}

/** A proxy may answer a route that it does not pass on with a page of its own. */
function hiddenRoute(error: unknown): { status: number; body: Buffer[] } {
  if (isLabError(error, "upstream")) return { status: 404, body: [] };
  throw error;
}

/** Loki reads a short integer as seconds and a long one as nanoseconds, so milliseconds would land in 1970. */
export function bounds({ start, end }: Window): Query {
  return { start: String(start), end: String(end) };
}

const FIXES: [reason: RegExp, fix: string][] = [
  [/no org id/, "Set the tenant (LOKI_TENANT)."],
  [/max entries limit|larger than max/, "Lower the page size (LOKI_PAGE_SIZE)."],
  [/time range exceeds the limit/, "Ask for a shorter time."],
  [/maximum (?:number )?of series/, "Aggregate with sum by (label), or narrow the selector."],
  [/empty-compatible/, 'Add a matcher such as job=~".+".'],
  [/parse error/, "loki_search needs no LogQL."],
];

export function pipelineError(kind: string): LabError {
  return new LabError("input", `Some lines cannot be read as the query asks (${kind})`, {
    fix: 'Leave them out with | __error__="" as the last stage.',
  });
}

function withFix(error: unknown): unknown {
  if (!isLabError(error)) return error;
  const { kind, message, status, reason = "" } = error;
  // As "not found" it would pass for a name that Loki does not know.
  if (status === 404) return new LabError("settings", message, { fix: "Give Loki's URL without /loki/api/v1." });
  // Loki's own message lists every field of the line, taken apart so that masking may not know them.
  if (reason.includes("pipeline error")) return pipelineError(/\w+Err\b/.exec(reason)?.[0] ?? "pipeline error");
  const fix = FIXES.find(([pattern]) => pattern.test(reason))?.[1];
  return fix ? new LabError(kind, message, { status, reason, fix }) : error;
}
