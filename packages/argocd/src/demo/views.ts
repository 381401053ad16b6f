// An app's in-memory state, as each part of the API shows it.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@homelab/mcp-core";
import type { KubeObject, ResourceKey } from "../api/schemas.js";
import { keyOf } from "../apps/resources.js";
import { type DemoApp, resourceOf, revisedAs } from "./model.js";

interface Pair {
  resource: ResourceKey;
  live?: KubeObject;
  target?: KubeObject;
}

export function pairsOf(app: DemoApp, targets = app.compared.objects): Pair[] {
  const pairs = new Map<string, Pair>();
  const add = (side: "live" | "target", object: KubeObject): void => {
    const resource = resourceOf(object);
    pairs.set(keyOf(resource), { ...pairs.get(keyOf(resource)), resource, [side]: object });
  };
  for (const object of targets) add("target", object);
  for (const object of app.live) add("live", object);
  return [...pairs.values()];
}

export function isOutOfSync(app: DemoApp): boolean {
  return pairsOf(app).some(({ live, target }) => !isDeepStrictEqual(live, target));
}

function resourceHealth(app: DemoApp, { resource, live }: Pair): { status: string; message?: string } {
  const { fault } = app.deployed;
  if (!live) return { status: "Missing" };
  return fault && resource.kind === "Deployment"
    ? { status: fault.health, message: fault.message }
    : { status: "Healthy" };
}

/** Since 3.0 only a single app's answer has the health of each resource. */
export function applicationOf(app: DemoApp, hasResourceHealth: boolean): object {
  const pairs = pairsOf(app);
  const healths = pairs.map((pair) => resourceHealth(app, pair).status);
  const health = ["Degraded", "Missing", "Progressing"].find((status) => healths.includes(status)) ?? "Healthy";
  const isUncompared = app.conditions.some(({ type }) => type === "ComparisonError");
  const sync = isOutOfSync(app) ? "OutOfSync" : "Synced";
  return {
    metadata: app.metadata,
    spec: app.spec,
    operation: app.operation,
    status: {
      sync: { status: isUncompared ? "Unknown" : sync, ...revisedAs(app.spec, app.compared) },
      health: { status: health, lastTransitionTime: app.healthSince },
      conditions: app.conditions.length > 0 ? app.conditions : undefined,
      resources: pairs.map((pair) => ({
        ...pair.resource,
        status: isDeepStrictEqual(pair.live, pair.target) ? "Synced" : "OutOfSync",
        requiresPruning: pair.target ? undefined : true,
        health: hasResourceHealth ? resourceHealth(app, pair) : undefined,
      })),
      history: app.history,
      operationState: app.operationState,
      reconciledAt: app.reconciledAt,
      summary: { images: app.live.flatMap(containersOf).map(({ image }) => image) },
    },
  };
}

export function managedResourcesOf(app: DemoApp): object[] {
  return pairsOf(app).map(({ resource, live, target }) => {
    const served = (object: KubeObject | undefined): string => {
      if (!object) return "null";
      const metadata = { ...object.metadata, resourceVersion: String(Date.now()) };
      return JSON.stringify({ ...maskSecret(object, target), metadata });
    };
    return {
      ...resource,
      liveState: served(live),
      targetState: JSON.stringify(target ? maskSecret(target) : null),
      normalizedLiveState: served(live),
      predictedLiveState: served(target),
    };
  });
}

/** Argo CD replaces a Secret's values with plus signs, more of them where a value differs. */
export function maskSecret(object: KubeObject, reference = object): KubeObject {
  if (object.kind !== "Secret" || !isRecord(object.data)) return object;
  const other = isRecord(reference.data) ? reference.data : {};
  const masked = Object.entries(object.data).map(([key, value]) => [key, "+".repeat(value === other[key] ? 8 : 12)]);
  return { ...object, data: Object.fromEntries(masked) };
}

function containersOf(object: KubeObject): { name: string; image: string }[] {
  const spec = object.spec as { template?: { spec: { containers: { name: string; image: string }[] } } } | undefined;
  return spec?.template?.spec.containers ?? [];
}

export function podsOf(app: DemoApp): (KubeObject & { owner: ResourceKey })[] {
  const isCrashing = app.deployed.fault?.health === "Degraded";
  return app.live
    .filter(({ kind }) => kind === "Deployment")
    .map((workload) => ({
      kind: "Pod",
      owner: resourceOf(workload),
      metadata: { name: `${workload.metadata?.name}-7d9c6b5f4-x2k8p`, namespace: workload.metadata?.namespace },
      spec: { containers: containersOf(workload) },
      status: {
        containerStatuses: containersOf(workload).map(({ name }) => ({
          name,
          ready: !app.deployed.fault,
          restartCount: isCrashing ? 9 : 0,
        })),
      },
    }));
}

export function treeOf(app: DemoApp): object {
  const { fault } = app.deployed;
  const resources = pairsOf(app)
    .filter(({ live }) => live)
    .map((pair) => ({ ...pair.resource, health: resourceHealth(app, pair) }));
  const pods = podsOf(app).map((pod) => ({
    ...resourceOf(pod),
    parentRefs: [pod.owner],
    health: { status: fault?.health ?? "Healthy", message: fault?.podMessage },
  }));
  return { nodes: [...resources, ...pods] };
}

/** The list's `fields` parameter. It knows only these paths, and silently drops any other. */
const PROJECTABLE =
  /^(?:metadata\.(?:name|namespace|annotations|labels|\w+Timestamp)|spec|status\.(?:summary|health|resources|sync\.(?:status|revision)|operationState\.(?:phase|startedAt|finishedAt)))$/;

export function project(application: object, fields: string): object {
  const projected: Record<string, unknown> = {};
  for (const path of fields.split(",").map((field) => field.replace(/^items\./, ""))) {
    if (!PROJECTABLE.test(path)) continue;
    const keys = path.split(".");
    const value = keys.reduce<unknown>((parent, key) => (isRecord(parent) ? parent[key] : undefined), application);
    if (value === undefined) continue;
    const last = keys.pop() ?? "";
    keys.reduce((parent, key) => (parent[key] ??= {}) as Record<string, unknown>, projected)[last] = value;
  }
  return projected;
}
