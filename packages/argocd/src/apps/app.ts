import { callOf } from "@homelab/mcp-core";
import type { Application, Automated, Initiator, OperationState } from "../api/schemas.js";

export interface App extends Application {
  /** Its name, with its namespace when another app has the same name. */
  label: string;
}

export function appRef({ metadata }: Application): string {
  return `argocd:app/${metadata.namespace}/${metadata.name}`;
}

export function describeCall(app: App): string {
  return callOf("argocd_describe", { name: app.label });
}

export function syncOf(app: Application): string {
  return app.status.sync.status || "Unknown";
}

export function healthOf(app: Application): string {
  return app.status.health.status || "Unknown";
}

export function stateOf(app: Application): string {
  const [sync, health] = [syncOf(app), healthOf(app)];
  return `${sync === "Unknown" ? "of unknown sync status" : sync} and ${health === "Unknown" ? "of unknown health" : health}`;
}

/** The auto-sync policy, if it is on. Since 3.1 it can be present but disabled. */
export function autoSyncOf(app: Application): Automated | undefined {
  const automated = app.spec.syncPolicy?.automated;
  return automated && automated.enabled !== false ? automated : undefined;
}

export function describeAutoSync(policy: Automated | undefined): string {
  if (!policy) return "off";
  return ["on", policy.prune && "prune", policy.selfHeal && "self-heal"].filter(Boolean).join("+");
}

export function isRunning(state: OperationState | undefined): boolean {
  return state?.phase === "Running" || state?.phase === "Terminating";
}

export function hasFailed(state: OperationState | undefined): boolean {
  return state?.phase === "Failed" || state?.phase === "Error";
}

/** An operation is under way, or waits for the controller to start it. */
export function isBusy(app: Application): boolean {
  return app.operation !== undefined || isRunning(app.status.operationState);
}

/** Whether there is more to say than "Synced and Healthy". An outline is enough to tell. */
export function needsAttention(app: Application): boolean {
  const isSettled = syncOf(app) === "Synced" && ["Healthy", "Suspended"].includes(healthOf(app));
  return !isSettled || isBusy(app) || hasFailed(app.status.operationState) || Boolean(app.metadata.deletionTimestamp);
}

export function isInCluster({ spec: { destination } }: Application): boolean {
  return destination.name === "in-cluster" || /^https:\/\/kubernetes\.default\.svc\b/.test(destination.server ?? "");
}

export function destinationOf(app: Application): string {
  const { name, server, namespace } = app.spec.destination;
  if (isInCluster(app)) return namespace || "in-cluster";
  return [namespace, name || server].filter(Boolean).join(" on ");
}

export function initiatorOf(initiator: Initiator | undefined): string | undefined {
  return initiator?.automated ? "auto-sync" : initiator?.username;
}

/** What generates or deploys this Application, and so may put back a change to it. */
export function ownerOf({ metadata }: Application): string | undefined {
  const set = metadata.ownerReferences.find(({ kind }) => kind === "ApplicationSet");
  if (set) return `ApplicationSet ${set.name}`;
  const parent = metadata.annotations?.["argocd.argoproj.io/tracking-id"]?.split(":")[0];
  return parent && `app ${parent.replace("_", "/")}`;
}
