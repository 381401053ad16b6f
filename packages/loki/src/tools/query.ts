import { chartArgument, LabError, logArguments, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { LokiClient } from "../client.js";
import { untilArgument } from "../window.js";

const { readTool } = toolsFor<LokiClient>();

export const query = readTool({
  name: "loki_query",
  description: "Run LogQL. Log lines are folded into patterns, and metrics become statistics and a trend.",
  keywords: "count rate errors over time log metrics",
  input: {
    query: z.string().max(20_000),
    since: logArguments.since.describe("Such as 15m. Default: 1h of logs, or a metric's value now"),
    until: untilArgument,
    lines: logArguments.lines,
    chart: chartArgument,
  },
  async run({ query: logql, ...options }, { client, maskSecretsOf }) {
    if (!client.settings.logql)
      throw new LabError("refused", "LogQL is turned off in the settings", { fix: "Use loki_search." });
    const { runLogql } = await import("../guard/run.js");
    return runLogql(client, logql, { ...options, maskSecretsOf });
  },
});
