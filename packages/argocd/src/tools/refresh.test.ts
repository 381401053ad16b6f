import { expect, test } from "vitest";
import { startArgo, web, webRelease } from "../../test/argo.js";

test("a refresh happens only once confirmed, and reports the new commit", async () => {
  const argo = await startArgo({ apps: [web({ deployed: [5000, 3000] })], person: false });
  argo.app("web").releases.push(webRelease("3"));
  await argo.ask("argocd_refresh", { name: "web" });
  expect(argo.requests.filter(({ url }) => url.searchParams.has("refresh"))).toEqual([]);
  expect((await argo.change("argocd_refresh", { name: "web", hard: true })).result).toMatchInlineSnapshot(`
    "web is OutOfSync and Healthy; Git is now at d0787d0.
    Undo: none needed
    Next: argocd_diff name=web"
  `);
  expect(argo.requests.at(-1)!.url.searchParams.get("refresh")).toBe("hard");
});

test("a hard refresh under auto-sync needs a person", async () => {
  const preview = await (await startArgo()).ask("argocd_refresh", { name: "grafana", hard: true });
  expect(preview).toContain("risk: disruptive");
});
