import * as z from "zod";
import type { ArgoApi } from "../api/api.js";
import type { Automated } from "../api/schemas.js";
import { type App, autoSyncOf, describeAutoSync, describeCall, ownerOf, syncOf } from "../apps/app.js";
import { revisionsOf } from "../apps/sources.js";
import { pendingDifferences } from "../changes/differences.js";
import { type Effects, effectsOf } from "../changes/effects.js";
import { refuseUncompared } from "../changes/guards.js";
import { restoreAutoSync } from "../changes/undo.js";
import { appName, changeTool } from "./define.js";

export const setAutoSync = changeTool({
  name: "argocd_set_auto_sync",
  description: "Switch an app's auto-sync on or off.",
  keywords: "gitops automated policy pause resume suspend selfheal disable enable",
  input: {
    name: appName,
    enabled: z.boolean(),
    prune: z.boolean().optional().describe("Delete what leaves Git. Default: as it is"),
    selfHeal: z.boolean().optional().describe("Undo changes made in the cluster. Default: as it is"),
  },
  async plan({ name, enabled, prune, selfHeal }, { client }) {
    const app = await client.findApp(name);
    const stored = app.spec.syncPolicy?.automated;
    const policy = enabled ? { prune: prune ?? stored?.prune, selfHeal: selfHeal ?? stored?.selfHeal } : undefined;
    const [before, after] = [describeAutoSync(autoSyncOf(app)), describeAutoSync(policy)];
    const effects = await effectsOfPolicy(client.api, app, policy);
    if (before === after) return { nothingToDo: `auto-sync of ${app.label} is already ${after}.` };

    // Only servers since 3.1 know `enabled`, so it is used only where the app already has it.
    const hasSwitch = stored?.enabled !== undefined;
    const automated = hasSwitch ? { ...policy, enabled } : (policy ?? null);
    const owner = ownerOf(app);
    return {
      ...effects,
      summary: `Switch auto-sync of ${app.label} from ${before} to ${after}${effects.counts && `, which may ${effects.counts}`}`,
      warnings: [
        ...effects.warnings,
        ...(owner ? [`The ${owner} defines this app, and may put the setting back.`] : []),
        ...(!automated && stored?.allowEmpty ? ["Its allowEmpty setting is dropped too."] : []),
      ],
      fingerprint: [app.metadata.uid, app.spec, enabled && revisionsOf(app.status.sync), effects.fingerprint],
      subject: { app, automated, after },
      check: describeCall(app),
    };
  },
  async apply({ app, automated, after }, { client }) {
    const patched = await client.api.patch(app, { spec: { syncPolicy: { automated } } });
    const actual = describeAutoSync(autoSyncOf(patched));
    return {
      summary: `Auto-sync of ${app.label} is ${actual}${actual === after ? "" : `, not ${after}`}.`,
      failed: actual !== after,
      next: autoSyncOf(patched) && syncOf(app) === "OutOfSync" ? [describeCall(app)] : undefined,
      undo: restoreAutoSync(app),
    };
  },
});

/** Switching it on deploys whatever is pending, so that is previewed as a sync is. */
async function effectsOfPolicy(api: ArgoApi, app: App, policy: Automated | undefined): Promise<Effects> {
  if (!policy) return effectsOf(api, app, [], false);
  refuseUncompared(app);
  return effectsOf(api, app, await pendingDifferences(app, await api.managedResources(app)), policy.prune === true);
}
