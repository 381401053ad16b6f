import { expect, test } from "vitest";
import { refusal, startArgo, web } from "../../test/argo.js";

test("deployments with their commits, for one source and for several", async () => {
  const argo = await startArgo();
  expect(await argo.ask("argocd_history", { name: "nextcloud" })).toMatchInlineSnapshot(`
    "Deployments of nextcloud: 2.
    id | deployed | revision | by | commit
    1 | 9d ago | d7854df | admin | "Update Nextcloud to 31.0.6" (renovate)
    0 | 30d ago | 76fdcf7 | admin | "Add Nextcloud" (renovate)"
  `);
  expect(await argo.ask("argocd_history", { name: "grafana" })).toMatchInlineSnapshot(`
    "Deployments of grafana: 1.
    id | deployed | revision | by | commit
    0 | 4d ago | 9.2.10+437d968 | auto-sync | "Keep Grafana's data on a volume" (renovate)"
  `);
});

test("changed Helm values are named, even when the repository is down", async () => {
  const app = web({ deployed: [5000, 3000] });
  for (const entry of app.history) {
    const valuesObject = { image: { tag: `v${entry.id}` }, relay: `canary-${entry.id}` };
    entry.source = { repoURL: "https://charts.example.com", helm: { valuesObject } };
  }
  const argo = await startArgo({
    apps: [app],
    intercept: ({ url }) => (url.pathname.endsWith("/metadata") ? refusal(500, "repository not found") : undefined),
  });
  expect(await argo.ask("argocd_history", { name: "web" })).toMatchInlineSnapshot(`
    "Deployments of web: 2.
    id | deployed | revision | by | settings
    1 | 2d2h ago | 839ce68 | admin | helm.valuesObject.image.tag: v0 → v1, helm.valuesObject.relay changes (its values are hidden)
    0 | 3d ago | 958d133 | admin | -"
  `);
});
