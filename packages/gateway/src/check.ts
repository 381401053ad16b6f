import type { CheckContext, Checkup } from "@homelab/mcp-core";
import type { Upstream } from "./client.js";

/** To the overview a silent server is a finding. Here it is a failure, since its address may be wrong. */
export async function run({ client }: CheckContext<Upstream>): Promise<Checkup> {
  await client.listing();
  return {};
}
