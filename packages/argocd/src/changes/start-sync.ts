import { explain, isLabError, LabError, waitUntil } from "@homelab/mcp-core";
import type { ArgoApi, SyncRequest } from "../api/api.js";
import { type App, autoSyncOf } from "../apps/app.js";
import { isSameRevision, pinned, showRevision } from "../apps/sources.js";

const TERMINATE_LIMIT = 10_000;

/** Starts a sync to the revision that was previewed. Says what went wrong if another one was started. */
export async function startSync(api: ArgoApi, app: App, request: SyncRequest): Promise<string | undefined> {
  if (autoSyncOf(app)) return startUnpinned(api, app, request);
  try {
    await api.sync(app, { ...request, ...pinned(app, app.status.sync) });
    return undefined;
  } catch (error) {
    // A server can be set to demand the override right for naming a revision.
    if (isLabError(error, "denied") && error.reason?.includes("override")) return startUnpinned(api, app, request);
    throw error;
  }
}

/** Under auto-sync Argo CD refuses a named commit, so the branch is checked just before, and again after. */
async function startUnpinned(api: ArgoApi, app: App, request: SyncRequest): Promise<string | undefined> {
  const previewed = app.status.sync;
  const { sync: latest } = (await api.refresh(app)).status;
  if (!isSameRevision(latest, previewed)) {
    const moved = `Git has moved from ${showRevision(previewed)} to ${showRevision(latest)} since the preview`;
    throw new LabError("refused", `No sync was started: ${moved}`, { fix: "Preview it again." });
  }
  const started = (await api.sync(app, request)).operation?.sync;
  if (isSameRevision(started, previewed)) return undefined;
  // An operation can be terminated only once the controller has begun it.
  const tryToEnd = (): Promise<string | undefined> => api.terminate(app).then(() => undefined, explain);
  const { value: refusal } = await waitUntil(tryToEnd, (reason) => reason === undefined, TERMINATE_LIMIT);
  const ending = refusal
    ? `It could not be terminated: ${refusal}`
    : "It was told to terminate, and may have applied a part.";
  return `Git moved as the sync began, so it took ${showRevision(started)} and not ${showRevision(previewed)}. ${ending}`;
}
