import { isRecord } from "@homelab/mcp-core";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { SyncRequest } from "../api/api.js";
import type { Revised } from "../api/schemas.js";
import { revisionsOf } from "../apps/sources.js";
import { autoSync, compare, findRelease, isAutomated, request, step } from "./controller.js";
import {
  type DemoApp,
  type DemoOperation,
  type DemoSpec,
  type DemoState,
  type Release,
  revisedAs,
  timestamp,
} from "./model.js";
import { applicationOf, managedResourcesOf, maskSecret, podsOf, project, treeOf } from "./views.js";

export const DEMO_TOKEN = "canary-argocd-token";
export const DEMO_LOGIN = { username: "mcp", password: "canary-argocd-password" };

const GRPC_CODES = { 400: 9, 401: 16, 403: 7, 404: 5 };

function refuse(status: keyof typeof GRPC_CODES, message: string): never {
  const res = Response.json({ error: message, code: GRPC_CODES[status], message }, { status });
  throw new HTTPException(status, { res });
}

function listed(items: object[]): object {
  return { metadata: {}, items: items.length > 0 ? items : null };
}

/** Argo CD's API server, over apps in memory. */
export function argoServer(state: DemoState): Hono {
  const server = new Hono().basePath("/api/v1");
  server.use(async (c, next) => {
    if (c.req.method !== "GET" && c.req.header("content-type") !== "application/json") {
      return c.text("Invalid content type", 415);
    }
    const token = c.req.header("authorization")?.replace(/^Bearer /, "") ?? "";
    const isAllowed = c.req.path.endsWith("/session") || token === DEMO_TOKEN || state.sessions.has(token);
    return isAllowed ? next() : refuse(401, token ? "invalid session: token has expired" : "no session information");
  });
  server.post("/session", async (c) => {
    const { username, password } = await c.req.json();
    if (username !== DEMO_LOGIN.username || password !== DEMO_LOGIN.password)
      refuse(401, "Invalid username or password");
    const token = `canary-session-${crypto.randomUUID()}`;
    state.sessions.add(token);
    return c.json({ token });
  });
  server.get("/projects", (c) => c.json(listed(state.projects)));
  server.get("/clusters", (c) => c.json(listed(state.clusters)));
  server.get("/applicationsets", (c) => c.json(listed(state.applicationSets)));
  server.get("/applications", (c) => {
    const fields = c.req.query("fields");
    const apps = state.apps.map((app) => applicationOf(app, false));
    return c.json(listed(fields ? apps.map((app) => project(app, fields)) : apps));
  });
  server.route("/applications/:name", readRoutes(state));
  server.route("/applications/:name", changeRoutes(state));
  return server;
}

/** A missing app is forbidden, so that names cannot be probed. */
function findApp(state: DemoState, c: Context, namespace = c.req.query("appNamespace") ?? "argocd"): DemoApp {
  const isIt = ({ metadata }: DemoApp): boolean =>
    metadata.name === c.req.param("name") && metadata.namespace === namespace;
  return state.apps.find(isIt) ?? refuse(403, "permission denied");
}

function readRoutes(state: DemoState): Hono {
  return new Hono()
    .get("/", (c) => {
      const app = findApp(state, c);
      if (c.req.query("refresh")) compare(app);
      else step(app);
      // Reads come from a cache that has not yet seen a new operation.
      const isUnseen = app.operation && app.operationState?.finishedAt;
      return c.json(applicationOf(isUnseen ? { ...app, operation: undefined } : app, true));
    })
    .get("/managed-resources", (c) => c.json({ items: managedResourcesOf(findApp(state, c)) }))
    .get("/resource-tree", (c) => c.json(treeOf(findApp(state, c))))
    .get("/syncwindows", (c) => c.json({ canSync: findApp(state, c) && !state.isSyncWindowClosed }))
    .get("/resource", (c) => {
      const pod = podsOf(findApp(state, c)).find(({ metadata }) => metadata?.name === c.req.query("resourceName"));
      return c.json({ manifest: JSON.stringify(pod ?? refuse(404, "pod not found")) });
    })
    .get("/manifests", (c) => {
      const revisions = c.req.queries("revisions") ?? c.req.queries("revision") ?? [];
      const release = findRelease(findApp(state, c), revisions) ?? refuse(400, "unable to resolve the revision");
      return c.json({ manifests: release.objects.map((object) => JSON.stringify(maskSecret(object))) });
    })
    .get("/revisions/:revision/metadata", (c) => {
      const isIt = ({ revisions }: Release): boolean =>
        revisions[Number(c.req.query("sourceIndex") ?? 0)] === c.req.param("revision");
      const { message } = findApp(state, c).releases.find(isIt) ?? refuse(400, "unable to resolve the revision");
      return c.json({ author: "renovate <bot@example.com>", message });
    })
    .get("/logs", (c) => {
      const lines = findApp(state, c).deployed.fault?.log ?? ["info: Listening", "info: Ready"];
      const timeStampStr = timestamp(Date.now() - 120_000);
      const since = Number(c.req.query("sinceSeconds") ?? Infinity);
      const entries = (since < 120 ? [] : lines)
        .slice(-Number(c.req.query("tailLines") ?? 0))
        .map((content) => ({ content, podName: c.req.query("podName"), timeStampStr, last: false }));
      const closing = { content: "", podName: "", timeStampStr: timestamp(), last: true };
      return c.body([...entries, closing].map((result) => `${JSON.stringify({ result })}\n`).join(""));
    });
}

function changeRoutes(state: DemoState): Hono {
  const open = async <Body>(c: Context): Promise<[DemoApp, Body]> => {
    const body = await c.req.json();
    return [findApp(state, c, body.appNamespace ?? "argocd"), body];
  };
  const start = (app: DemoApp, sync: DemoOperation["sync"]): object => {
    if (app.operation) refuse(400, "another operation is already in progress");
    request(app, { sync, initiatedBy: { username: DEMO_LOGIN.username } });
    return applicationOf(app, true);
  };
  return new Hono()
    .post("/sync", async (c) => {
      const [app, { prune, resources, ...revised }] = await open<SyncRequest>(c);
      if (state.isSyncWindowClosed) refuse(403, "cannot sync: blocked by sync window");
      // Each kind of app ignores the other kind's field.
      const named = revisionsOf(app.spec.sources ? { revisions: revised.revisions } : { revision: revised.revision });
      if (named.length > 0 && isAutomated(app))
        refuse(400, `Cannot sync to ${named[0]}: auto-sync currently set to main`);
      const release = named.length > 0 ? findRelease(app, named) : app.releases.at(-1);
      if (!release) refuse(400, "unable to resolve the revision");
      return c.json(start(app, { ...revisedAs(app.spec, release), prune, resources }));
    })
    .post("/rollback", async (c) => {
      const [app, { id }] = await open<{ id: number }>(c);
      if (isAutomated(app)) refuse(400, "rollback cannot be initiated when auto-sync is enabled");
      const entry = app.history.find((one) => one.id === id) ?? refuse(400, `no deployment with id ${id}`);
      const { revision, revisions } = entry as Revised;
      return c.json(start(app, { revision, revisions }));
    })
    .patch("/", async (c) => {
      const [app, { patch }] = await open<{ patch: string }>(c);
      app.spec = mergePatch(app.spec, JSON.parse(patch).spec) as DemoSpec;
      autoSync(app);
      return c.json(applicationOf(app, true));
    })
    .delete("/operation", (c) => {
      const app = findApp(state, c);
      const { operationState } = app;
      if (!operationState || operationState.finishedAt) {
        step(app);
        refuse(400, "Unable to terminate operation. No operation is in progress");
      }
      operationState.phase = "Terminating";
      return c.json({});
    });
}

function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch ?? undefined;
  const merged = isRecord(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) merged[key] = mergePatch(merged[key], value);
  return merged;
}
