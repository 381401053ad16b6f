import { expect, test } from "vitest";
import { startArgo, web } from "../../test/argo.js";

test("switching it off warns of the app's owner, and the undo restores its options", async () => {
  const argo = await startArgo();
  const { preview, result } = await argo.change("argocd_set_auto_sync", { name: "gitea", enabled: false });
  expect(preview).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on argocd, URL; risk: disruptive.
    Warning: The ApplicationSet dev-tools defines this app, and may put the setting back.
    To apply, call argocd_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Switch auto-sync of gitea from on+prune+self-heal to off"
  `);
  expect(result).toMatchInlineSnapshot(`
    "Auto-sync of gitea is off.
    Undo: argocd_set_auto_sync name=gitea enabled=true prune=true selfHeal=true"
  `);
  expect(await argo.ask("argocd_set_auto_sync", { name: "gitea", enabled: false })).toContain("Nothing to do");
  await argo.change("argocd_set_auto_sync", { name: "gitea", enabled: true, prune: true, selfHeal: true });
  expect(argo.app("gitea").spec.syncPolicy).toEqual({ automated: { prune: true, selfHeal: true } });
});

test("switching it on is as risky as the sync that follows", async () => {
  const argo = await startArgo();
  expect(await argo.ask("argocd_set_auto_sync", { name: "nextcloud", enabled: true })).toContain("risk: disruptive");
  const preview = await argo.ask("argocd_set_auto_sync", { name: "nextcloud", enabled: true, prune: true });
  expect(preview).toContain("risk: irreversible");
  expect(preview).toContain("Prune (delete):\nPersistentVolumeClaim/nextcloud-previews");
});

test("a policy with enabled: false is off, and keeps its options", async () => {
  const argo = await startArgo({ apps: [web({ syncPolicy: { automated: { enabled: false, selfHeal: true } } })] });
  expect(await argo.ask("argocd_describe", { name: "web" })).toContain("auto-sync: off");
  await argo.change("argocd_set_auto_sync", { name: "web", enabled: true });
  expect(argo.app("web").spec.syncPolicy).toEqual({ automated: { enabled: true, selfHeal: true } });
});
