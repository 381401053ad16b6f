import { type CheckContext, type Checkup, versionAt } from "@homelab/mcp-core";
import type { HomeClient } from "./client.js";

export async function run({ client }: CheckContext<HomeClient>): Promise<Checkup> {
  // First and alone, because each refused login counts towards a ban.
  await client.services();
  return { version: await versionAt(client.http, "/api/config", "version") };
}
