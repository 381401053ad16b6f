import { type Answer, type LogQuery, LabError, mapValues, quote } from "@homelab/mcp-core";
import type { Entry, LokiClient } from "../client.js";
import { evaluate } from "../engine/evaluate.js";
import { PARSERS, pipelineOf } from "../engine/pipeline.js";
import { find, type Node, parseLogql, rangeOf, selectorOf, stagesOf } from "../engine/syntax.js";
import { answerLogs } from "../logs/answer.js";
import { maskOwnSecrets, type MaskSecretsOf } from "../logs/own-secrets.js";
import { MOST_SCANNED, readBackwards } from "../logs/pages.js";
import { answerMetrics, type Evaluator, evaluatedByLoki } from "../metrics.js";
import { nanoseconds, type Period, type Window, windowOf } from "../window.js";
import { isHarmless } from "./harmless.js";
import { narrowingOf, shown } from "./masked.js";
import { checkSelectors } from "./selectors.js";

export interface QueryOptions extends Period, Pick<LogQuery, "lines"> {
  chart?: boolean;
  maskSecretsOf?: MaskSecretsOf;
}

/** Runs a caller's LogQL as if the logs had been masked before Loki got them. */
export async function runLogql(client: LokiClient, text: string, options: QueryOptions): Promise<Answer> {
  const query = parseLogql(text);
  const window = windowOf(options);
  if (query.name === "LogExpr" && options.chart)
    throw new LabError("input", "Only a metric query has a chart", { fix: "Wrap it in count_over_time(... [5m])." });
  const reach = reachOf(query, window);
  await checkSelectors(client, query, reach);
  if (isHarmless(query)) return answerMetrics(evaluatedByLoki(client, text), query, options);
  const selectors = find(query, "Selector").map((selector) => selector.text);
  await maskOwnSecrets(client, selectors, reach, options.maskSecretsOf);
  if (query.name === "LogExpr") return answerLogQuery(client, query, window, options.lines);
  return answerMetrics(evaluatedHere(client, query), query, options);
}

/** Takes in what ranges and offsets add to a window. */
function reachOf(query: Node, { start, end }: Window): Window {
  const shifts = find(query, "LogRangeExpr")
    .map(rangeOf)
    .flatMap(({ length, offset }) => [length + offset, offset]);
  return { start: start - nanoseconds(Math.max(0, ...shifts)), end: end - nanoseconds(Math.min(0, ...shifts)) };
}

async function answerLogQuery(client: LokiClient, query: Node, window: Window, lines?: number): Promise<Answer> {
  const request = { subject: "Logs", window, lines };
  if (stagesOf(query).length === 0) return answerLogs(client, { ...request, queries: [selectorOf(query).text] });
  const run = pipelineOf(query);
  const { query: narrowed, keep } = narrowingOf(query);
  let example: Entry | undefined;
  let hasText = false;
  const refine = (entries: Entry[]): Entry[] => {
    const refined = run(entries);
    example ??= entries.at(-1);
    hasText ||= refined.some(({ text }) => text.trim() !== "");
    return refined.map(({ time, text, labels }) => ({ time, text: shown(text), labels: mapValues(labels, shown) }));
  };
  const answer = await answerLogs(client, { ...request, queries: [narrowed], stages: { keep, refine } });
  if (hasText || !example || find(query, ...PARSERS).length === 0) return answer;
  // A parser for the wrong format finds nothing, which must not pass for a quiet log.
  const hint = `There are lines, but the stages left nothing of them. Check that the parser fits: ${quote(shown(example.text))}`;
  return { ...answer, sections: [...(answer.sections ?? []), { lines: [hint] }] };
}

function evaluatedHere(client: LokiClient, query: Node): Evaluator {
  const read = async (range: Node, window: Window): Promise<Entry[]> => {
    const { query: narrowed, keep } = narrowingOf(range);
    const reading = await readBackwards(client, [narrowed], window, { most: MOST_SCANNED, keep });
    if (reading.isComplete && !reading.hasSkipped) return reading.entries;
    const tooMany = reading.hasSkipped ? "too many share one timestamp" : `there are over ${MOST_SCANNED}`;
    const why = reading.interruption ?? tooMany;
    throw new LabError("refused", `This query looks into lines, so each is read and masked first, and ${why}`, {
      fix: 'Shorten the time, or add a filter such as |= "text". Counts by stream label, level or status have no limit.',
    });
  };
  const seriesAt = async (times: number[]): ReturnType<typeof evaluate> =>
    (await evaluate(query, { times, read })).map(({ metric, values }) => ({
      metric: mapValues(metric, shown),
      values,
    }));
  return {
    async at(time) {
      const result = (await seriesAt([time])).map(({ metric, values }) => ({ metric, value: values[0] }));
      return { resultType: "vector", result };
    },
    async over({ start, end, step }) {
      const length = Math.floor((end - start) / (step * 1000)) + 1;
      return {
        resultType: "matrix",
        result: await seriesAt(Array.from({ length }, (_, n) => start + n * step * 1000)),
      };
    },
  };
}
