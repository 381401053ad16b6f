import { httpSettings, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings.extend({
  token: secretSetting("API key, from Settings > n8n API"),
  mcpToken: secretSetting("Access token of n8n's own MCP server, to run workflows that allow MCP access").optional(),
  webhookUrl: httpSettings.shape.url.optional().describe("What comes before /webhook/, if that is not the url"),
  webhookHeaders: z
    .record(z.string(), secretSetting("Header value"))
    .optional()
    .describe("Headers for webhooks that ask for authentication"),
  routine: z.array(z.string()).default([]).describe("Names or ids of workflows that run on the confirm call alone"),
  irreversible: z
    .array(z.string())
    .default([])
    .describe("Names or ids of workflows whose name a person must type to run them"),
});

export type Settings = z.output<typeof settings>;
