import { httpSettings, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings.omit({ username: true, password: true }).extend({
  url: httpSettings.shape.url.describe("Address of the integration API, which is not the dashboard's"),
  token: secretSetting("API key, as id.secret"),
  org: z.string().describe("Organisation id, the first part of a dashboard URL's path"),
});
