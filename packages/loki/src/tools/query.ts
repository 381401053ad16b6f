import { chartArgument, LabError, logArguments, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { LokiClient } from "../client.js";
import { isLogQuery } from "../logql.js";
import { answerLogs } from "../logs/answer.js";
import { answerMetrics } from "../metrics.js";
import { untilArgument, windowOf } from "../window.js";

const { readTool } = toolsFor<LokiClient>();

export const query = readTool({
  name: "loki_query",
  description: "Run LogQL. Log lines are folded into patterns, and metrics become statistics and a trend.",
  keywords: "count rate errors over time log metrics",
  input: {
    query: z.string(),
    since: logArguments.since.describe("Such as 15m. Default: 1h of logs, or a metric's value now"),
    until: untilArgument,
    lines: logArguments.lines,
    chart: chartArgument,
  },
  async run({ query: logql, lines, chart, ...period }, { client }) {
    if (!client.settings.logql)
      throw new LabError("refused", "LogQL is turned off in the settings", { fix: "Use loki_search." });
    if (!isLogQuery(logql)) return answerMetrics(client, logql, period, chart);
    if (chart)
      throw new LabError("input", "Only a metric query has a chart", { fix: "Wrap it in count_over_time(... [5m])." });
    return answerLogs(client, { subject: "Logs", queries: [logql], window: windowOf(period), lines });
  },
});
