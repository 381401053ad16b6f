import { setImmediate } from "node:timers/promises";
import { ago, chartArgument, clip, duration, isLabError, LabError, timeArgument, toolsFor } from "@homelab/mcp-core";
import { formatFor, isEmpty, parsePromql, resultAnswer, type ResultOptions, spanOf } from "@homelab/prometheus-model";
import * as z from "zod";
import type { Prometheus, QueryAnswer } from "../client.js";
import { explainEmpty } from "./query-empty.js";
import { explainMistake, isRejection } from "./query-mistakes.js";
import { refuseLabelProbes } from "./query-probes.js";

const { readTool } = toolsFor<Prometheus>();

const MOST_POINTS = 120;
const FEWEST_POINTS = 4;
const SAMPLE_BUDGET = 60_000;

interface Evaluated extends QueryAnswer {
  options: ResultOptions;
}

export const query = readTool({
  name: "prometheus_query",
  description: "Run PromQL: values now, or with since, statistics and a trend.",
  keywords: "metrics graph history range instant usage over time victoriametrics metricsql",
  featured: true,
  input: {
    query: z.string().max(20_000).describe("PromQL"),
    since: timeArgument().optional().describe("Start of a range, such as 1h"),
    until: timeArgument().optional().describe("Default now"),
    chart: chartArgument,
  },
  async run({ query: text, until, chart, since = chart ? hourBefore(until) : undefined }, { client }) {
    const evaluating = since ? overRange(client, text, since, until) : atInstant(client, text, until);
    // It runs while the query is checked, but even its failure is told only after that.
    evaluating.catch(() => undefined);
    const expression = await setImmediate().then(() => parsePromql(text));
    await refuseLabelProbes(client, text, expression);
    const evaluated = await evaluating.catch((error: unknown) => Promise.reject(explainMistake(error, text)));
    const { data, options, warnings = [], infos = [] } = evaluated;
    const keepsOrder = expression !== undefined && "name" in expression && /^(?:sort|bottomk)/.test(expression.name);
    const answer = isEmpty(data)
      ? await explainEmpty(client, expression, { since, until })
      : resultAnswer(data, { ...options, keepsOrder, chart, format: formatFor(expression) });
    const notes = [...warnings, ...infos].slice(0, 3).map((note) => `Note: ${clip(note)}`);
    const plots = answer.plots?.map((plot) => ({ ...plot, title: plot.title ?? text }));
    return { ...answer, plots, sections: [...(answer.sections ?? []), { lines: notes }] };
  },
});

function hourBefore(until = new Date()): Date {
  return new Date(until.getTime() - 3_600_000);
}

async function atInstant(client: Prometheus, text: string, time?: Date): Promise<Evaluated> {
  return { ...(await client.instant(text, time?.getTime())), options: { scope: time && ago(time) } };
}

async function overRange(client: Prometheus, text: string, since: Date, until?: Date): Promise<Evaluated> {
  const end = Math.min(until?.getTime() ?? Infinity, Date.now());
  const length = Math.round((end - since.getTime()) / 1000) * 1000;
  if (length <= 0) throw new LabError("input", "since must be in the past, and before until");

  const width = await countSeries(client, text, end);
  const points = Math.min(MOST_POINTS, Math.floor(SAMPLE_BUDGET / width));
  if (points < FEWEST_POINTS) {
    const fix = "Narrow it with labels, or wrap it in sum by (...) or topk(10, ...).";
    throw new LabError("input", `That matches ${width} series, too many for a range`, { fix });
  }
  const span = spanOf(since.getTime(), end, points);
  const scope = `over ${duration(length)}${until ? ` until ${ago(end)}` : ""}, step ${duration(span.step * 1000)}`;
  return { ...(await client.range(text, span)), options: { scope, span } };
}

async function countSeries(client: Prometheus, text: string, time: number): Promise<number> {
  try {
    // The line break ends any comment in the query.
    return (await client.readings(`count(${text}\n)`, time))[0]?.value ?? 1;
  } catch (error) {
    // A scalar cannot be counted, and a mistake is better reported on the query as it was written.
    if (isLabError(error) && isRejection(error)) return 1;
    throw error;
  }
}
