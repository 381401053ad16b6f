import { callOf, duration, explain, type Outcome, progress, waitUntil } from "@homelab/mcp-core";
import { type App, describeCall, hasFailed, healthOf, isBusy, stateOf } from "../apps/app.js";
import { withMessage } from "../apps/messages.js";
import { describeOperation, failedResources } from "../apps/operation.js";
import { hasResourceFailed, problemsOf } from "../apps/problems.js";
import type { ArgoClient } from "../client.js";

const OPERATION_LIMIT = 420_000;
const HEALTH_LIMIT = 120_000;
/** Argo CD restarts when it syncs itself, so one failed read does not end the watch. */
const MOST_FAILED_READS = 10;

interface Watched {
  app: App;
  done: boolean;
  /** Why watching ended early. */
  trouble?: string;
}

/** Reads an app until it is as wanted. The change is already made, so trouble is returned and not thrown. */
export async function watch(
  client: ArgoClient,
  start: App,
  isDone: (app: App) => boolean,
  limit: number,
): Promise<Watched> {
  let app = start;
  let failures: unknown[] = [];
  const observe = async (): Promise<boolean> => {
    try {
      app = await client.reread(start);
      failures = [];
      progress(`${app.label}: ${(isBusy(app) && app.status.operationState?.message) || stateOf(app)}`);
      return isDone(app);
    } catch (error) {
      failures.push(error);
      return false;
    }
  };
  const { value } = await waitUntil(observe, (done) => done || failures.length >= MOST_FAILED_READS, limit);
  return { app, done: value, trouble: failures.length > 0 ? explain(failures.at(-1)) : undefined };
}

/** Follows the operation that was just started on `before`, and then the health that it leads to. */
export async function followOperation(client: ArgoClient, before: App, what: string): Promise<Omit<Outcome, "undo">> {
  // The previous operation's result stays in place until the controller starts this one.
  const isOurs = ({ status: { operationState } }: App): boolean =>
    operationState !== undefined && operationState.startedAt !== before.status.operationState?.startedAt;
  const ended = await watch(client, before, (app) => isOurs(app) && !isBusy(app), OPERATION_LIMIT);
  const state = isOurs(ended.app) ? ended.app.status.operationState : undefined;
  const next = [describeCall(before)];
  if (ended.trouble) return { summary: `The ${what} was started, but its outcome is unknown: ${ended.trouble}`, next };
  if (!ended.done || !state) {
    const progressSoFar = state ? describeOperation(state) : "the controller has not begun it";
    return {
      summary: `The ${what} has not ended after ${duration(OPERATION_LIMIT)}: ${progressSoFar}.`,
      next: [...next, callOf("argocd_terminate", { name: before.label })],
    };
  }
  if (state.operation?.initiatedBy?.automated) {
    return { summary: `The ${what} ended, and auto-sync has since run again: ${describeOperation(state)}.`, next };
  }
  if (hasFailed(state)) {
    const hasFailedResource = state.syncResult?.resources.some(hasResourceFailed);
    const summary = withMessage(`The ${what} failed`, hasFailedResource ? undefined : state.message, 500);
    return { summary: `${summary}.`, sections: [failedResources(ended.app)], failed: true };
  }

  // Until the next comparison, health is still that of the old version.
  const isCompared = ({ status }: App): boolean =>
    !(Date.parse(status.reconciledAt ?? "") < Date.parse(state.finishedAt ?? ""));
  const isSettled = (app: App): boolean => isCompared(app) && healthOf(app) !== "Progressing";
  const { app, done } = await watch(client, ended.app, isSettled, HEALTH_LIMIT);
  if (!isCompared(app)) return { summary: `The ${what} succeeded; the app's health since then is unknown.`, next };
  const problems = problemsOf(app);
  const failed = healthOf(app) === "Degraded";
  return {
    summary: `The ${what} ${failed ? "was applied, but the app is" : "succeeded. The app is"} ${stateOf(app)}.`,
    sections: [{ lines: problems.map(({ text }) => text) }],
    next: done && problems.length === 0 ? undefined : next,
    failed,
  };
}
