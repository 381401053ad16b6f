// Without an Argo CD URL, on the real API server. No controller runs, so the test writes each status itself.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { demoState } from "../src/demo/story.js";
import { applicationOf } from "../src/demo/views.js";
import { argocd } from "../src/index.js";
import { readContract } from "./contracts.js";

const CRD = "applications.argoproj.io";
const MINIMAL_CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: CRD },
  spec: {
    group: "argoproj.io",
    scope: "Namespaced",
    names: { kind: "Application", plural: "applications" },
    versions: [
      {
        name: "v1alpha1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
};

const { KUBECONFIG } = process.env;
if (!process.env.LAB_STATE) throw new Error("Run this inside the lab.");
const suffix = randomBytes(3).toString("hex");
const [main, other] = [`argocd-${suffix}`, `team-${suffix}`];
const kubectl = (args: string[], input?: object) =>
  execFileSync("kubectl", args, { input: input && JSON.stringify(input), encoding: "utf8" });
const start = (kubeconfig = KUBECONFIG) =>
  startTestServer({ plugins: [argocd], env: { KUBECONFIG: kubeconfig, HOMELAB_WRITES: "all" } });

let server: TestServer;
let withoutCrd: string;

beforeAll(async () => {
  server = await start();
  withoutCrd = await server.fail("argocd_list_apps");
  kubectl(["create", "-f", "-"], process.env.CONTRACTS_DIR ? readContract("application-crd.yaml") : MINIMAL_CRD);
  await vi.waitFor(() => server.ask("argocd_list_apps"), { timeout: 120_000, interval: 250 });
  for (const namespace of [main, other]) kubectl(["create", "namespace", namespace]);
  const kind = { apiVersion: "argoproj.io/v1alpha1", kind: "Application" };
  const apps = demoState().apps.map((app) => ({
    ...kind,
    ...applicationOf(app, false),
    metadata: { name: app.metadata.name, namespace: app.metadata.namespace === "argocd" ? main : other },
  }));
  const { spec } = demoState().apps[0]!;
  const untouched = { ...kind, metadata: { name: "brand-new", namespace: main }, spec };
  kubectl(["create", "-f", "-"], { apiVersion: "v1", kind: "List", items: [...apps, untouched] });
});

afterAll(async () => {
  await server.close();
  kubectl(["delete", "crd", CRD, "--ignore-not-found"]);
  kubectl(["delete", "namespace", main, other, "--ignore-not-found", "--wait=false"]);
});

test("a cluster without Argo CD says so", () => {
  expect(withoutCrd).toMatch(/^Argo CD is not installed in context /);
});

test("apps in every namespace are listed, problems first", async () => {
  const answer = await server.ask("argocd_list_apps");
  expect(answer).toMatch(/^Apps: 7, 5 with problems\.\n.*\nzigbee2mqtt \| Synced \| Degraded/);
  expect(answer).toContain("brand-new | Unknown | Unknown");
  expect(answer).toContain("grafana | Synced | Healthy");
  expect(await server.ask("argocd_overview")).toContain("zigbee2mqtt (Argo CD): degraded");
});

test("an app is described without its secrets", async () => {
  const answer = await server.ask("argocd_describe", { name: "grafana" });
  expect(answer).toContain("source 2: https://git.example.com/homelab/apps.git at main");
  expect(answer).toContain(`app namespace: ${other}`);
  expect(answer).not.toContain("canary-");
  expect(await server.ask("argocd_describe", { name: "zigbee2mqtt" })).toContain("does not say which resource");
  expect(await server.ask("argocd_describe", { name: "brand-new" })).toContain("last sync: none on record");
  expect(await server.ask("argocd_history", { name: "nextcloud" })).toContain("Deployments of nextcloud: 2.");
  expect(await server.fail("argocd_describe", { name: "grafna" })).toContain("Did you mean grafana?");
});

test("the other tools say what they need", async () => {
  const named = ["diff", "logs", "refresh", "sync", "rollback", "terminate"].map((tool) => [
    tool,
    { name: "nextcloud" },
  ]);
  const plain = ["list_projects", "list_clusters", "list_appsets"].map((tool) => [tool, {}]);
  for (const [tool, args] of [...named, ...plain, ["set_auto_sync", { name: "gitea", enabled: false }]])
    expect(await server.fail(`argocd_${tool}`, args as never)).toContain("Set ARGOCD_URL");
});

test("a Role in one namespace is enough", async () => {
  kubectl(["-n", other, "create", "role", "reader", "--verb=get,list", `--resource=${CRD}`]);
  kubectl(["-n", other, "create", "rolebinding", "reader", "--role=reader", "--user=reader"]);
  const config = JSON.parse(kubectl(["config", "view", "--minify", "--flatten", "-o", "json"]));
  config.users[0].user.as = "reader";
  config.contexts[0].context.namespace = other;
  const folder = mkdtempSync(join(tmpdir(), "argocd-"));
  writeFileSync(join(folder, "config"), JSON.stringify(config));
  const limited = await start(join(folder, "config"));
  onTestFinished(async () => {
    await limited.close();
    rmSync(folder, { recursive: true });
  });
  await expect
    .poll(() => limited.ask("argocd_list_apps"), { timeout: 30_000 })
    .toMatch(/^Apps: 1\.\n.*\ngrafana .*\nNot checked: apps outside namespace team-/);
});
