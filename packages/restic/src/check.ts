import type { CheckContext, Checkup } from "@homelab/mcp-core";
import type { Repository } from "./client.js";

export async function run({ client }: CheckContext<Repository>): Promise<Checkup> {
  // Whatever stops this stops the health facet too, which says more.
  const output = await client.succeed(["version"]).catch(() => "");
  return { version: /^restic (\S+)/.exec(output)?.[1] };
}
