import { createHash } from "node:crypto";
import type { Automated, KubeObject, ResourceKey, Source } from "../api/schemas.js";

/** One state of an app's sources. */
export interface Release {
  /** One for each source. */
  revisions: string[];
  message: string;
  objects: KubeObject[];
  /** How its workloads fare once it is deployed, if not well. */
  fault?: { health: "Degraded" | "Progressing"; message: string; podMessage: string; log?: string[] };
  /** Why the cluster rejects it. */
  rejection?: string;
}

export interface DemoSpec {
  project: string;
  destination: { server?: string; name?: string; namespace: string };
  source?: Source;
  sources?: Source[];
  syncPolicy?: { automated?: Automated | null; syncOptions?: string[] };
}

export interface DemoOperation {
  sync: { revision?: string; revisions?: string[]; prune?: boolean; resources?: ResourceKey[] };
  initiatedBy: { username?: string; automated?: boolean };
}

export interface DemoOperationState {
  phase: string;
  message: string;
  startedAt: string;
  finishedAt?: string;
  operation: DemoOperation;
  syncResult?: object;
}

export interface DemoApp {
  metadata: { name: string; namespace: string; uid: string; ownerReferences?: object[] };
  spec: DemoSpec;
  /** Oldest first. The last is what the branch points at. */
  releases: Release[];
  /** What Argo CD last saw in Git. */
  compared: Release;
  deployed: Release;
  live: KubeObject[];
  history: { id: number; [field: string]: unknown }[];
  conditions: { type: string; message: string }[];
  reconciledAt: string;
  healthSince: string;
  operation?: DemoOperation;
  operationState?: DemoOperationState;
  /** Reads of the app that pass before its operation starts. */
  readsUntilStart?: number;
  /** Its operations wait on a hook until they are terminated. */
  hangs?: boolean;
}

export interface DemoState {
  apps: DemoApp[];
  projects: object[];
  clusters: object[];
  applicationSets: object[];
  sessions: Set<string>;
  isSyncWindowClosed?: boolean;
}

/** Kubernetes keeps times to the second. */
export function timestamp(time = Date.now()): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

export function commitOf(text: string): string {
  return createHash("sha1").update(text).digest("hex");
}

export function resourceOf({ apiVersion = "v1", kind = "", metadata }: KubeObject): ResourceKey {
  const group = apiVersion.includes("/") ? apiVersion.split("/")[0] : undefined;
  return { group, kind, namespace: metadata?.namespace, name: metadata?.name ?? "" };
}

/** A multi-source app has the singular field too, but empty. */
export function revisedAs(spec: DemoSpec, { revisions }: Release): { revision?: string; revisions?: string[] } {
  return spec.sources ? { revision: "", revisions } : { revision: revisions[0] };
}
