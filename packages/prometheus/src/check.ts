import { type CheckContext, type Checkup, versionAt } from "@homelab/mcp-core";
import type { Prometheus } from "./client.js";

export async function run({ client }: CheckContext<Prometheus>): Promise<Checkup> {
  return { version: await versionAt(client.http, "/api/v1/status/buildinfo", "data", "version") };
}
