// The fields that we read from Argo CD. Go leaves out empty fields, and writes an empty list or time as null.
import * as z from "zod";

const text = z.string().optional();
const flag = z.boolean().optional();
const time = z.string().nullish();
const labels = z.record(z.string(), z.string()).nullish();

function many<T>(item: z.ZodType<T>): z.ZodDefault<z.ZodType<T[]>> {
  return z
    .array(item)
    .nullable()
    .transform((items) => items ?? [])
    .default([]);
}

export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.object({ items: many(item) }).transform(({ items }) => items);
}

const metadata = z.object({
  name: z.string(),
  namespace: z.string(),
  uid: text,
  annotations: labels,
  deletionTimestamp: time,
  ownerReferences: many(z.object({ kind: z.string(), name: z.string() })),
});

// Loose, so that two deployments' sources can be compared in full.
const source = z.looseObject({
  repoURL: z.string(),
  path: text,
  chart: text,
  ref: text,
  targetRevision: text,
  helm: z
    .looseObject({
      values: text,
      valuesObject: z.unknown().optional(),
      valueFiles: z.array(z.string()).optional(),
      parameters: z.array(z.looseObject({ name: text, value: text })).optional(),
    })
    .optional(),
});

const resourceKey = z.object({ group: text, kind: z.string(), namespace: text, name: z.string().default("") });
const health = z.object({ status: text, message: text, lastTransitionTime: time });
const initiator = z.object({ username: text, automated: flag });
const revised = z.object({ revision: text, revisions: z.array(z.string()).optional() });
const sourced = { source: source.optional(), sources: z.array(source).optional() };
const destination = z.object({ server: text, name: text, namespace: text });
const condition = z.object({ type: z.string(), status: text, message: z.string().default("") });
const automated = z.object({ enabled: flag, prune: flag, selfHeal: flag, allowEmpty: flag });

const operation = z.object({
  sync: revised.extend({ dryRun: flag }).optional(),
  initiatedBy: initiator.optional(),
});

const operationState = z.object({
  phase: text,
  message: text,
  startedAt: time,
  finishedAt: time,
  retryCount: z.number().optional(),
  operation: operation.optional(),
  syncResult: revised
    .extend({ resources: many(resourceKey.extend({ status: text, hookType: text, hookPhase: text, message: text })) })
    .optional(),
});

const deployment = revised.extend({
  ...sourced,
  id: z.number().default(0),
  deployedAt: z.string(),
  initiatedBy: initiator.optional(),
});

const resource = resourceKey.extend({
  status: text,
  health: health.optional(),
  hook: flag,
  requiresPruning: flag,
});

export const application = z.object({
  metadata,
  spec: z.object({
    ...sourced,
    project: z.string(),
    destination,
    sourceHydrator: z
      .object({
        drySource: z.object({ repoURL: z.string() }),
        syncSource: z.object({ targetBranch: text, path: text }),
      })
      .optional(),
    syncPolicy: z.object({ automated: automated.nullish(), syncOptions: many(z.string()) }).optional(),
  }),
  operation: operation.optional(),
  status: z
    .object({
      sync: revised.extend({ status: text }).prefault({}),
      health: health.prefault({}),
      conditions: many(condition),
      resources: many(resource),
      history: many(deployment),
      operationState: operationState.optional(),
      reconciledAt: time,
      summary: z.object({ images: many(z.string()), externalURLs: many(z.string()) }).prefault({}),
    })
    .prefault({}),
});

export const named = z.object({ metadata });

/** An object is JSON inside a string, and "null" when it does not exist. */
const embedded = z
  .string()
  .optional()
  .transform((json) => (JSON.parse(json || "null") ?? undefined) as KubeObject | undefined);

export const managedResource = resourceKey.extend({
  hook: flag,
  liveState: embedded,
  targetState: embedded,
  normalizedLiveState: embedded,
  predictedLiveState: embedded,
});

export const manifests = z.object({ manifests: many(embedded) });
export const liveResource = z.object({ manifest: embedded });

const treeNode = resourceKey.extend({
  uid: text,
  health: health.optional(),
  parentRefs: many(resourceKey.extend({ uid: text })),
  info: many(z.object({ name: text, value: text })),
});
export const tree = z.object({ nodes: many(treeNode) });

export const commit = z.object({ author: text, message: text });
export const syncWindows = z.object({ canSync: flag });
export const session = z.object({ token: z.string() });

export const logEntry = z.object({
  result: z.object({ content: text, podName: text, timeStampStr: text, timeStamp: time, last: flag }).optional(),
  error: z.object({ message: text }).optional(),
});

export const project = z.object({
  metadata,
  spec: z.object({
    sourceRepos: many(z.string()),
    destinations: many(destination),
    syncWindows: many(z.object({ kind: text, schedule: text, duration: text })),
  }),
});

// A cluster's `config` holds its credentials, and is never read.
const connection = z.object({ status: text, message: text });
export const cluster = z.object({
  name: text,
  server: z.string(),
  connectionState: connection.optional(),
  serverVersion: text,
  info: z
    .object({ connectionState: connection.optional(), serverVersion: text, applicationsCount: z.number().optional() })
    .optional(),
});

export const applicationSet = z.object({
  metadata,
  spec: z.object({ generators: many(z.record(z.string(), z.unknown())) }),
  status: z
    .object({ conditions: many(condition), resources: many(z.object({ name: z.string().default("") })) })
    .prefault({}),
});

export interface KubeObject {
  apiVersion?: string;
  kind?: string;
  metadata?: { name?: string; namespace?: string; annotations?: Record<string, string>; finalizers?: string[] };
  [field: string]: unknown;
}

export type Application = z.output<typeof application>;
export type ApplicationSet = z.output<typeof applicationSet>;
export type Automated = z.output<typeof automated>;
export type Cluster = z.output<typeof cluster>;
export type Commit = z.output<typeof commit>;
export type Deployment = z.output<typeof deployment>;
export type Initiator = z.output<typeof initiator>;
export type ManagedResource = z.output<typeof managedResource>;
export type Named = z.output<typeof named>;
export type OperationState = z.output<typeof operationState>;
export type Project = z.output<typeof project>;
export type ResourceKey = z.output<typeof resourceKey>;
export type Revised = z.output<typeof revised>;
export type Source = z.output<typeof source>;
export type TreeNode = z.output<typeof treeNode>;
