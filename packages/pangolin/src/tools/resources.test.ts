import { expect, test } from "vitest";
import { startPangolin } from "../../test/pangolin.js";
import { demoResource } from "../demo/story.js";

test("resources, problems first", async () => {
  const { ask } = await startPangolin();
  expect(await ask("pangolin_resources")).toMatchInlineSnapshot(`
    "Resources: 9, 3 with problems.
    address | state | login | targets
    photos.lab.example | down (health check fails) | SSO | 192.0.2.30:2283
    vaultwarden.lab.example | down (health check fails) | SSO | 192.0.2.30:8222
    gitea.lab.example | down (health check fails) | SSO | gitea.dev.svc.cluster.local:3000
    jellyfin.lab.example | healthy | none | 192.0.2.30:8096
    sonarr.lab.example | healthy | SSO | 192.0.2.30:8989
    pihole.lab.example | disabled | none | 192.0.2.30:8053
    grafana.lab.example | healthy | SSO | grafana.monitoring.svc.cluster.local:3000
    nextcloud.lab.example | healthy | password | nextcloud.home.svc.cluster.local:80
    tcp/2222 | disabled | none | 192.0.2.40:22"
  `);
});

test("unprotected resources are found past the first page, and a raw port has no login", async () => {
  const { ask, state, resource } = await startPangolin();
  for (let id = 10; id < 620; id++)
    state.resources.push(
      demoResource(id, `app${id}`, { ip: "10.0.0.1", port: 80, hcEnabled: false }, { sso: id !== 619 }),
    );
  resource("nas-sftp").enabled = true;
  expect(await ask("pangolin_resources", { unprotected: true })).toMatchInlineSnapshot(`
    "Enabled resources without Pangolin authentication: 3.
    address | state | targets (in every row, login: none)
    jellyfin.lab.example | healthy | 192.0.2.30:8096
    tcp/2222 | unchecked | 192.0.2.40:22
    app619.lab.example | unchecked | 10.0.0.1:80
    An app may have a login of its own. Access rules, which can block or bypass a login, are not read."
  `);
});

test("a search finds what a machine serves, and a slip suggests a name", async () => {
  const { ask, fail } = await startPangolin();
  expect(await ask("pangolin_resources", { search: "192.0.2.40" })).toMatch(/: 1\.\n.*\ntcp\/2222 /);
  expect(await fail("pangolin_resources", { search: "fotos" })).toContain("Did you mean photos?");
});

test("a resource by its URL, with a check that asks the wrong port", async () => {
  const { ask } = await startPangolin();
  expect(await ask("pangolin_describe", { name: "https://photos.lab.example/albums" })).toMatchInlineSnapshot(`
    "photos.lab.example ("photos") is down (health check fails). Login: SSO.
    target | address | scheme | site | health | check | check headers
    101 | 192.0.2.30:2283 | http | home | unhealthy | GET http://192.0.2.30:3001/api/server/ping | x-api-key
    The health check asks port 3001, but the target is 192.0.2.30:2283.
    Next: pangolin_update_target name=photos.lab.example checkPort=2283"
  `);
  expect(await ask("pangolin_describe", { name: "sonarr" })).toContain("8989/ping?…");
});

test("a local site is not offline", async () => {
  const { ask } = await startPangolin();
  expect(await ask("pangolin_sites")).toMatchInlineSnapshot(`
    "Sites: 3.
    site | type | online | resources | in | out | newt
    home | newt | yes | 4 | 8Gi | 89Gi | 1.10.2
    cluster | newt | yes | 3 | 610Mi | 4.2Gi | 1.10.2
    vps | local | - | - | - | - | -"
  `);
});

test("a wrong address or key says what to check", async () => {
  const dashboard = await startPangolin(() => new Response("Not found", { status: 404 }));
  expect(await dashboard.fail("pangolin_sites")).toContain("enable_integration_api");
  const stranger = await startPangolin(undefined, { PANGOLIN_TOKEN: "a.wrong-key" });
  expect(await stranger.fail("pangolin_sites")).toContain("401: Invalid API key");
});
