import { httpSettings, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings.omit({ token: true }).extend({
  url: httpSettings.shape.url.describe("The router's address, with its SOAP port if that is not 443"),
  username: z.string().default("admin").describe("Administrator's user name"),
  password: secretSetting("Administrator's password"),
  refreshMinutes: z
    .number()
    .min(1)
    .default(60)
    .describe("How long the overview and address names use the last reading before they log in for another"),
});
