import { type CheckContext, type Checkup, versionAt } from "@homelab/mcp-core";
import type { LokiClient } from "./client.js";

export async function run({ client }: CheckContext<LokiClient>): Promise<Checkup> {
  return { version: await versionAt(client.http, "/loki/api/v1/status/buildinfo", "version") };
}
