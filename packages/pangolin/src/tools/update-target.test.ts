import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startPangolin } from "../../test/pangolin.js";
import { failure } from "../demo/server.js";

const FIX = { name: "photos", checkPort: 2283 };

test("a fixed check stays on, keeps its headers, and is watched until it passes", async () => {
  const { change, resource } = await startPangolin();
  const before = structuredClone(resource("photos").targets[0]);
  expect(await change("pangolin_update_target", FIX)).toMatchInlineSnapshot(`
    {
      "preview": "Nothing has changed yet. Preview on pangolin, organisation homelab; risk: disruptive.
    Impact: resting on it: 1 URL (photos.lab.example).
    health check will be: GET http://192.0.2.30:2283/api/server/ping
    To apply, call pangolin_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Update target 192.0.2.30:2283 of photos.lab.example: checkPort 3001 → 2283",
      "result": "Target 192.0.2.30:2283 of photos.lab.example is updated and healthy.
    Undo: pangolin_update_target name=photos.lab.example checkPort=3001",
    }
  `);
  expect(resource("photos").targets[0]).toEqual({ ...before, hcPort: 2283 });
});

test("a fix that does not help is a failure with a way back", async () => {
  const { server, fail } = await startPangolin();
  const preview = await server.ask("pangolin_update_target", { ...FIX, checkPort: 9 });
  expect(await fail("pangolin_confirm", planIn(preview))).toMatch(/still fails[^]*checkPort=3001/);
});

test("a check follows its target, and an open resource that is pointed elsewhere warns", async () => {
  const { ask } = await startPangolin();
  const preview = await ask("pangolin_update_target", { name: "jellyfin", host: "192.0.2.11", port: 8006 });
  expect(preview).toContain("health check will be: GET http://192.0.2.11:8006/health");
  expect(preview).toContain("anyone on the internet can reach 192.0.2.11:8006");
});

test("a target is never guessed, and the same settings are nothing to do", async () => {
  const { ask, fail, resource, requests } = await startPangolin();
  const { targets } = resource("photos");
  targets.push({ ...targets[0]!, targetId: 150, ip: "192.0.2.31" });
  expect(await fail("pangolin_update_target", FIX)).toContain("101 (192.0.2.30:2283) or 150 (192.0.2.31:2283)");
  expect(await ask("pangolin_update_target", { ...FIX, target: 150 })).toContain("Update target 192.0.2.31:2283");
  expect(await ask("pangolin_update_target", { name: "jellyfin", port: 8096 })).toContain("already has");
  expect(await fail("pangolin_update_target", { name: "jellyfin" })).toContain("Say what to change");
  expect(requests.filter(({ method }) => method !== "GET")).toEqual([]);
});

test("a target that was edited after the preview is left alone", async () => {
  const { server, fail, resource } = await startPangolin();
  const preview = await server.ask("pangolin_update_target", FIX);
  resource("photos").targets[0]!.hcPath = "/other";
  await fail("pangolin_confirm", planIn(preview));
  expect(resource("photos").targets[0]!.hcPort).toBe(3001);
});

test("trouble after the update is not a refusal", async () => {
  let isUpdated = false;
  const { change } = await startPangolin(({ method }) => {
    if (isUpdated) return failure(500, "An error occurred");
    isUpdated = method === "POST";
  });
  expect((await change("pangolin_update_target", FIX)).result).toContain("is updated, but could not be read back");
});
