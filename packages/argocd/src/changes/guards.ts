import { callOf, LabError } from "@homelab/mcp-core";
import { type App, describeCall, isBusy, syncOf } from "../apps/app.js";
import { withMessage } from "../apps/messages.js";

/** When manifests cannot be rendered, the cached comparison makes every resource look removed from Git. */
export function refuseUncompared(app: App): void {
  if (syncOf(app) !== "Unknown") return;
  const error = app.status.conditions.find(({ type }) => type.endsWith("Error"));
  throw new LabError("upstream", withMessage(`Argo CD has not compared ${app.label} with Git`, error?.message, 400), {
    fix: `${error ? "Fix that, then call" : "Call"} ${callOf("argocd_refresh", { name: app.label })}.`,
  });
}

export function refuseBusy(app: App): void {
  if (app.metadata.deletionTimestamp) throw new LabError("refused", `${app.label} is being deleted.`);
  if (!isBusy(app)) return;
  throw new LabError("refused", `${app.label} already has an operation running`, {
    fix: `Follow it with ${describeCall(app)}, or end it with ${callOf("argocd_terminate", { name: app.label })}.`,
  });
}
