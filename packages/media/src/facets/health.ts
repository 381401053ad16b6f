import type { Health } from "@homelab/mcp-core";
import { describeFailure } from "../apps/ask.js";
import { appsOf, type Stack } from "../client.js";
import { examine } from "../pipeline/examine.js";

export async function health(stack: Stack): Promise<Health> {
  const { reports, findings, unknown } = await examine(stack);
  return {
    counts: [`apps ${reports.length}/${appsOf(stack).length} answering`],
    findings,
    gaps: unknown.map(describeFailure),
  };
}
