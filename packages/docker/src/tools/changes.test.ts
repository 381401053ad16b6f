import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, it, onTestFinished } from "vitest";
import { startDemo, steady } from "../../test/demo.js";

const both = ({ preview, result }: { preview: string; result: string }) => steady(`${preview}\n---\n${result}`);

it("previews without sending a change", async () => {
  const { server, wire } = await startDemo();
  for (const tool of ["stop", "restart", "update", "remove"]) await server.ask(`docker_${tool}`, { name: "gluetun" });
  await server.ask("docker_prune");
  expect(wire.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);
});

it("stops a project and starts it again", async () => {
  const { server } = await startDemo();
  expect(steady((await server.change("docker_stop", { name: "photos" })).result)).toMatchInlineSnapshot(`
    "immich stopped; immich-postgres stopped; immich-redis stopped.
    Undo: docker_start name=project:photos"
  `);
  expect(await server.ask("docker_stop", { name: "photos" })).toMatchInlineSnapshot(
    `"Nothing to do: project photos is already stopped."`,
  );
  const { preview } = await server.change("docker_start", { name: "photos" });
  expect(preview).toContain("order: immich-postgres, immich-redis; then immich");
});

it("says when a restart does not help", async () => {
  const { server } = await startDemo();
  const plan = planIn(await server.ask("docker_restart", { name: "vaultwarden" }));
  expect(await server.fail("docker_confirm", plan)).toMatchInlineSnapshot(
    `"vaultwarden started, but: restarting x1, exit 1: "cannot open /data/db.sqlite3: permission denied"."`,
  );
});

it("does not call a restart refused when only watching it failed", async () => {
  const { server, wire } = await startDemo();
  wire.intercept = ({ method }) =>
    method === "GET" && wire.requests.some((request) => request.endsWith("/restart"))
      ? new Response("busy", { status: 500 })
      : undefined;
  expect((await server.change("docker_restart", { name: "sonarr" })).result).toContain(
    "was started, but could not be watched",
  );
});

it("updates, keeps the old container out of the way, and goes back", async () => {
  const { server, engine } = await startDemo();
  const before = engine.container("sonarr");
  expect(await server.ask("docker_update", { name: "radarr" })).toMatchInlineSnapshot(
    `"Nothing to do: radarr already runs the newest lscr.io/linuxserver/radarr:latest."`,
  );
  expect(both(await server.change("docker_update", { name: "sonarr" }))).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on docker, tcp://ENGINE; risk: disruptive.
    Warning: A new version may migrate its data, and going back does not undo that.
    Warning: Compose manages it: the next \`compose up\` of media removes the kept container.
    Impact: resting on it: 1 URL (sonarr.lab.example).
    image: lscr.io/linuxserver/sonarr:latest (0b6f2297c676) → lscr.io/linuxserver/sonarr:latest (digest 7555c6e79b61)
    kept: settings, ports, networks, aliases, fixed addresses and mounts; not files outside mounts
    summary: Update sonarr to the newest lscr.io/linuxserver/sonarr:latest
    ---
    Updated to lscr.io/linuxserver/sonarr:latest (0fe8ead955d9). sonarr is healthy after T. The replaced container is kept as sonarr-replaced-b96c53.
    Undo: docker_rollback name=sonarr"
  `);
  expect(await server.fail("docker_start", { name: before.Name })).toContain("docker_rollback name=sonarr");
  expect(await server.ask("docker_start", { name: "media" })).toMatch(/^Nothing to do/);
  expect(await server.ask("docker_prune", { kind: "containers" })).toContain("the way back for sonarr");
  await server.change("docker_rollback", { name: "sonarr" });
  expect(engine.container("sonarr")).toBe(before);
  expect(await server.fail("docker_rollback", { name: "sonarr" })).toContain("No earlier container is kept");
});

it("changes nothing when a pull fails half way, or the tag moves after the preview", async () => {
  const { server, engine, wire } = await startDemo();
  const stale = planIn(await server.ask("docker_update", { name: "sonarr" }));
  engine.publish("lscr.io/linuxserver/sonarr:latest", 240, Date.now());
  expect(await server.fail("docker_confirm", stale)).toContain("changed");
  wire.intercept = ({ url }) =>
    url.includes("images/create") ? new Response('{"status":"Downloading"}\n{"error":"no space left"}\n') : undefined;
  await expect(server.change("docker_update", { name: "sonarr" })).rejects.toThrow("The pull failed: no space left");
  expect(wire.requests.filter((request) => request.startsWith("POST"))).toEqual(["POST /v1.51/images/create"]);
});

it("prunes images and build cache, and volumes only as an irreversible change", async () => {
  const { server, engine } = await startDemo();
  expect(both(await server.change("docker_prune"))).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on docker, tcp://ENGINE; risk: disruptive.
    images | size
    9273c863ba58 (untagged jellyfin/jellyfin) | 1.1Gi
    summary: Remove 1 unused untagged image, freeing about 1.1Gi: 9273c863ba58 (untagged jellyfin/jellyfin)
    ---
    Removed image 9273c863ba58 (untagged jellyfin/jellyfin), freeing about 1.1Gi.
    This cannot be undone."
  `);
  expect(both(await server.change("docker_prune", { kind: "build-cache" }))).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on docker, tcp://ENGINE; risk: disruptive.
    build-cache | size
    1 record | 340Mi
    summary: Remove unused build-cache, freeing about 340Mi: 1 record
    ---
    Removed build-cache 1 record, freeing about 340Mi.
    This cannot be undone."
  `);
  expect(await server.ask("docker_prune", { kind: "volumes" })).toMatchInlineSnapshot(
    `"Nothing to do: no unused anonymous volume. all=true looks at the others too."`,
  );
  expect(both(await server.change("docker_prune", { kind: "volumes", all: true }))).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on docker, tcp://ENGINE; risk: irreversible.
    Warning: The data in them is deleted. A project that is down leaves its volumes unused.
    volumes | note
    wiki_uploads | of project wiki
    summary: Remove 1 unused volume: wiki_uploads
    ---
    Removed volume wiki_uploads.
    This cannot be undone."
  `);
  expect([engine.images.length, engine.buildCache.length, engine.volumes.length]).toEqual([13, 0, 6]);
});

it("never acts on part of a name, a protected project, or a container that would take this server down", async () => {
  const { engine } = await startDemo();
  const { server } = await startDemo({
    DOCKER_PROTECTED: "dns",
    HOSTNAME: engine.container("qbittorrent").Id.slice(0, 12),
  });
  expect(await server.fail("docker_stop", { name: "jelly" })).toContain("Did you mean jellyfin?");
  expect(await server.fail("docker_remove", { name: "pihole" })).toContain('protected by "dns"');
  for (const [tool, name] of [
    ["stop", "media"],
    ["stop", "gluetun"],
    ["remove", "gluetun"],
    ["restart", "gluetun"],
    ["update", "gluetun"],
  ]) {
    expect(await server.fail(`docker_${tool}`, { name })).toContain("this server runs in");
  }
});

it("sends a registry its own login, from the file or a credential helper, and no other's", async () => {
  const folder = mkdtempSync(join(tmpdir(), "docker-config-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const config = { auths: { "lscr.io": { auth: btoa("me:canary-file:1") } }, credHelpers: { "ghcr.io": "test" } };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  const helper = `#!${process.execPath}\nconsole.log('{"Username":"<token>","Secret":"canary-helper"}')`;
  writeFileSync(join(folder, "docker-credential-test"), helper, { mode: 0o755 });
  const { server, wire } = await startDemo({ DOCKER_CONFIG: folder, PATH: folder });
  const logins: string[] = [];
  wire.intercept = ({ url, headers }) => {
    if (url.includes("/distribution/"))
      logins.push(Buffer.from(headers.get("x-registry-auth") ?? "", "base64url").toString());
  };
  for (const name of ["sonarr", "immich", "n8n"]) await server.ask("docker_update", { name });
  expect(logins).toEqual([
    '{"username":"me","password":"canary-file:1","serveraddress":"lscr.io"}',
    '{"identitytoken":"canary-helper","serveraddress":"ghcr.io"}',
    "",
  ]);
});

it("waits for its turn while the engine measures its disk for someone else", async () => {
  const { server, wire } = await startDemo();
  const expected = await server.ask("docker_disk_usage");
  let refusals = 2;
  wire.intercept = ({ url }) =>
    url.includes("/system/df") && refusals-- > 0
      ? Response.json({ message: "a disk usage operation is already running" }, { status: 500 })
      : undefined;
  expect(await server.ask("docker_disk_usage")).toBe(expected);
  expect(refusals).toBe(-1);
});
