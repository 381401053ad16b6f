import { ago, callOf, findOne, LabError, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { ResourceKey } from "../api/schemas.js";
import { type App, describeCall, hasFailed, syncOf } from "../apps/app.js";
import { diffSources } from "../apps/helm.js";
import { describeCommit } from "../apps/history.js";
import { keyOf, resourceNames, showResource } from "../apps/resources.js";
import { isSameRevision, revisionsOf, showRevision, sourcesOf } from "../apps/sources.js";
import { pendingDifferences } from "../changes/differences.js";
import { effectsOf } from "../changes/effects.js";
import { refuseBusy, refuseUncompared } from "../changes/guards.js";
import { startSync } from "../changes/start-sync.js";
import { restoreDeployment } from "../changes/undo.js";
import { followOperation } from "../changes/watch.js";
import { appName, changeTool } from "./define.js";

export const sync = changeTool({
  name: "argocd_sync",
  description: "Sync an app to Git. The preview is the diff and what would be pruned.",
  keywords: "gitops deploy apply reconcile",
  input: {
    name: appName,
    prune: z.boolean().default(false).describe("Also delete what is no longer in Git"),
    resources: z.array(z.string()).optional().describe("Only these, such as Deployment/web"),
    rerun: z.boolean().default(false).describe("Even if nothing differs, to run its hooks"),
  },
  async plan({ name, prune, resources: names, rerun }, { client }) {
    const { api } = client;
    const app = await client.findApp(name);
    refuseBusy(app);
    refuseUncompared(app);
    const [managed, canSync, commit] = await Promise.all([
      api.managedResources(app),
      api.canSync(app),
      describeCommit(api, app, app.status.sync),
    ]);
    const resources = names?.length ? names.map((one) => findResource(app, one, managed)) : undefined;
    const chosen = managed.filter((one) => !resources || resources.some((wanted) => keyOf(wanted) === keyOf(one)));
    const differences = await pendingDifferences(app, chosen);
    const effects = await effectsOf(api, app, differences, prune);

    const isUnsettled = hasFailed(app.status.operationState) || (syncOf(app) !== "Synced" && differences.length === 0);
    const isWorthRunning = effects.counts !== "" || rerun || (isUnsettled && !resources);
    if (!isWorthRunning) return { nothingToDo: whyNot(app, { hasExtras: differences.length > 0, prune }) };
    if (!canSync) {
      throw new LabError("refused", `A sync window of project ${app.spec.project} blocks syncing ${app.label} now`, {
        fix: "argocd_list_projects shows the windows.",
      });
    }

    const revision = showRevision(app.status.sync);
    const deployed = app.status.history.at(-1);
    const isNewRevision = deployed !== undefined && !isSameRevision(deployed, app.status.sync);
    const settings = deployed ? await diffSources(sourcesOf(deployed), sourcesOf(app.spec)) : [];
    // A rollback brings back neither lost data nor changes that were made in the cluster.
    const canUndo = effects.risk !== "irreversible" && (isNewRevision || settings.length > 0);
    const facts = {
      revision: `${isNewRevision ? `${showRevision(deployed)} → ` : ""}${revision}${whenCompared(app)}`,
      commit,
      hooks: resources ? "not run, since only some resources are synced" : lastHooks(app),
    };
    return {
      ...effects,
      summary: `Sync ${app.label} to ${revision}: ${effects.counts || "no field differs"}`,
      preview: [{ facts }, ...effects.preview],
      fingerprint: [app.metadata.uid, app.spec, revisionsOf(app.status.sync), effects.fingerprint],
      subject: { app, request: { prune, resources }, canUndo },
      check: describeCall(app),
    };
  },
  async apply({ app, request, canUndo }, { client }) {
    const mishap = await startSync(client.api, app, request);
    const undo = canUndo && restoreDeployment(app);
    if (mishap) return { summary: mishap, failed: true, next: [describeCall(app)], undo };
    const outcome = await followOperation(client, app, `sync of ${app.label} to ${showRevision(app.status.sync)}`);
    return { ...outcome, undo };
  },
});

function findResource(app: App, wanted: string, resources: ResourceKey[]): ResourceKey {
  const naming = { what: `resource in ${app.label}`, names: (one: ResourceKey) => resourceNames(app, one) };
  const { group, kind, namespace, name } = findOne(wanted, resources, naming);
  return { group, kind, namespace, name };
}

function whenCompared({ status }: App): string {
  return status.reconciledAt ? ` (Git as seen ${ago(status.reconciledAt)})` : "";
}

function whyNot(app: App, { hasExtras, prune }: { hasExtras: boolean; prune: boolean }): string {
  const fact = `${app.label} has nothing to apply at ${showRevision(app.status.sync)}${whenCompared(app)}.`;
  if (!hasExtras) return `${fact} For a newer commit, first call ${callOf("argocd_refresh", { name: app.label })}.`;
  if (prune) return `${fact} What is no longer in Git is marked Prune=false.`;
  return `${fact} Add prune=true to delete what is no longer in Git.`;
}

/** Argo CD's comparison leaves hooks out, so the last sync is the best guide to them. */
function lastHooks(app: App): string | undefined {
  const hooks = app.status.operationState?.syncResult?.resources.filter(({ hookType }) => hookType) ?? [];
  return hooks.length > 0 ? `the last sync ran ${some(hooks.map((hook) => showResource(app, hook)))}` : undefined;
}
