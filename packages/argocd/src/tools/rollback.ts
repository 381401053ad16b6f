import { ago, LabError, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { ArgoApi } from "../api/api.js";
import type { Deployment } from "../api/schemas.js";
import { type App, autoSyncOf, describeCall, hasFailed } from "../apps/app.js";
import { diffSources } from "../apps/helm.js";
import { describeCommit } from "../apps/history.js";
import { resourceTarget } from "../apps/resources.js";
import { pinned, revisionsOf, showRevision, sourcesOf } from "../apps/sources.js";
import { appTarget, type Effects, effectsOf } from "../changes/effects.js";
import { refuseBusy } from "../changes/guards.js";
import { pastDifferences } from "../changes/past-differences.js";
import { restoreDeployment, stopAutoSync } from "../changes/undo.js";
import { followOperation } from "../changes/watch.js";
import { appName, changeTool } from "./define.js";

export const rollback = changeTool({
  name: "argocd_rollback",
  description: "Roll an app back to an earlier deployment. Nothing is pruned.",
  keywords: "gitops revert undo previous version",
  input: {
    name: appName,
    id: z.int().min(0).optional().describe("From argocd_history. Default: the one before"),
  },
  async plan({ name, id }, { client }) {
    const { api } = client;
    const app = await client.findApp(name);
    refuseBusy(app);
    if (autoSyncOf(app)) {
      throw new LabError("refused", `Argo CD does not roll back ${app.label} while auto-sync is on`, {
        fix: `Revert the commit in Git, or first call ${stopAutoSync(app)}.`,
      });
    }
    const deployment = findDeployment(app, id);
    const [effects, commit] = await Promise.all([
      rollbackEffects(api, app, deployment),
      describeCommit(api, app, deployment),
    ]);
    const destination = `deployment ${deployment.id} (${showRevision(deployment)})`;
    return {
      ...effects,
      summary: `Roll ${app.label} back to ${destination}${effects.counts && `: ${effects.counts}`}`,
      preview: [{ facts: { deployed: ago(deployment.deployedAt), commit } }, ...effects.preview],
      warnings: [...effects.warnings, "Git does not change, so the next sync undoes this."],
      fingerprint: [app.metadata.uid, app.spec, app.status.history.at(-1)?.id, deployment.id, revisionsOf(deployment)],
      subject: { app, id: deployment.id, destination },
      check: describeCall(app),
    };
  },
  async apply({ app, id, destination }, { client }) {
    await client.api.rollBack(app, id);
    const outcome = await followOperation(client, app, `rollback of ${app.label} to ${destination}`);
    return { ...outcome, undo: restoreDeployment(app) };
  },
});

function findDeployment(app: App, id: number | undefined): Deployment {
  const { history, operationState } = app.status;
  // A failed sync leaves no entry, so the newest entry is then the one before it.
  const before = history.at(hasFailed(operationState) ? -1 : -2);
  const found = id === undefined ? before : history.find((deployment) => deployment.id === id);
  if (found) return found;
  const known = history.map((deployment) => String(deployment.id)).reverse();
  throw new LabError(
    "not-found",
    `${app.label} has no ${id === undefined ? "earlier deployment" : `deployment ${id}`}`,
    {
      fix: known.length > 0 ? `Its history has ${some(known, 12)}.` : "Its history is empty.",
    },
  );
}

async function rollbackEffects(api: ArgoApi, app: App, deployment: Deployment): Promise<Effects> {
  const settings = await diffSources(sourcesOf(app.spec), sourcesOf(deployment));
  if (settings.length === 0) {
    const [managed, past] = await Promise.all([api.managedResources(app), api.manifests(app, pinned(app, deployment))]);
    const effects = await effectsOf(api, app, await pastDifferences(app, managed, past), false);
    const hasSecrets = past.some(({ kind }) => kind === "Secret");
    const notes = [
      ...(effects.counts ? [] : ["No field differs from the cluster."]),
      ...(hasSecrets ? ["The values in Secrets go back too, and cannot be compared."] : []),
    ];
    return { ...effects, preview: [...effects.preview, { lines: notes }] };
  }
  // Argo CD renders an old revision only with today's settings, which would preview something else.
  return {
    counts: "",
    risk: "disruptive",
    targets: [appTarget(app), ...app.status.resources.map((resource) => resourceTarget(app, resource))],
    preview: [{ title: "Source settings, now → then", quoted: settings }],
    warnings: ["That deployment had other source settings, so its effect on each resource cannot be previewed."],
    fingerprint: settings,
  };
}
