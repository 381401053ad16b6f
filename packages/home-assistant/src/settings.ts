import { httpSettings, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings.omit({ username: true, password: true }).extend({
  token: secretSetting("Long-lived access token"),
  routine: z
    .array(z.string())
    .default([])
    .describe("Globs of entity ids that, like lights, need no approval: media_player.*"),
  ignore: z
    .array(z.string())
    .default([])
    .describe("Globs of entity ids or device names that may be unavailable or flat without being a problem"),
  lowBattery: z.number().min(0).max(100).default(15).describe("Percentage at which a battery counts as flat"),
});
