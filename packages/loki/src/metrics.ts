import { ago, type Answer, duration, type Query } from "@homelab/mcp-core";
import { isEmpty, type QueryResult, resultAnswer, type Span, spanOf } from "@homelab/prometheus-model";
import * as z from "zod";
import { bounds, type LokiClient } from "./client.js";
import { describeWindow, milliseconds, nanoseconds, type Period, windowOf } from "./window.js";

const metric = z.record(z.string(), z.string());
const sample = z.tuple([z.number(), z.string()]);
const response: z.ZodType<{ data: QueryResult }> = z.object({
  data: z.discriminatedUnion("resultType", [
    z.object({ resultType: z.literal("vector"), result: z.array(z.object({ metric, value: sample })) }),
    z.object({ resultType: z.literal("matrix"), result: z.array(z.object({ metric, values: z.array(sample) })) }),
    z.object({ resultType: z.literal("scalar"), result: sample }),
  ]),
});

/** Works out a metric query. Times are epoch milliseconds. */
export interface Evaluator {
  at(time: number): Promise<QueryResult>;
  over(span: Span): Promise<QueryResult>;
}

export function evaluatedByLoki(client: LokiClient, query: string): Evaluator {
  const ask = async (route: string, times: Query): Promise<QueryResult> =>
    (await client.get(route, response, { query, ...times })).data;
  return {
    at: (time) => ask("/query", { time: String(nanoseconds(time)) }),
    over: ({ start, end, step }) =>
      ask("/query_range", { ...bounds({ start: nanoseconds(start), end: nanoseconds(end) }), step }),
  };
}

/** A metric query's values at one moment or, with `since`, over time. */
export async function answerMetrics(
  evaluator: Evaluator,
  query: string,
  period: Period,
  chart = false,
): Promise<Answer> {
  const window = windowOf(period);
  const [start, end] = [milliseconds(window.start), milliseconds(window.end)];
  if (!period.since && !chart) {
    const data = await evaluator.at(end);
    const scope = period.until ? ago(end) : "now";
    return isEmpty(data) ? nothing(scope) : resultAnswer(data, { scope });
  }
  const span = spanOf(start, end);
  const { step } = span;
  const data = await evaluator.over(span);
  if (isEmpty(data)) return nothing(describeWindow(window));
  // Loki has no sample for a step without lines, so a series that stops must not read as a current value.
  const scope = `${describeWindow(window)}, step ${duration(step * 1000)} (steps without lines are left out)`;
  const answer = resultAnswer(data, { scope, span, chart });
  return { ...answer, plots: answer.plots?.map((plot) => ({ ...plot, title: query })) };
}

function nothing(when: string): Answer {
  return { summary: `No series ${when}: no line matches the query.`, next: ["loki_labels"] };
}
