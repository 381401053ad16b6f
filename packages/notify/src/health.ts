import { ago, count, type Finding, type Health, type ToolContext } from "@homelab/mcp-core";
import type { Notifier } from "./client.js";

/** A channel cannot be tried without sending to it, so only a message that has failed is a finding. */
export async function health({ client }: ToolContext<Notifier>): Promise<Health> {
  const findings = client.channels.flatMap(({ kind, last }): Finding[] => {
    if (!last?.failure) return [];
    const problem = `a message failed ${ago(last.time)}: ${last.failure}`;
    return [{ subject: `${kind} (notifications)`, problem, severity: "warning", about: {}, next: "notify_channels" }];
  });
  return { counts: [count(client.channels.length, "channel")], findings };
}
