import { callOf } from "@homelab/mcp-core";
import { type App, autoSyncOf } from "../apps/app.js";

/** The call that sets auto-sync to what it is in this app. */
export function restoreAutoSync(app: App): string {
  const policy = autoSyncOf(app);
  const options = policy && { prune: policy.prune ?? false, selfHeal: policy.selfHeal ?? false };
  return callOf("argocd_set_auto_sync", { name: app.label, enabled: policy !== undefined, ...options });
}

export function stopAutoSync(app: App): string {
  return callOf("argocd_set_auto_sync", { name: app.label, enabled: false });
}

/** The calls that bring back what this app last deployed. */
export function restoreDeployment(app: App): string | false {
  const deployed = app.status.history.at(-1);
  if (!deployed) return false;
  const rollBack = callOf("argocd_rollback", { name: app.label, id: deployed.id });
  return autoSyncOf(app) ? `${stopAutoSync(app)}, then ${rollBack}` : rollBack;
}
