import { expect, test } from "vitest";
import { project } from "../src/demo/views.js";
import { startArgo } from "./argo.js";
import { readContract } from "./contracts.js";

/** Every answer that an Application alone can give. */
async function answersFor(file: string) {
  const recorded = readContract(file);
  const { name } = recorded.metadata;
  const argo = await startArgo({
    intercept({ url }) {
      if (url.pathname.endsWith("/applications"))
        return Response.json({ items: [project(recorded, url.searchParams.get("fields")!)] });
      if (url.pathname.endsWith("/resource-tree")) return Response.json({});
      if (url.pathname.endsWith(`/${name}`)) return Response.json(recorded);
    },
  });
  return {
    overview: await argo.ask("argocd_overview"),
    list: await argo.ask("argocd_list_apps"),
    describe: await argo.ask("argocd_describe", { name }),
    history: await argo.ask("argocd_history", { name }),
  };
}

test("a healthy app", async () => {
  const { overview, list, describe, history } = await answersFor("applications/rest-get-healthy.json");
  expect(overview).toMatch(/^No problems\./);
  expect(list).toContain("test-app | Synced | Healthy | off");
  expect(describe).toMatch(/last sync: Succeeded \d+d ago, to 53e28ff, by admin/);
  expect(history).toMatch(/^1 \| .*\n0 \| /m);
});

test("a degraded Helm app in another namespace", async () => {
  const { overview, describe, history } = await answersFor("applications/degraded-helm-other-namespace.yaml");
  expect(overview).toMatch(/^1 problem.*\n.*degraded: .*exceeded its progress deadline/);
  expect(describe).toContain("is Synced and Degraded");
  expect(describe).toContain("app namespace: argo-apps");
  expect(describe).toContain("defined by: app argo-apps/snipe-it-wrapper");
  expect(history).toMatch(/^5 \| .*snipeit\.debug: true → false/m);
});

test("an app with missing resources", async () => {
  const { overview, describe } = await answersFor("applications/out-of-sync-missing.yaml");
  expect(overview).toMatch(/^1 problem.*\n.*missing: SealedSecret\/test-healthcheck-secret, Certificate\//);
  expect(describe).toContain("Certificate/test-certificate-v1 Missing");
});

test("a failed sync", async () => {
  const { overview, describe, history } = await answersFor("authored/failed-sync.json");
  expect(overview).toMatch(/sync failed .*field is immutable/);
  expect(describe).toMatch(/Failed in that sync:\nDeployment\/guestbook-ui: .*field is immutable/);
  expect(history).toContain("last sync: Failed");
});
