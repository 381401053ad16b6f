import * as z from "zod";
import type { Answer } from "../answer/answer.js";
import { LabError } from "../errors.js";
import { combine, gather, gatherByName, type Gathered } from "../lab/fan-out.js";
import { type LogAnswer, logArguments } from "../logs/read.js";
import { coreTool } from "./core-tool.js";

/** A log that starts this long after the time asked for has probably lost its beginning. */
const GAP_WORTH_FILLING = 5 * 60_000;

export const logs = coreTool({
  name: "logs",
  description: "Logs of any app, pod, container or service in the lab, by name: errors first, repeats folded.",
  keywords: "output errors messages print tail",
  input: { name: z.string(), ...logArguments },
  async run({ name, ...query }, { lab }) {
    const limit = lab.settings.timeout * 1000;
    const live = lab.instances.filter(({ plugin }) => plugin.facets?.logs);
    const archives = lab.instances.filter(({ plugin }) => plugin.facets?.archivedLogs);
    if (live.length + archives.length === 0) throw new LabError("settings", "No system that has logs is configured.");

    const current = await gatherByName(
      live,
      limit,
      (context, { plugin }) => plugin.facets?.logs?.(name, query, context) as Promise<LogAnswer>,
    );
    const oldest = Math.min(...current.results.map(({ value }) => value.oldest ?? Date.now()));
    const isIncomplete =
      current.results.length === 0 ||
      (query.since && !query.lines && oldest - query.since.getTime() > GAP_WORTH_FILLING);
    const until = Number.isFinite(oldest) ? new Date(oldest) : undefined;
    const archived: Gathered<Answer> = await gather(
      isIncomplete ? archives : [],
      limit,
      (context, { plugin }) => plugin.facets?.archivedLogs?.(name, { ...query, until }, context) as Promise<Answer>,
    );
    const results = [...current.results, ...archived.results];
    const isLabelled = results.length > 1 || results.some(({ instance }) => instance.name);
    return combine({ results, failures: [...current.failures, ...archived.failures] }, isLabelled);
  },
});
