import { age, ago, some } from "@homelab/mcp-core";
import type { Application, OperationState, ResourceKey } from "../api/schemas.js";
import { autoSyncOf, hasFailed, healthOf, isBusy, isRunning, syncOf } from "./app.js";
import { withMessage } from "./messages.js";
import { showResource } from "./resources.js";
import { isSameRevision } from "./sources.js";

export interface Problem {
  kind: "condition" | "operation" | "health" | "drift";
  severity: "critical" | "warning";
  text: string;
}

/** Longer than a rollout's default deadline, and than most syncs with hooks. */
const STUCK_AFTER = 30 * 60_000;
const DAY = 86_400_000;
const MESSAGE_LENGTH = 140;

const CONDITION_WORDS: Record<string, string> = {
  ComparisonError: "cannot be compared",
  InvalidSpecError: "invalid",
  SyncError: "auto-sync stopped",
  DeletionError: "cannot be deleted",
};

/** What is wrong with an app, the likeliest cause first. Waiting for a manual sync is not wrong. */
export function problemsOf(app: Application): Problem[] {
  const cause = conditionProblem(app) ?? operationProblem(app);
  const health = healthProblem(app);
  if (cause) return health?.severity === "critical" ? [cause, health] : [cause];
  return [health, healthOf(app) === "Missing" ? undefined : driftProblem(app)].filter((found) => found !== undefined);
}

/** The failed resource's own message says more than the operation's. */
export function failureOf(state: OperationState): string | undefined {
  const failed = state.syncResult?.resources.find(hasResourceFailed);
  return (failed && explanationOf(failed, failed.message)) || state.message;
}

/** A resource's message, which names the resource once. */
function explanationOf({ kind, name }: ResourceKey, message: string | undefined): string | undefined {
  return !message || message.includes(name) ? message : `${kind}/${name}: ${message}`;
}

export function hasResourceFailed({ status, hookPhase }: { status?: string; hookPhase?: string }): boolean {
  return status === "SyncFailed" || hookPhase === "Failed" || hookPhase === "Error";
}

function conditionProblem({ status }: Application): Problem | undefined {
  // After a failed sync, SyncError only repeats the operation's message.
  const isEcho = (type: string): boolean => type === "SyncError" && hasFailed(status.operationState);
  const error = status.conditions.find(({ type }) => type.endsWith("Error") && !isEcho(type));
  if (!error) return undefined;
  return warning("condition", withMessage(CONDITION_WORDS[error.type] ?? error.type, error.message, MESSAGE_LENGTH));
}

function operationProblem(app: Application): Problem | undefined {
  const { deletionTimestamp } = app.metadata;
  if (isOlder(deletionTimestamp, STUCK_AFTER)) return warning("operation", `deleting for ${age(deletionTimestamp)}`);
  const state = app.status.operationState;
  if (!state || state.operation?.sync?.dryRun) return undefined;
  const saying = (words: string): Problem => warning("operation", withMessage(words, failureOf(state), MESSAGE_LENGTH));
  if (isRunning(state)) {
    if (state.retryCount) return saying(`sync failing, retry ${state.retryCount}`);
    return isOlder(state.startedAt, STUCK_AFTER) ? saying(`sync stuck for ${age(state.startedAt)}`) : undefined;
  }
  // A failure stays on record until the next sync, long after the app has come right.
  const isHistory = syncOf(app) === "Synced" && isOlder(state.finishedAt, DAY);
  if (!hasFailed(state) || isHistory) return undefined;
  return saying(state.finishedAt ? `sync failed ${ago(state.finishedAt)}` : "sync failed");
}

function healthProblem(app: Application): Problem | undefined {
  const health = healthOf(app);
  const since = app.status.health.lastTransitionTime;
  const affected = app.status.resources.filter((resource) => resource.health?.status === health);
  const names = affected.map((resource) => showResource(app, resource));
  const detail = names.length > 0 ? `: ${some(names, 2)}` : "";
  if (health === "Degraded") {
    const [only] = affected.length === 1 ? affected : [];
    const reason = only && explanationOf(only, only.health?.message);
    return {
      kind: "health",
      severity: "critical",
      text: reason ? withMessage("degraded", reason, MESSAGE_LENGTH) : `degraded${detail}`,
    };
  }
  if (health === "Missing" && !isBusy(app)) return warning("health", `missing${detail}`);
  if (health !== "Progressing" || !isOlder(since, STUCK_AFTER)) return undefined;
  return warning("health", `progressing for ${age(since)}${detail}`);
}

function driftProblem(app: Application): Problem | undefined {
  const policy = autoSyncOf(app);
  if (!policy || syncOf(app) !== "OutOfSync" || isBusy(app)) return undefined;
  const drifted = app.status.resources.filter(({ status }) => status === "OutOfSync");
  const names = drifted.map((resource) => showResource(app, resource));
  const what = some(names, 2) || "the app";
  if (!policy.prune && drifted.length > 0 && drifted.every(({ requiresPruning }) => requiresPruning)) {
    return warning("drift", `${what} no longer in Git, and auto-sync does not prune`);
  }
  // Auto-sync has yet to try a new revision.
  if (!isSameRevision(app.status.sync, app.status.operationState?.syncResult)) return undefined;
  return warning("drift", `${what} drifted, ${policy.selfHeal ? "despite self-heal" : "and self-heal is off"}`);
}

function warning(kind: Problem["kind"], text: string): Problem {
  return { kind, severity: "warning", text };
}

function isOlder(time: string | null | undefined, milliseconds: number): time is string {
  return Date.now() - Date.parse(time ?? "") > milliseconds;
}
