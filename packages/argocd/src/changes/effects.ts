import { count, isRecord, type Risk, type Section, some, type Target } from "@homelab/mcp-core";
import type { ArgoApi } from "../api/api.js";
import type { KubeObject, ResourceKey } from "../api/schemas.js";
import { type App, appRef } from "../apps/app.js";
import { keyOf, resourceTarget, showResource } from "../apps/resources.js";
import { type Difference, differenceLines } from "./differences.js";

/** What applying some differences would do, as the parts of a plan. */
export interface Effects {
  /** "update 2, prune 1", or nothing. */
  counts: string;
  risk: Risk;
  targets: Target[];
  preview: Section[];
  warnings: string[];
  /** Stable for as long as the same would happen. */
  fingerprint: unknown;
}

/** Deleting one of these deletes data, or everything inside it. */
const HOLDS_DATA = new Set(["PersistentVolumeClaim", "PersistentVolume", "Namespace", "CustomResourceDefinition"]);

export function appTarget(app: App): Target {
  return { name: app.metadata.name, ref: appRef(app), identity: app.metadata.uid };
}

export async function effectsOf(api: ArgoApi, app: App, differences: Difference[], prune: boolean): Promise<Effects> {
  const ofKind = (kind: Difference["kind"]): Difference[] => differences.filter((one) => one.kind === kind);
  const [updated, created, extra] = [ofKind("changed"), ofKind("missing"), ofKind("extra")];
  // An app-wide Prune=false counts for nothing here, because older servers ignore it.
  const pruned = extra.filter(({ live }) => prune && !optionsOf(live).includes("Prune=false"));
  const kept = extra.filter((one) => !pruned.includes(one));
  const hasOption = ({ live, target }: Difference, option: string): boolean =>
    [...optionsOf(target ?? live), ...(app.spec.syncPolicy?.syncOptions ?? [])].includes(option);
  const recreated = updated.filter((one) => hasOption(one, "Force=true"));
  const awaited = pruned.filter((one) => hasOption(one, "Prune=confirm"));
  const lost = await holdingData(api, app, [...pruned, ...recreated]);

  const names = (chosen: Difference[]): string[] => chosen.map(({ resource }) => showResource(app, resource));
  const warn = (chosen: Difference[], words: string): string[] =>
    chosen.length > 0 ? [`${some(names(chosen), 10)} ${words}`] : [];
  const touched = [...pruned, ...updated, ...created];
  return {
    counts: Object.entries({ update: updated, create: created, prune: pruned })
      .flatMap(([verb, chosen]) => (chosen.length > 0 ? `${verb} ${count(chosen.length, "resource")}` : []))
      .join(", "),
    risk: lost.length > 0 ? "irreversible" : "disruptive",
    targets: [appTarget(app), ...touched.map(({ resource }) => resourceTarget(app, resource))],
    // Deletions come first, so that a long diff cannot push them to a later page.
    preview: [
      { title: "Prune (delete)", lines: names(pruned) },
      { title: "Create", lines: names(created) },
      { title: "Update, live → Git", quoted: differenceLines(app, updated) },
      { title: "Not in Git, but kept", lines: names(kept) },
    ],
    warnings: [
      ...warn(lost, "would be deleted, with the data in it. No sync brings that back."),
      ...warn(recreated, "may be deleted and created again (Force=true)."),
      ...warn(awaited, "will wait for confirmation in Argo CD (Prune=confirm)."),
    ],
    // A controller that keeps changing a live field must not void the plan, so the desired state is compared.
    fingerprint: touched.map(({ resource, kind, target }) => [keyOf(resource), kind, target]),
  };
}

function optionsOf(object: KubeObject | undefined): string[] {
  const options = object?.metadata?.annotations?.["argocd.argoproj.io/sync-options"] ?? "";
  return options.split(",").map((option) => option.trim());
}

/** Those whose deletion loses data, at once or through what they own, as a database's resource owns claims. */
async function holdingData(api: ArgoApi, app: App, deleted: Difference[]): Promise<Difference[]> {
  if (deleted.length === 0) return [];
  const nodes = await api.tree(app);
  const owners = new Set<string>();
  const addOwners = (resource: ResourceKey): void => {
    for (const parent of nodes.find((node) => keyOf(node) === keyOf(resource))?.parentRefs ?? []) {
      if (owners.has(keyOf(parent))) continue;
      owners.add(keyOf(parent));
      addOwners(parent);
    }
  };
  for (const node of nodes) if (HOLDS_DATA.has(node.kind)) addOwners(node);

  return deleted.filter(({ resource, live }) => {
    // The tree shows a StatefulSet's claims as its own, though by default they outlive it.
    if (resource.kind === "StatefulSet" && resource.group === "apps") return deletesItsClaims(live);
    return HOLDS_DATA.has(resource.kind) || owners.has(keyOf(resource)) || deletesItsApps(resource, live);
  });
}

function deletesItsClaims(set: KubeObject | undefined): boolean {
  const policy = isRecord(set?.spec) ? set.spec.persistentVolumeClaimRetentionPolicy : undefined;
  return isRecord(policy) && policy.whenDeleted === "Delete";
}

function deletesItsApps({ group, kind }: ResourceKey, live: KubeObject | undefined): boolean {
  const cascades = live?.metadata?.finalizers?.some((name) => name.startsWith("resources-finalizer.argocd."));
  return group === "argoproj.io" && (kind === "ApplicationSet" || (kind === "Application" && cascades === true));
}
