import { expect, test } from "vitest";
import { refusal, startArgo, web } from "../../test/argo.js";

test("a degraded app names its unhealthy resources and pods", async () => {
  expect(await (await startArgo()).ask("argocd_describe", { name: "zigbee" })).toMatchInlineSnapshot(`
    "zigbee2mqtt is Synced and Degraded, compared lately.
    last sync: Succeeded lately, to 8b6b477, by auto-sync
    Unhealthy:
    Deployment/zigbee2mqtt Degraded: "Deployment 'zigbee2mqtt' exceeded its progress deadline"
    Pod/zigbee2mqtt-7d9c6b5f4-x2k8p Degraded: "back-off 5m0s restarting failed container=zigbee2mqtt"
    source: https://git.example.com/homelab/apps.git apps/zigbee2mqtt at main
    revision: 8b6b477
    destination: home
    project: home
    auto-sync: on+prune+self-heal
    resources: Deployment 1, Service 1
    images: koenkk/zigbee2mqtt:2.0.0
    Next: argocd_logs name=zigbee2mqtt; argocd_history name=zigbee2mqtt"
  `);
});

test("a multi-source app outside the argocd namespace", async () => {
  expect(await (await startArgo()).ask("argocd_describe", { name: "grafana" })).toMatchInlineSnapshot(`
    "grafana is Synced and Healthy, compared lately.
    last sync: Succeeded 4d ago, to 9.2.10+437d968, by auto-sync
    source 1: https://grafana.github.io/helm-charts chart grafana at 9.2.10; value files $values/apps/grafana/values.yaml; 65B of inline values; parameters smtp.relay
    source 2: https://git.example.com/homelab/apps.git at main; as $values
    revision: 9.2.10+437d968
    destination: monitoring
    project: default
    app namespace: monitoring
    auto-sync: on+prune
    resources: Deployment 1, Service 1
    images: grafana/grafana:12.0.2"
  `);
});

test("a mistyped name, which Argo CD answers with 403, suggests the right one", async () => {
  const argo = await startArgo();
  expect(await argo.fail("argocd_describe", { name: "nextclod" })).toMatchInlineSnapshot(
    `"No Argo CD app named "nextclod". Did you mean nextcloud?"`,
  );
  expect(await argo.fail("argocd_describe", { name: "../clusters" })).toContain("No Argo CD app named");
});

test("namesakes in two namespaces are told apart", async () => {
  const argo = await startArgo({ apps: [web(), web({ appNamespace: "team", project: "team" })] });
  expect(await argo.fail("argocd_describe", { name: "web" })).toMatchInlineSnapshot(
    `""web" matches 2: argocd/web, team/web. Name one."`,
  );
  expect(await argo.ask("argocd_describe", { name: "team/web" })).toContain("project: team");
  expect(await argo.ask("argocd_list_apps")).toMatch(/^argocd\/web .*\nteam\/web /m);
});

test("a Helm error is cut to its cause, without the values that it repeats", async () => {
  const helm = { parameters: [{ name: "relay", value: "canary-one" }], values: "db:\n  adminPassword: canary-two\n" };
  const app = web({ source: { repoURL: "https://charts.example.com", chart: "web", helm } });
  const message =
    "Failed to load target state: failed to generate manifest for source 1 of 1: rpc error: code = Unknown desc = " +
    "`helm template . --name-template web --set relay=canary-one --include-crds` failed exit status 1: " +
    "Error: canary-two is too short";
  app.conditions.push({ type: "ComparisonError", message });
  const argo = await startArgo({ apps: [app] });
  expect(await argo.ask("argocd_describe", { name: "web" })).toMatchInlineSnapshot(`
    "web is of unknown sync status and Healthy, compared lately.
    Conditions:
    ComparisonError: "helm template failed: Error: [redacted] is too short"
    last sync: Succeeded 3d ago, to 958d133, by admin
    out of sync: Deployment/web
    source: https://charts.example.com chart web at HEAD; 32B of inline values; parameters relay
    revision: 839ce68
    destination: shop
    project: default
    auto-sync: off
    resources: Deployment 1
    images: web:1"
  `);
  expect(await argo.fail("argocd_diff", { name: "web" })).toMatchInlineSnapshot(
    `"Argo CD has not compared web with Git: "helm template failed: Error: [redacted] is too short". Fix that, then call argocd_refresh name=web."`,
  );
  expect(await argo.fail("argocd_sync", { name: "web", prune: true })).toContain("has not compared");
});

test("without the resource tree it says what it could not check", async () => {
  const argo = await startArgo({
    intercept: ({ url }) =>
      url.pathname.endsWith("resource-tree") ? refusal(500, "cache: key is missing") : undefined,
  });
  expect(await argo.ask("argocd_describe", { name: "zigbee2mqtt" })).toMatch(
    /Degraded: .*\nPods were not checked: .*key is missing/,
  );
});

test("Helm values that only name things are not masked", async () => {
  const valuesObject = { auth: { username: "shop-user", existingSecret: "shop-db-2" }, tls: { secret: "web-tls-1" } };
  const app = web({ source: { repoURL: "https://charts.example.com", chart: "web", helm: { valuesObject } } });
  app.live.push({ kind: "Secret", metadata: { name: "web-tls-1", namespace: "shop" } });
  app.conditions.push({ type: "SyncError", message: "shop-user cannot use shop-db-2 or web-tls-1" });
  const answer = await (await startArgo({ apps: [app] })).ask("argocd_describe", { name: "web" });
  expect(answer).toContain("shop-user cannot use shop-db-2 or web-tls-1");
});
