import { ago, type Answer, duration, type Query } from "@homelab/mcp-core";
import { isEmpty, type QueryResult, resultAnswer, type Span, spanOf } from "@homelab/prometheus-model";
import * as z from "zod";
import { bounds, type LokiClient } from "./client.js";
import { find, type Node, rangeOf } from "./engine/syntax.js";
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
  query: Node,
  { chart, ...period }: Period & { chart?: boolean },
): Promise<Answer> {
  const window = windowOf(period);
  const [start, end] = [milliseconds(window.start), milliseconds(window.end)];
  if (!period.since && !chart) {
    const data = await evaluator.at(end);
    const scope = period.until ? ago(end) : "now";
    const keepsOrder = /^(?:sort|bottomk)/i.test(query.text);
    return isEmpty(data) ? nothing(query, scope) : resultAnswer(data, { scope, keepsOrder });
  }
  const span = spanOf(start, end);
  const { step } = span;
  const data = await evaluator.over(span);
  const every = duration(step * 1000);
  const shortest = Math.min(...find(query, "LogRangeExpr").map((range) => rangeOf(range).length));
  const notes =
    shortest < step * 1000
      ? [
          {
            lines: [
              `Only ${duration(shortest)} of every ${every} was looked at. To cover all of it, write [${every}].`,
            ],
          },
        ]
      : [];
  if (isEmpty(data)) return { ...nothing(query, describeWindow(window)), sections: notes };
  // Loki has no sample for a step without lines, so a series that stops must not read as a current value.
  const scope = `${describeWindow(window)}, step ${every} (steps without lines are left out)`;
  const answer = resultAnswer(data, { scope, span, chart });
  const plots = answer.plots?.map((plot) => ({ ...plot, title: query.text }));
  return { ...answer, sections: [...(answer.sections ?? []), ...notes], plots };
}

function nothing(query: Node, when: string): Answer {
  if (find(query, "AbsentOverTime").length > 0 && find(query, "BinOpExpr").length === 0)
    return { summary: `No series ${when}: lines are not absent.` };
  const other = find(query, "BinOpExpr").length > 0 ? ", or its operators leave no series" : "";
  return { summary: `No series ${when}: no line matches the query${other}.`, next: ["loki_labels"] };
}
