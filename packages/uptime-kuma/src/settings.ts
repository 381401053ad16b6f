import { httpSettings, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings.extend({
  token: secretSetting("API key. Until the first key is made, give the user name and password instead").optional(),
  statusPage: z
    .string()
    .optional()
    .describe("Slug of a status page, which adds when its monitors went down and, before 2.1, their uptime"),
  certificateDays: z.number().min(0).default(14).describe("A certificate with fewer days left is a problem"),
});
