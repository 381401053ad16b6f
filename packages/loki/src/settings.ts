import { httpSettings } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings.extend({
  tenant: z.string().optional().describe("Sent as X-Scope-OrgID; a|b reads two tenants"),
  nameLabels: z
    .array(z.string().regex(/^[a-z_]\w*$/i, "is not a label name"))
    .default([])
    .describe("Labels of your own that name an app, tried before the usual ones"),
  pageSize: z.int().min(1).default(1000).describe("Lines per request; at most Loki's max_entries_limit_per_query"),
  quietMinutes: z.int().min(1).default(60).describe("Minutes without any new line that count as a problem"),
  logql: z.boolean().default(true).describe("Whether callers may write their own LogQL, with loki_query"),
});

export type Settings = z.output<typeof settings>;
