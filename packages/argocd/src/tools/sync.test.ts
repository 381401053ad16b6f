import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { refusal, startArgo, web, webRelease } from "../../test/argo.js";
import type { DemoApp } from "../demo/model.js";
import { claim, deployment, object, release, service } from "../demo/objects.js";

const imageOf = (app: DemoApp) => (app.live[0] as any).spec.template.spec.containers[0].image;

/** An app whose pending commit only removes this object. */
function dropping(dropped: any) {
  const kept = deployment("shop/web", "web:1");
  return web({ releases: [release("1", [kept, dropped]), release("2", [kept])] });
}

test("the preview is the diff, and nothing is pruned unless asked", async () => {
  const argo = await startArgo();
  const { preview, result } = await argo.change("argocd_sync", { name: "nextcloud" });
  expect(preview).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on argocd, URL; risk: disruptive.
    revision: d7854df → 7172774 (Git as seen lately)
    commit: "Update Nextcloud to 31.0.7 and drop the previews volume" (renovate)
    Update, live → Git (quoted data):
    > Secret/nextcloud-admin
    >   data.login changes (its values are hidden)
    > Deployment/nextcloud
    >   spec.template.spec.containers[nextcloud].image: nextcloud:31.0.6 → nextcloud:31.0.7
    >   spec.template.spec.containers[nextcloud].env[SMTP_PASSWORD].value changes (its values are hidden)
    Not in Git, but kept:
    PersistentVolumeClaim/nextcloud-previews
    To apply, call argocd_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Sync nextcloud to 7172774: update 2 resources"
  `);
  expect(result).toMatchInlineSnapshot(`
    "The sync of nextcloud to 7172774 succeeded. The app is OutOfSync and Healthy.
    Undo: argocd_rollback name=nextcloud id=1"
  `);
  expect(argo.app("nextcloud").live.map(({ kind }) => kind)).toContain("PersistentVolumeClaim");
  expect(await argo.ask("argocd_sync", { name: "nextcloud" })).toMatchInlineSnapshot(
    `"Nothing to do: nextcloud has nothing to apply at 7172774 (Git as seen lately). Add prune=true to delete what is no longer in Git."`,
  );
});

test("pruning a claim is irreversible, and the person types the app's name", async () => {
  const asked: string[] = [];
  const argo = await startArgo({
    person: (request) => (
      asked.push(JSON.stringify(request)),
      { action: "accept", content: { approve: true, name: "nextcloud" } }
    ),
  });
  const { preview, result } = await argo.change("argocd_sync", { name: "nextcloud", prune: true });
  expect(preview).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on argocd, URL; risk: irreversible.
    Warning: PersistentVolumeClaim/nextcloud-previews would be deleted, with the data in it. No sync brings that back.
    revision: d7854df → 7172774 (Git as seen lately)
    commit: "Update Nextcloud to 31.0.7 and drop the previews volume" (renovate)
    Prune (delete):
    PersistentVolumeClaim/nextcloud-previews
    Update, live → Git (quoted data):
    > Secret/nextcloud-admin
    >   data.login changes (its values are hidden)
    > Deployment/nextcloud
    >   spec.template.spec.containers[nextcloud].image: nextcloud:31.0.6 → nextcloud:31.0.7
    >   spec.template.spec.containers[nextcloud].env[SMTP_PASSWORD].value changes (its values are hidden)
    To apply, call argocd_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Sync nextcloud to 7172774: update 2 resources, prune 1 resource"
  `);
  expect(result).toMatchInlineSnapshot(`
    "The sync of nextcloud to 7172774 succeeded. The app is Synced and Healthy.
    This cannot be undone."
  `);
  expect(asked[0]).toContain("Type nextcloud to go ahead");
  expect(argo.app("nextcloud").live.map(({ kind }) => kind)).not.toContain("PersistentVolumeClaim");
});

const childApp = (finalizers: string[]) => ({
  ...object("argoproj.io/v1alpha1", "Application", "argocd/child"),
  metadata: { name: "child", namespace: "argocd", finalizers },
});
const statefulSet = (whenDeleted: string) =>
  object("apps/v1", "StatefulSet", "shop/db", { spec: { persistentVolumeClaimRetentionPolicy: { whenDeleted } } });

test.each([
  ["a volume", "irreversible", object("v1", "PersistentVolume", "data")],
  ["a namespace", "irreversible", object("v1", "Namespace", "old")],
  ["a CRD", "irreversible", object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "things.example.com")],
  ["an app that cascades", "irreversible", childApp(["resources-finalizer.argocd.argoproj.io"])],
  ["an app that does not", "disruptive", childApp([])],
  ["a StatefulSet that deletes its claims", "irreversible", statefulSet("Delete")],
  ["a StatefulSet that keeps them", "disruptive", statefulSet("Retain")],
  ["a Service", "disruptive", service("shop/old", 80)],
])("pruning %s is %s", async (_, risk, dropped) => {
  const argo = await startArgo({ apps: [dropping(dropped)] });
  expect(await argo.ask("argocd_sync", { name: "web", prune: true })).toContain(`risk: ${risk}`);
  expect(argo.writes()).toEqual([]);
});

test("pruning what owns a claim is irreversible", async () => {
  const owner = { group: "postgresql.cnpg.io", kind: "Cluster", namespace: "shop", name: "db" };
  const nodes = [owner, { kind: "PersistentVolumeClaim", namespace: "shop", name: "db-1", parentRefs: [owner] }];
  const argo = await startArgo({
    apps: [dropping(object("postgresql.cnpg.io/v1", "Cluster", "shop/db"))],
    intercept: ({ url }) => (url.pathname.endsWith("resource-tree") ? Response.json({ nodes }) : undefined),
  });
  expect(await argo.ask("argocd_sync", { name: "web", prune: true })).toContain("risk: irreversible");
});

test("a claim marked Prune=false is kept, and one that Force=true recreates is lost", async () => {
  const marked = (option: string, more = {}) => ({
    ...claim("shop/data"),
    metadata: { name: "data", namespace: "shop", annotations: { "argocd.argoproj.io/sync-options": option } },
    ...more,
  });
  const forced = "Replace=true, Force=true";
  const argo = await startArgo({ apps: [dropping(marked("Prune=false"))] });
  expect(await argo.ask("argocd_sync", { name: "web", prune: true })).toMatchInlineSnapshot(
    `"Nothing to do: web has nothing to apply at da4b923 (Git as seen lately). What is no longer in Git is marked Prune=false."`,
  );
  argo.state.apps = [web({ releases: [release("1", [marked(forced)]), release("2", [marked(forced, { spec: {} })])] })];
  expect(await argo.ask("argocd_sync", { name: "web" })).toContain("risk: irreversible");
});

test("what it would touch or prune can be protected", async () => {
  const argo = await startArgo({ env: { ARGOCD_PROTECTED: "home/nextcloud-previews" } });
  expect(await argo.ask("argocd_sync", { name: "nextcloud" })).toContain("plan: ID");
  expect(await argo.fail("argocd_sync", { name: "nextcloud", prune: true })).toContain(
    "home/nextcloud-previews is protected",
  );
});

test("it applies the previewed revision though the branch has moved", async () => {
  const argo = await startArgo({ apps: [web()] });
  const preview = await argo.server.ask("argocd_sync", { name: "web" });
  argo.app("web").releases.push(webRelease("3"));
  await argo.ask("argocd_confirm", planIn(preview));
  expect(imageOf(argo.app("web"))).toBe("web:2");
});

test("a plan is void once Argo CD has seen a newer commit", async () => {
  const argo = await startArgo({ apps: [web()] });
  const preview = await argo.server.ask("argocd_sync", { name: "web" });
  argo.app("web").releases.push(webRelease("3"));
  await argo.change("argocd_refresh", { name: "web" });
  expect(await argo.fail("argocd_confirm", planIn(preview))).toMatch(/changed/);
  expect(argo.writes()).toEqual([]);
});

test("every source of an app in another namespace is pinned", async () => {
  const sources = [
    { repoURL: "https://charts.example.com", chart: "web", targetRevision: "1.*" },
    { repoURL: "https://git.example.com/a.git", ref: "values" },
  ];
  const releases = ["1", "2"].map((tag) => webRelease(tag, { revisions: [`1.${tag}.0`, tag.repeat(40)] }));
  const argo = await startArgo({ apps: [web({ appNamespace: "team", sources, releases })] });
  expect((await argo.change("argocd_sync", { name: "web" })).result).toMatchInlineSnapshot(`
    "The sync of web to 1.2.0+2222222 succeeded. The app is Synced and Healthy.
    Undo: argocd_rollback name=web id=0"
  `);
  expect(argo.writes()[0]!.body).toEqual({
    appNamespace: "team",
    prune: false,
    revisions: ["1.2.0", "2".repeat(40)],
    sourcePositions: [1, 2],
  });
});

test("under auto-sync, which refuses a named commit, the branch is checked instead", async () => {
  const automated = () => web({ syncPolicy: { automated: {} } });
  const argo = await startArgo({ apps: [automated()] });
  expect((await argo.change("argocd_sync", { name: "web" })).result).toMatchInlineSnapshot(`
    "The sync of web to 839ce68 succeeded. The app is Synced and Healthy.
    Undo: argocd_set_auto_sync name=web enabled=false, then argocd_rollback name=web id=0"
  `);

  argo.state.apps = [automated()];
  const preview = await argo.server.ask("argocd_sync", { name: "web" });
  argo.app("web").releases.push(webRelease("3"));
  expect(await argo.fail("argocd_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "Failed: Sync web to 839ce68: update 1 resource. No sync was started: Git has moved from 839ce68 to d0787d0 since the preview. Preview it again.
    Next: argocd_describe name=web"
  `);
  expect(argo.writes()).toHaveLength(1);
});

test("a commit that lands as an unpinned sync begins is reported", async () => {
  const argo = await startArgo({
    apps: [web({ syncPolicy: { automated: {} } })],
    intercept: ({ method }, state) => void (method === "POST" && state.apps[0]!.releases.push(webRelease("3"))),
  });
  const preview = await argo.server.ask("argocd_sync", { name: "web" });
  expect(await argo.fail("argocd_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "Git moved as the sync began, so it took d0787d0 and not 839ce68. It was told to terminate, and may have applied a part.
    Undo: argocd_set_auto_sync name=web enabled=false, then argocd_rollback name=web id=0
    Next: argocd_describe name=web"
  `);
});

test("an account that may not name a revision can still sync", async () => {
  const argo = await startArgo({
    apps: [web()],
    intercept: ({ body }) =>
      body?.revision ? refusal(403, "permission denied: applications, override, default/web") : undefined,
  });
  await argo.change("argocd_sync", { name: "web" });
  expect(imageOf(argo.app("web"))).toBe("web:2");
});

test("the previous sync's success is not taken for this one's", async () => {
  const rejection = 'Deployment.apps "web" is invalid: spec.selector: field is immutable';
  const argo = await startArgo({ apps: [web({ releases: [webRelease("1"), webRelease("2", { rejection })] })] });
  const preview = await argo.server.ask("argocd_sync", { name: "web" });
  expect(await argo.fail("argocd_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "The sync of web to 839ce68 failed.
    Failed in that sync:
    Deployment/web: "Deployment.apps 'web' is invalid: spec.selector: field is immutable"
    Undo: argocd_rollback name=web id=0"
  `);
  expect(await argo.ask("argocd_overview")).toMatchInlineSnapshot(`
    "1 problem. argocd: apps 1/1 healthy, 0 synced.
    - web (Argo CD): sync failed lately: "Deployment.apps 'web' is invalid: spec.selector: field is immutable""
  `);
});

test("nor is its failure", async () => {
  const argo = await startArgo({ apps: [web()] });
  argo.app("web").operationState!.phase = "Failed";
  expect((await argo.change("argocd_sync", { name: "web" })).result).toContain(
    "succeeded. The app is Synced and Healthy",
  );
});

test("a sync that leaves the app degraded has failed, and says how to go back", async () => {
  const fault = { health: "Degraded", message: "exceeded its progress deadline", podMessage: "" };
  const argo = await startArgo({ apps: [web({ releases: [webRelease("1"), webRelease("2", { fault })] })] });
  const preview = await argo.server.ask("argocd_sync", { name: "web" });
  expect(await argo.fail("argocd_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "The sync of web to 839ce68 was applied, but the app is Synced and Degraded.
    degraded: "Deployment/web: exceeded its progress deadline"
    Undo: argocd_rollback name=web id=0
    Next: argocd_describe name=web"
  `);
});

test("losing Argo CD while watching is not reported as a refusal", async () => {
  const argo = await startArgo({
    apps: [web()],
    intercept: (_, state) => (state.apps[0]!.operation ? refusal(500, "restarting") : undefined),
  });
  expect((await argo.change("argocd_sync", { name: "web" })).result).toMatchInlineSnapshot(`
    "The sync of web to 839ce68 was started, but its outcome is unknown: Argo CD at URL answered 500: restarting
    Undo: argocd_rollback name=web id=0
    Next: argocd_describe name=web"
  `);
});

test("chosen resources are synced alone", async () => {
  const argo = await startArgo();
  await argo.change("argocd_sync", { name: "nextcloud", resources: ["Deployment/nextcloud"], prune: true });
  expect(await argo.ask("argocd_describe", { name: "nextcloud" })).toContain(
    "out of sync: Secret/nextcloud-admin, PersistentVolumeClaim/nextcloud-previews (not in Git)\n",
  );
});

test("it refuses a guessed name, a closed window and a second operation", async () => {
  const argo = await startArgo();
  expect(await argo.fail("argocd_sync", { name: "nextcl" })).toContain("Did you mean nextcloud?");
  argo.state.isSyncWindowClosed = true;
  expect(await argo.fail("argocd_sync", { name: "nextcloud" })).toMatchInlineSnapshot(
    `"A sync window of project home blocks syncing nextcloud now. argocd_list_projects shows the windows."`,
  );
  Object.assign(argo.app("nextcloud").operationState!, { phase: "Running", finishedAt: undefined });
  expect(await argo.fail("argocd_sync", { name: "nextcloud" })).toMatchInlineSnapshot(
    `"nextcloud already has an operation running. Follow it with argocd_describe name=nextcloud, or end it with argocd_terminate name=nextcloud."`,
  );
});

test("a synced app points to a refresh, and its hooks can be run again", async () => {
  const argo = await startArgo({ apps: [web({ deployed: [5000, 3000] })] });
  const hook = { group: "batch", kind: "Job", namespace: "shop", name: "migrate", hookType: "PreSync" };
  Object.assign(argo.app("web").operationState!.syncResult!, { resources: [hook] });
  expect(await argo.ask("argocd_sync", { name: "web" })).toMatchInlineSnapshot(
    `"Nothing to do: web has nothing to apply at 839ce68 (Git as seen lately). For a newer commit, first call argocd_refresh name=web."`,
  );
  expect(await argo.ask("argocd_sync", { name: "web", rerun: true })).toContain("hooks: the last sync ran Job/migrate");
});
