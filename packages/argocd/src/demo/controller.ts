// The application controller. It takes one step each time an app is read, so that watchers see every phase.
import type { KubeObject } from "../api/schemas.js";
import { keyOf } from "../apps/resources.js";
import { revisionsOf } from "../apps/sources.js";
import {
  type DemoApp,
  type DemoOperation,
  type DemoOperationState,
  type Release,
  resourceOf,
  revisedAs,
  timestamp,
} from "./model.js";
import { isOutOfSync, pairsOf } from "./views.js";

export function isAutomated({ spec }: DemoApp): boolean {
  const automated = spec.syncPolicy?.automated;
  return Boolean(automated) && automated?.enabled !== false;
}

export function findRelease(app: DemoApp, revisions: string[]): Release | undefined {
  return app.releases.find((release) => release.revisions.join() === revisions.join());
}

export function request(app: DemoApp, operation: DemoOperation): void {
  app.operation = operation;
  app.readsUntilStart = 1;
}

export function compare(app: DemoApp): void {
  app.compared = app.releases.at(-1) as Release;
  app.reconciledAt = timestamp();
}

export function autoSync(app: DemoApp): void {
  if (!isAutomated(app) || app.operation || !isOutOfSync(app)) return;
  const sync = { ...revisedAs(app.spec, app.compared), prune: app.spec.syncPolicy?.automated?.prune };
  request(app, { sync, initiatedBy: { automated: true } });
}

export function step(app: DemoApp): void {
  const { operation, operationState: state } = app;
  if (!operation) return;
  if (app.readsUntilStart) {
    app.readsUntilStart--;
  } else if (!state || state.finishedAt) {
    // Two operations never start in one second.
    const startedAt = timestamp(Math.max(Date.now(), Date.parse(state?.startedAt ?? "") + 1000 || 0));
    app.operationState = {
      phase: "Running",
      message: "waiting for completion of hook batch/Job/migrate",
      startedAt,
      operation,
    };
  } else if (state.phase === "Terminating") {
    finish(app, state, { phase: "Failed", message: "Operation terminated" });
  } else if (!app.hangs) {
    finish(app, state, apply(app, operation));
  }
}

function finish(app: DemoApp, state: DemoOperationState, result: Partial<DemoOperationState>): void {
  Object.assign(state, result, { finishedAt: timestamp() });
  app.operation = undefined;
  app.reconciledAt = timestamp();
}

function apply(app: DemoApp, { sync, initiatedBy }: DemoOperation): Partial<DemoOperationState> {
  const release = findRelease(app, revisionsOf(sync)) as Release;
  const revised = revisedAs(app.spec, release);
  if (release.rejection) {
    const failed = { ...resourceOf(release.objects[0] ?? {}), status: "SyncFailed", message: release.rejection };
    const message = `one or more objects failed to apply, reason: ${release.rejection}`;
    return { phase: "Failed", message, syncResult: { ...revised, resources: [failed] } };
  }
  const chosen = sync.resources?.map(keyOf);
  app.live = pairsOf(app, release.objects).flatMap(({ resource, live, target }): KubeObject[] => {
    if (chosen && !chosen.includes(keyOf(resource))) return live ? [live] : [];
    const isKept = !sync.prune || JSON.stringify(live?.metadata ?? {}).includes("Prune=false");
    if (target) return [structuredClone(target)];
    return live && isKept ? [live] : [];
  });
  app.deployed = release;
  app.healthSince = timestamp();
  const { source, sources } = app.spec;
  const id = (app.history.at(-1)?.id ?? -1) + 1;
  if (!chosen) app.history.push({ id, deployedAt: timestamp(), initiatedBy, source, sources, ...revised });
  return { phase: "Succeeded", message: "successfully synced (all tasks run)", syncResult: revised };
}
