import type { Entity, ToolContext } from "@homelab/mcp-core";
import { type App, appRef, autoSyncOf, describeCall, healthOf, syncOf } from "../apps/app.js";
import { resourceRef } from "../apps/resources.js";
import type { ArgoClient } from "../client.js";

const WORKLOADS = new Set(["Deployment", "StatefulSet", "DaemonSet", "CronJob", "Job", "Pod"]);

export async function inventory({ client }: ToolContext<ArgoClient>): Promise<Entity[]> {
  return (await client.apps()).map(toEntity);
}

function toEntity(app: App): Entity {
  const declared = app.status.resources.filter(({ hook, requiresPruning }) => !hook && !requiresPruning);
  const refs = (resources: typeof declared): string[] => resources.flatMap((one) => resourceRef(app, one) ?? []);
  const workloads = declared.filter(({ kind }) => WORKLOADS.has(kind));
  return {
    ref: appRef(app),
    kind: "Argo CD app",
    name: app.metadata.name,
    namespace: app.label === app.metadata.name ? undefined : app.metadata.namespace,
    state: `${syncOf(app)}, ${healthOf(app)}`,
    needs: refs(workloads).map((ref) => ({ relation: "has", to: { ref } })),
    manages: autoSyncOf(app)?.selfHeal ? refs(declared).map((ref) => ({ ref })) : undefined,
    next: describeCall(app),
  };
}
