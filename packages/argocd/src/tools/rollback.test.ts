import { expect, test } from "vitest";
import { startArgo, web } from "../../test/argo.js";

test("the demo's bad rollout is undone in two steps", async () => {
  const argo = await startArgo();
  expect(await argo.fail("argocd_rollback", { name: "zigbee2mqtt" })).toMatchInlineSnapshot(
    `"Argo CD does not roll back zigbee2mqtt while auto-sync is on. Revert the commit in Git, or first call argocd_set_auto_sync name=zigbee2mqtt enabled=false."`,
  );
  await argo.change("argocd_set_auto_sync", { name: "zigbee2mqtt", enabled: false });
  const { preview, result } = await argo.change("argocd_rollback", { name: "zigbee2mqtt" });
  expect(preview).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on argocd, URL; risk: disruptive.
    Warning: Git does not change, so the next sync undoes this.
    deployed: 12d ago
    commit: "Add zigbee2mqtt" (renovate)
    Update, live → Git (quoted data):
    > Deployment/zigbee2mqtt
    >   spec.template.spec.containers[zigbee2mqtt].image: koenkk/zigbee2mqtt:2.0.0 → koenkk/zigbee2mqtt:1.42.0
    To apply, call argocd_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Roll zigbee2mqtt back to deployment 0 (6e329cf): update 1 resource"
  `);
  expect(result).toMatchInlineSnapshot(`
    "The rollback of zigbee2mqtt to deployment 0 (6e329cf) succeeded. The app is OutOfSync and Healthy.
    Undo: argocd_rollback name=zigbee2mqtt id=1"
  `);
  expect(argo.writes().at(-1)!.body).toEqual({ id: 0, appNamespace: "argocd" });
});

test("what the cluster has added is not shown as a change", async () => {
  const app = web({ deployed: [5000, 3000] });
  const { spec } = app.live[0] as any;
  spec.progressDeadlineSeconds = 600;
  spec.template.spec.containers.unshift({ name: "injected", image: "proxy:1" });
  const preview = await (await startArgo({ apps: [app] })).ask("argocd_rollback", { name: "web", id: 0 });
  expect(preview.match(/^>.*/gm)).toEqual([
    "> Deployment/web",
    ">   spec.template.spec.containers[web].image: web:2 → web:1",
  ]);
});

test("other Helm values are previewed as such", async () => {
  const app = web({ deployed: [5000, 3000] });
  app.spec.source!.helm = { values: "replicaCount: 3\nrelay: canary-relay\n" };
  expect(await (await startArgo({ apps: [app] })).ask("argocd_rollback", { name: "web" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on argocd, URL; risk: disruptive.
    Warning: That deployment had other source settings, so its effect on each resource cannot be previewed.
    Warning: Git does not change, so the next sync undoes this.
    deployed: 3d ago
    commit: "Web 1" (renovate)
    Source settings, now → then (quoted data):
    > - helm.values.replicaCount: 3
    > - helm.values.relay: [redacted]
    To apply, call argocd_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Roll web back to deployment 0 (958d133)"
  `);
});

test("after a failed sync it goes back to the last one that worked", async () => {
  const argo = await startArgo();
  argo.app("nextcloud").operationState!.phase = "Failed";
  expect(await argo.ask("argocd_rollback", { name: "nextcloud" })).toContain("back to deployment 1 ");
});

test("an unknown id lists the known ones", async () => {
  expect(await (await startArgo()).fail("argocd_rollback", { name: "nextcloud", id: 7 })).toMatchInlineSnapshot(
    `"nextcloud has no deployment 7. Its history has 1, 0."`,
  );
});
