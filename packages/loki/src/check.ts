import { type CheckContext, type Checkup, versionAt } from "@homelab/mcp-core";
import type { LokiClient } from "./client.js";
import { windowOf } from "./window.js";

/** To the overview a Loki that is not ready is a finding. Here a query must work. */
export async function run({ client }: CheckContext<LokiClient>): Promise<Checkup> {
  await client.labels(windowOf({}, 60_000));
  return { version: await versionAt(client.http, "/loki/api/v1/status/buildinfo", "version") };
}
