import { age, ago, type Section } from "@homelab/mcp-core";
import type { Application, OperationState } from "../api/schemas.js";
import { initiatorOf, isRunning } from "./app.js";
import { quoteMessage, withMessage } from "./messages.js";
import { hasResourceFailed } from "./problems.js";
import { showResource } from "./resources.js";
import { showRevision } from "./sources.js";

/** `Failed 3m ago, to 4f2a9c1 by admin: "why"`. */
export function describeOperation(state: OperationState): string {
  const { phase = "Pending", startedAt, finishedAt, operation, retryCount } = state;
  const when = isRunning(state) ? startedAt && `for ${age(startedAt)}` : finishedAt && ago(finishedAt);
  const revision = showRevision(state.syncResult) || showRevision(operation?.sync);
  const initiator = initiatorOf(operation?.initiatedBy);
  const words = [
    [phase, when].filter(Boolean).join(" "),
    revision && `to ${revision}`,
    initiator && `by ${initiator}`,
    retryCount && `retry ${retryCount}`,
    operation?.sync?.dryRun && "dry run",
  ];
  const isExplained = phase === "Succeeded" || state.syncResult?.resources.some(hasResourceFailed);
  return withMessage(words.filter(Boolean).join(", "), isExplained ? undefined : state.message, 500);
}

export function failedResources(app: Application): Section {
  const failed = app.status.operationState?.syncResult?.resources.filter(hasResourceFailed) ?? [];
  return {
    title: "Failed in that sync",
    lines: failed.map((resource) => `${showResource(app, resource)}: ${quoteMessage(resource.message, 500)}`),
  };
}
