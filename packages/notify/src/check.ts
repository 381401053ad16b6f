import type { Checkup } from "@homelab/mcp-core";

export async function run(): Promise<Checkup> {
  return { untested: "a channel can be tried only by sending to it, with notify_send" };
}
