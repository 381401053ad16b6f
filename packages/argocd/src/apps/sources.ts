import { bytes, some } from "@homelab/mcp-core";
import type { Application, Deployment, Revised, Source } from "../api/schemas.js";

const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

export function isCommit(revision: string): boolean {
  return COMMIT.test(revision);
}

/** Multi-source apps use `sources` and `revisions`, and ignore the singular fields. */
export function sourcesOf(holder: Application["spec"] | Deployment): Source[] {
  if (holder.sources?.length) return holder.sources;
  if ("sourceHydrator" in holder && holder.sourceHydrator) {
    const { drySource, syncSource } = holder.sourceHydrator;
    return [{ repoURL: drySource.repoURL, path: syncSource.path, targetRevision: syncSource.targetBranch }];
  }
  return holder.source ? [holder.source] : [];
}

export function revisionsOf(holder: Revised | undefined): string[] {
  if (holder?.revisions?.length) return holder.revisions;
  return holder?.revision ? [holder.revision] : [];
}

export function isSameRevision(one: Revised | undefined, other: Revised | undefined): boolean {
  return revisionsOf(one).join() === revisionsOf(other).join();
}

/** "4f2a9c1", or "8.5.1+4f2a9c1" for a chart with values from Git. */
export function showRevision(holder: Revised | undefined): string {
  const short = revisionsOf(holder).map((revision) => (isCommit(revision) ? revision.slice(0, 7) : revision));
  return [...new Set(short)].join("+");
}

/** These revisions as the sync and manifests calls take them. */
export function pinned(
  app: Application,
  holder: Revised,
): { revision?: string; revisions?: string[]; sourcePositions?: number[] } {
  const revisions = revisionsOf(holder);
  if (!app.spec.sources?.length) return { revision: revisions[0] };
  return { revisions, sourcePositions: revisions.map((_, index) => index + 1) };
}

/** Without its user part, which may be a token of any shape. */
export function showRepository(url: string): string {
  return url.replace(/(:\/\/)[^/]*@/, "$1");
}

/** Helm values are counted and parameters named, since either may hold secrets. */
export function describeSource({ repoURL, chart, path, ref, targetRevision, helm = {} }: Source): string {
  const inlineSize = helm.valuesObject ? JSON.stringify(helm.valuesObject).length : helm.values?.length;
  const place = [showRepository(repoURL), chart && `chart ${chart}`, path, `at ${targetRevision || "HEAD"}`];
  const details = [
    ref && `as $${ref}`,
    helm.valueFiles?.length && `value files ${some(helm.valueFiles.map(showRepository))}`,
    inlineSize && `${bytes(inlineSize)} of inline values`,
    helm.parameters?.length && `parameters ${some(helm.parameters.map(({ name = "" }) => name))}`,
  ];
  return [place.filter(Boolean).join(" "), ...details].filter(Boolean).join("; ");
}
