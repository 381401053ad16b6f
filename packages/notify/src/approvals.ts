import { ago, type ToolContext, type WaitingApproval } from "@homelab/mcp-core";
import type { Notifier } from "./client.js";

/** The link leads to the page's login. Nothing in the message can approve the plan. */
export async function tellOfApproval(approval: WaitingApproval, { client }: ToolContext<Notifier>): Promise<void> {
  if (!client.settings.approvals) return;
  const { plan, summary, risk, caller, expiresAt, url, command } = approval;
  const lines = [
    summary,
    `Plan ${plan} is ${risk}, comes from ${caller}, and expires ${ago(expiresAt)}.`,
    url ? "Approve or decline it here:" : `To approve or decline it, run: ${command}`,
  ];
  await client.tell({
    event: "approval",
    title: "A change waits for you",
    text: lines.join("\n"),
    link: url,
    isUrgent: true,
  });
}
