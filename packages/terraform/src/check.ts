import { type CheckContext, type Checkup, explain } from "@homelab/mcp-core";
import type { Terraform } from "./client.js";

/** Reading each state shows that its folder is initialised, and that its backend lets us in. */
export async function run({ client: { folders } }: CheckContext<Terraform>): Promise<Checkup> {
  const printed = await folders[0]?.run(["version"]).catch(() => undefined);
  const states = await Promise.allSettled(folders.map((folder) => folder.recentState()));
  return {
    version: printed?.stdout.split("\n")[0],
    failures: states.flatMap((state) => (state.status === "rejected" ? explain(state.reason) : [])),
  };
}
