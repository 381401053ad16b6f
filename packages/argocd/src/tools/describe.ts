import { ago, callOf, explain, groupBy, type Row, type Section, some } from "@homelab/mcp-core";
import type { ArgoApi } from "../api/api.js";
import type { TreeNode } from "../api/schemas.js";
import {
  type App,
  autoSyncOf,
  describeAutoSync,
  destinationOf,
  healthOf,
  ownerOf,
  stateOf,
  syncOf,
} from "../apps/app.js";
import { withMessage } from "../apps/messages.js";
import { describeOperation, failedResources } from "../apps/operation.js";
import { isUnhealthy, keyOf, showResource } from "../apps/resources.js";
import { describeSource, showRevision, sourcesOf } from "../apps/sources.js";
import { appName, readTool } from "./define.js";

const MOST_RESOURCES = 15;

export const describe = readTool({
  name: "argocd_describe",
  description: "One app: conditions, its last sync's error, unhealthy resources and sources.",
  keywords: "gitops application status why degraded failed details",
  input: { name: appName },
  async run({ name }, { client }) {
    const app = await client.findApp(name);
    const api = client.optionalApi;
    const { conditions, operationState, resources, reconciledAt } = app.status;
    const isTroubled = isUnhealthy(app.status);
    const drifted = resources
      .filter(({ status }) => status === "OutOfSync")
      .map((resource) => showResource(app, resource) + (resource.requiresPruning ? " (not in Git)" : ""));
    return {
      summary: `${app.label} is ${stateOf(app)}${reconciledAt ? `, compared ${ago(reconciledAt)}` : ""}.`,
      sections: [
        { title: "Conditions", lines: conditions.map(({ type, message }) => withMessage(type, message, 600)) },
        { facts: { "last sync": operationState ? describeOperation(operationState) : "none on record" } },
        failedResources(app),
        { title: "Unhealthy", lines: isTroubled ? await unhealthyLines(app, api) : [] },
        { facts: { "out of sync": some(drifted, MOST_RESOURCES) } },
        factsOf(app),
      ],
      next: api && nextCalls(app),
      more:
        resources.length > MOST_RESOURCES
          ? { what: "every resource", sections: () => [{ rows: resourceRows(app) }] }
          : undefined,
    };
  },
});

/** Pods, and since 3.0 all health below the app's own, are known only to the API. */
async function unhealthyLines(app: App, api: ArgoApi | undefined): Promise<string[]> {
  const notes: string[] = [];
  const nodes = await api?.tree(app).catch((error: unknown): TreeNode[] => {
    notes.push(`Pods were not checked: ${explain(error)}`);
    return [];
  });
  const known = [...app.status.resources, ...(nodes ?? [])].filter(isUnhealthy);
  const lines = [...new Map(known.map((resource) => [keyOf(resource), resource])).values()]
    // A ReplicaSet only repeats its Deployment, unless it cannot create pods.
    .filter(({ kind, health }) => kind !== "ReplicaSet" || health?.status === "Degraded")
    .map(({ health, ...resource }) => withMessage(`${showResource(app, resource)} ${health?.status}`, health?.message));
  if (lines.length > MOST_RESOURCES) notes.unshift(`and ${lines.length - MOST_RESOURCES} more`);
  if (!api && lines.length === 0) notes.push("The Application does not say which resource; set ARGOCD_URL to see.");
  return [...lines.slice(0, MOST_RESOURCES), ...notes];
}

function factsOf(app: App): Section {
  const { metadata, spec, status } = app;
  const sources = sourcesOf(spec).map((source, index, all) => [
    all.length > 1 ? `source ${index + 1}` : "source",
    describeSource(source),
  ]);
  const kinds = [...groupBy(status.resources, ({ kind }) => kind)].map(([kind, all]) => `${kind} ${all.length}`);
  return {
    facts: {
      deleting: metadata.deletionTimestamp && `since ${ago(metadata.deletionTimestamp)}`,
      ...Object.fromEntries(sources),
      revision: showRevision(status.sync),
      destination: destinationOf(app),
      project: spec.project,
      "app namespace": metadata.namespace === "argocd" ? undefined : metadata.namespace,
      "defined by": ownerOf(app),
      "auto-sync": describeAutoSync(autoSyncOf(app)),
      "sync options": spec.syncPolicy?.syncOptions.join(", "),
      resources: some(kinds, 10),
      images: some(status.summary.images),
      urls: some(status.summary.externalURLs),
    },
  };
}

function resourceRows(app: App): Row[] {
  return app.status.resources.map((resource) => ({
    resource: showResource(app, resource),
    sync: resource.status,
    health: resource.health?.status,
  }));
}

function nextCalls(app: App): string[] {
  const tools = [
    ...(syncOf(app) === "OutOfSync" ? ["argocd_diff"] : []),
    ...(healthOf(app) === "Degraded" ? ["argocd_logs", "argocd_history"] : []),
  ];
  return tools.map((tool) => callOf(tool, { name: app.label }));
}
