import { expect, test } from "vitest";
import { startPangolin } from "../../test/pangolin.js";
import { failure } from "../demo/server.js";
import { identityOf } from "./inventory.js";

test("disabled and unchecked resources are no problem", async () => {
  const { ask } = await startPangolin();
  expect(await ask("pangolin_overview")).toMatchInlineSnapshot(`
    "3 problems. pangolin (organisation homelab): 7 resources, 3 down.
    - photos.lab.example (Pangolin): down; health check asks port 3001, but the target is 192.0.2.30:2283
    - vaultwarden.lab.example (Pangolin): down; health check fails on 192.0.2.30:8222
    - gitea.lab.example (Pangolin): down; health check fails on gitea.dev.svc.cluster.local:3000"
  `);
});

test("an offline site is one problem, and none if it carries nothing", async () => {
  const { ask, state } = await startPangolin();
  state.sites[0]!.online = false;
  state.sites.push({ siteId: 4, niceId: "laptop", name: "laptop", type: "newt", online: false });
  expect(await ask("pangolin_overview")).toMatchInlineSnapshot(`
    "2 problems. pangolin (organisation homelab): 7 resources, 5 down.
    - site home (Pangolin): offline, which cuts off photos.lab.example, vaultwarden.lab.example and 2 more
    - gitea.lab.example (Pangolin): down; health check fails on gitea.dev.svc.cluster.local:3000"
  `);
  expect(await ask("pangolin_diagnose", { name: "https://jellyfin.lab.example" })).toContain(
    "first broken link is site home",
  );
});

test("one failing target of two degrades a resource", async () => {
  const { ask, resource } = await startPangolin();
  const { targets } = resource("jellyfin");
  targets.push({ ...targets[0]!, targetId: 150, ip: "192.0.2.31", hcHostname: "192.0.2.31" });
  expect(await ask("pangolin_overview")).toContain(
    "jellyfin.lab.example (Pangolin): degraded; health check fails on 192.0.2.31:8096",
  );
});

test("a key that may not list targets still finds what is down", async () => {
  const { ask } = await startPangolin(({ url }) =>
    url.pathname.endsWith("/targets") ? failure(403, "No permission") : undefined,
  );
  expect(await ask("pangolin_overview")).toMatch(
    /photos.lab.example \(Pangolin\): down[^]*Not checked: .*health check settings/,
  );
});

test.each([
  ["192.0.2.30", { endpoint: "192.0.2.30:80", host: "192.0.2.30" }],
  ["nas.lab.example", { endpoint: "nas.lab.example:80", host: "nas.lab.example" }],
  ["web.shop.svc.cluster.local", { ref: "k8s:Service/shop/web" }],
  ["web.shop", { ref: "k8s:Service/shop/web", endpoint: "web.shop:80", host: "web.shop" }],
  ["immich", { ref: "docker:container/immich", endpoint: "immich:80", host: "immich" }],
  ["localhost", {}],
])("a target at %s", (ip, identity) => {
  expect(identityOf({ ip, port: 80 })).toEqual(identity);
});
