import { type CheckContext, type Checkup, versionAt } from "@homelab/mcp-core";
import type { Alertmanager } from "./client.js";

export async function run({ client }: CheckContext<Alertmanager>): Promise<Checkup> {
  return { version: await versionAt(client.http, "/api/v2/status", "versionInfo", "version") };
}
