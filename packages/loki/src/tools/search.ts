import { logArguments, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { LokiClient } from "../client.js";
import { searchLogs } from "../logs/search.js";
import { untilArgument } from "../window.js";

const { readTool } = toolsFor<LokiClient>();

export const search = readTool({
  name: "loki_search",
  description: "Stored logs by name, without LogQL: errors first, repeats folded.",
  keywords: "grep find history old past deleted pod container syslog journal archive errors everywhere across",
  input: {
    name: z.string().describe("App, container, pod, unit, host or namespace; or namespace/name"),
    ...logArguments,
    until: untilArgument,
  },
  run: ({ name, ...query }, { client, maskSecretsOf }) => searchLogs(client, name, query, maskSecretsOf),
});
