import { httpSettings } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings.extend({
  orgId: z.int().min(1).optional().describe("Organisation, for a user who is in several"),
  publicUrl: z.url().optional().describe("Address that links use, if browsers reach Grafana by another"),
});

export type Settings = z.output<typeof settings>;
