import type { CheckContext, Checkup } from "@homelab/mcp-core";
import type { Library } from "./library.js";

export async function run({ client }: CheckContext<Library>): Promise<Checkup> {
  const failures = (await client.files()).flatMap(({ mistakes }) => mistakes.slice(0, 1));
  return { failures, untested: "each runbook's steps are checked when it is planned" };
}
