import type { Target } from "@homelab/mcp-core";
import type { Application, ResourceKey } from "../api/schemas.js";
import { isInCluster } from "./app.js";

export function keyOf({ group, kind, namespace, name }: ResourceKey): string {
  return [group, kind, namespace, name].join("/");
}

function pathOf({ namespace, name }: ResourceKey): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** "Deployment/grafana", with the namespace only when it is not the app's own. */
export function showResource(app: Application, resource: ResourceKey): string {
  const isAtHome = resource.namespace === app.spec.destination.namespace;
  return `${resource.kind}/${isAtHome ? resource.name : pathOf(resource)}`;
}

export function resourceNames(app: Application, resource: ResourceKey): string[] {
  return [showResource(app, resource), `${resource.kind}/${pathOf(resource)}`, resource.name];
}

/** Refs name no cluster, so one in a remote cluster would be taken for its namesake in this one. */
export function resourceRef(app: Application, resource: ResourceKey): string | undefined {
  return isInCluster(app) ? `k8s:${resource.kind}/${pathOf(resource)}` : undefined;
}

export function resourceTarget(app: Application, resource: ResourceKey): Target {
  return { name: pathOf(resource), ref: resourceRef(app, resource) };
}

export function isUnhealthy({ health }: { health?: { status?: string } }): boolean {
  return ["Degraded", "Missing", "Progressing", "Unknown"].includes(health?.status ?? "");
}
