import { callOf, duration, type NothingToDo, type Plan } from "@homelab/mcp-core";
import type { ArgoApi } from "../api/api.js";
import { type App, autoSyncOf, describeCall, isRunning, stateOf } from "../apps/app.js";
import { describeOperation } from "../apps/operation.js";
import { appTarget } from "../changes/effects.js";
import { watch } from "../changes/watch.js";
import { appName, changeTool } from "./define.js";

const LIMIT = 120_000;

export const terminate = changeTool({
  name: "argocd_terminate",
  description: "End an app's running sync.",
  keywords: "gitops cancel abort stop stuck operation",
  input: { name: appName },
  async plan({ name }, { client }): Promise<Plan<{ api: ArgoApi; app: App }> | NothingToDo> {
    const { api } = client;
    const app = await client.findApp(name);
    const state = app.status.operationState;
    if (!state || !isRunning(state)) return { nothingToDo: `${app.label} has no operation running.` };
    return {
      summary: `Terminate the running sync of ${app.label}`,
      risk: "disruptive",
      targets: [appTarget(app)],
      preview: [{ facts: { sync: describeOperation(state) } }],
      warnings: [
        "Running hooks are deleted, and what has been applied stays.",
        ...(autoSyncOf(app) ? ["Auto-sync does not try this revision again."] : []),
      ],
      fingerprint: [app.metadata.uid, state.startedAt],
      subject: { api, app },
      check: describeCall(app),
    };
  },
  async apply({ api, app }, { client }) {
    await api.terminate(app);
    const hasEnded = ({ status: { operationState: state } }: App): boolean =>
      !isRunning(state) || state?.startedAt !== app.status.operationState?.startedAt;
    const { app: after, done, trouble } = await watch(client, app, hasEnded, LIMIT);
    const undo = callOf("argocd_sync", { name: app.label });
    if (done) return { summary: `The sync of ${app.label} has ended. The app is ${stateOf(after)}.`, undo };
    const reason = trouble ? `the outcome is unknown: ${trouble}` : `it has not ended after ${duration(LIMIT)}.`;
    const summary = `The sync of ${app.label} was told to terminate, but ${reason}`;
    return { summary, failed: !trouble, next: [describeCall(app)], undo };
  },
});
