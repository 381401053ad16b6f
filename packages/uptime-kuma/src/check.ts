import type { CheckContext, Checkup } from "@homelab/mcp-core";
import type { KumaClient } from "./client.js";

export async function run({ client }: CheckContext<KumaClient>): Promise<Checkup> {
  return { version: (await client.read()).version };
}
