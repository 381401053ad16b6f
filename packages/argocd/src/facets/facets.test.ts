import { definePlugin } from "@homelab/mcp-core";
import { expect, test } from "vitest";
import * as z from "zod";
import { refusal, startArgo, web, webRelease } from "../../test/argo.js";
import { timestamp } from "../demo/model.js";
import { service } from "../demo/objects.js";
import { argocd } from "../index.js";

const settled = (name: string, story = {}) => {
  const app = web({ releases: [webRelease("1")], ...story });
  app.metadata.name = name;
  return app;
};
const drifted = (name: string, automated?: object) => {
  const app = settled(name, { syncPolicy: { automated } });
  (app.live[0] as any).spec.replicas = 5;
  return app;
};

test("drift that auto-sync is not fixing, and missing resources", async () => {
  const extra = settled("extra", { syncPolicy: { automated: { selfHeal: true } } });
  extra.live.push(service("shop/old", 80));
  const apps = [drifted("no-heal", {}), drifted("fought", { selfHeal: true }), extra, { ...settled("gone"), live: [] }];
  expect(await (await startArgo({ apps })).ask("argocd_overview")).toMatchInlineSnapshot(`
    "4 problems. argocd: apps 3/4 healthy, 0 synced.
    - extra (Argo CD): Service/old no longer in Git, and auto-sync does not prune
    - fought (Argo CD): Deployment/web drifted, despite self-heal
    - gone (Argo CD): missing: Deployment/web
    - no-heal (Argo CD): Deployment/web drifted, and self-heal is off"
  `);
});

test("no false alarm", async () => {
  const oldFailure = settled("old-failure");
  oldFailure.operationState!.phase = "Failed";
  const fault = { health: "Progressing", message: "", podMessage: "" };
  const starting = settled("starting", { releases: [webRelease("1", { fault })], deployed: [2] });
  const installing = { ...settled("installing"), live: [] };
  Object.assign(installing.operationState!, { phase: "Running", startedAt: timestamp(), finishedAt: undefined });
  const warned = drifted("warned");
  warned.conditions.push({ type: "OrphanedResourceWarning", message: "Application has 1 orphaned resources" });
  const aboutToSync = web({ syncPolicy: { automated: {} } });
  const argo = await startArgo({ apps: [drifted("manual"), oldFailure, starting, installing, warned, aboutToSync] });
  argo.state.clusters.push({
    name: "unused",
    server: "https://192.0.2.9",
    info: { connectionState: { status: "Unknown" } },
  });
  expect(await argo.ask("argocd_overview")).toMatchInlineSnapshot(`"No problems. argocd: apps 4/6 healthy, 2 synced."`);
});

test("one repository or cluster that is down is one problem", async () => {
  const apps = ["a", "b", "c", "edge-a", "edge-b"].map((name) => settled(name));
  for (const app of apps) {
    const isRemote = app.metadata.name.startsWith("edge");
    if (isRemote) app.spec.destination = { name: "edge", namespace: "shop" };
    const message = isRemote
      ? "Failed to load live state: timeout"
      : "rpc error: code = Unknown desc = authentication required";
    app.conditions.push({ type: "ComparisonError", message });
  }
  const argo = await startArgo({ apps });
  const connectionState = { status: "Failed", message: "dial tcp 192.0.2.50:6443: i/o timeout" };
  argo.state.clusters.push({
    name: "edge",
    server: "https://192.0.2.50:6443",
    config: { bearerToken: "canary-x" },
    info: { connectionState },
  });
  expect(await argo.ask("argocd_overview")).toMatchInlineSnapshot(`
    "2 problems. argocd: apps 3/5 healthy, 0 synced.
    - edge (Argo CD cluster): unreachable, 2 apps unknown: "dial tcp 192.0.2.50:6443: i/o timeout"
    - a, b and 1 more (Argo CD): cannot be compared: "authentication required""
  `);
});

test("clusters that cannot be listed are a gap", async () => {
  const argo = await startArgo({
    apps: [settled("web")],
    intercept: ({ url }) => (url.pathname.endsWith("/clusters") ? refusal(500, "no cache") : undefined),
  });
  expect(await argo.ask("argocd_overview")).toMatchInlineSnapshot(`
    "No problems in what was checked. argocd: apps 1/1 healthy, 1 synced.
    Not checked: argocd: clusters (Argo CD at URL answered 500: no cache)."
  `);
});

/** A cluster in which zigbee2mqtt crashes, with a tool that edits any Deployment. */
const cluster = definePlugin({
  id: "k8s",
  title: "Kubernetes",
  settings: z.object({}),
  detect: () => ({}),
  connect: () => ({}),
  tools: [
    {
      name: "k8s_edit",
      description: "Edit a Deployment.",
      input: { name: z.string() },
      plan: async ({ name }: any) => ({
        summary: `Edit ${name}`,
        risk: "disruptive",
        targets: [{ name, ref: `k8s:Deployment/${name}`, alters: "definition" }],
        fingerprint: name,
        subject: name,
        check: "k8s_edit",
      }),
      apply: async () => ({ summary: "Edited.", undo: false }),
    },
  ],
  facets: {
    inventory: async () =>
      ["home/zigbee2mqtt", "monitoring/grafana"].map((path, index) => ({
        ref: `k8s:Deployment/${path}`,
        kind: "Deployment",
        name: path.split("/")[1]!,
        isDown: index === 0,
      })),
    health: async () => ({
      counts: [],
      findings: [
        {
          subject: "home/zigbee2mqtt",
          problem: "crash loop",
          severity: "critical",
          about: { ref: "k8s:Deployment/home/zigbee2mqtt" },
        },
      ],
    }),
  },
});

test("a degraded app is folded under its workload's fault", async () => {
  const argo = await startArgo({ plugins: [cluster, argocd] });
  expect(await argo.ask("lab_overview")).toMatchInlineSnapshot(`
    "3 problems. argocd: apps 3/6 healthy, 5 synced.
    - home/zigbee2mqtt: crash loop; Argo CD app zigbee2mqtt is degraded
    - gitea (Argo CD): progressing for a while: Deployment/gitea
    - woodpecker (Argo CD): progressing for a while: Deployment/woodpecker"
  `);
});

test("only self-heal is said to put a change back", async () => {
  const argo = await startArgo({ plugins: [cluster, argocd] });
  const edit = (name: string) => argo.ask("lab_call", { name: "k8s_edit", args: { name } });
  expect(await edit("home/zigbee2mqtt")).toMatch(/^Warning: .*Argo CD app zigbee2mqtt/m);
  expect(await edit("monitoring/grafana")).not.toContain("Warning");
});

test("the timeline has syncs with their revisions, and failed ones", async () => {
  const argo = await startArgo({ plugins: [cluster, argocd] });
  Object.assign(argo.app("nextcloud").operationState!, {
    phase: "Failed",
    message: "hook failed",
    finishedAt: timestamp(Date.now() - 600_000),
  });
  expect(await argo.ask("lab_changes", { since: "2h" })).toMatchInlineSnapshot(`
    "2 changes since 2h ago, newest first.
    lately nextcloud (Argo CD): sync to d7854df failed: "hook failed"
    lately zigbee2mqtt (Argo CD): synced 6e329cf → 8b6b477 by auto-sync
    How far back each source reaches: argocd: each app's kept history, 10 syncs by default; this server: its audit trail."
  `);
});

test("thirty troubled apps among two hundred are read singly, and the list once", async () => {
  const fault = { health: "Degraded", message: "no replicas", podMessage: "" };
  const apps = Array.from({ length: 200 }, (_, index) => {
    const app = web({ releases: [webRelease("1", index < 30 ? { fault } : {})] });
    return { ...app, metadata: { ...app.metadata, name: `web-${index}` } };
  });
  const { ask, requests } = await startArgo({ apps });
  expect(await ask("argocd_overview")).toMatch(/^30 problems/);
  const lists = requests.filter(({ url }) => url.pathname.endsWith("/applications"));
  expect(lists.map(({ url }) => url.searchParams.has("fields"))).toEqual([true]);
});
