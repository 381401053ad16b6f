import { expect, test } from "vitest";
import { startArgo, stuckWeb } from "../../test/argo.js";

test("a stuck sync is found and ended", async () => {
  const argo = await startArgo({ apps: [stuckWeb()] });
  expect(await argo.ask("argocd_overview")).toMatchInlineSnapshot(`
    "1 problem. argocd: apps 1/1 healthy, 0 synced.
    - web (Argo CD): sync stuck for 3d: "waiting for completion of hook batch/Job/migrate""
  `);
  const { preview, result } = await argo.change("argocd_terminate", { name: "web" });
  expect(preview).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on argocd, URL; risk: disruptive.
    Warning: Running hooks are deleted, and what has been applied stays.
    sync: Running for 3d, to 958d133, by admin: "waiting for completion of hook batch/Job/migrate"
    To apply, call argocd_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Terminate the running sync of web"
  `);
  expect(result).toMatchInlineSnapshot(`
    "The sync of web has ended. The app is OutOfSync and Healthy.
    Undo: argocd_sync name=web"
  `);
  expect(await argo.ask("argocd_terminate", { name: "web" })).toBe("Nothing to do: web has no operation running.");
});
