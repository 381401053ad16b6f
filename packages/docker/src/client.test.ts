import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, it, onTestFinished } from "vitest";
import { startDemo } from "../test/demo.js";
import { docker } from "./index.js";

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "docker-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

it.each([
  ["1.41", "1.12", "v1.41"],
  ["1.52", "1.44", "v1.51"],
  ["1.60", "1.55", "v1.55"],
])("speaks to an engine at API %s with a minimum of %s", async (ApiVersion, MinAPIVersion, spoken) => {
  const { server, engine, wire } = await startDemo();
  engine.version = { Version: "any", ApiVersion, MinAPIVersion };
  expect(await server.ask("docker_list_containers")).toContain("Containers on dockerbox: 13");
  expect(wire.requests).toContain(`GET /${spoken}/containers/json`);
});

it("starts while the engine is down, says so, and answers once it is up", async () => {
  const { url } = await startDemo();
  const socket = join(scratchFolder(), "docker.sock");
  const server = await startTestServer({ plugins: [docker], env: { DOCKER_HOST: `unix://${socket}` } });
  onTestFinished(server.close);
  expect(await server.fail("docker_list_containers")).toContain(
    `Docker at unix://${socket} did not answer: no such socket`,
  );
  expect(await server.fail("docker_overview")).toContain("no such socket");

  const relay = createServer((near) => near.pipe(connect(Number(new URL(url).port), "127.0.0.1")).pipe(near));
  await once(relay.listen(socket), "listening");
  onTestFinished(() => void relay.close());
  expect(await server.ask("docker_list_containers")).toContain("sonarr");
});

it("reads several hosts as instances, and needs one named for a change", async () => {
  const [first, second] = [await startDemo(), await startDemo()];
  second.engine.containers.length = 2;
  const file = join(scratchFolder(), "config.yaml");
  writeFileSync(
    file,
    JSON.stringify({ systems: { docker: { instances: { big: { host: first.url }, small: { host: second.url } } } } }),
  );
  const server = await startTestServer({
    plugins: [docker],
    env: { HOMELAB_CONFIG: file, HOMELAB_WRITES: "all", DOCKER_HOST: first.url },
  });
  onTestFinished(server.close);
  expect(await server.ask("docker_list_containers")).toMatch(/dockerbox: 13[^]*dockerbox: 2\./);
  expect(await server.fail("docker_stop", { name: "sonarr" })).toContain("instance");
  await server.change("docker_stop", { name: "sonarr", instance: "small" });
  expect([first, second].map(({ engine }) => engine.container("sonarr").State.Status)).toEqual(["running", "exited"]);
});

it("works behind a socket proxy that allows only containers, and names the gap", async () => {
  const { server, wire } = await startDemo();
  wire.intercept = ({ url }) =>
    /version|containers/.test(url) ? undefined : new Response("Forbidden", { status: 403 });
  expect(await server.ask("docker_list_containers")).toMatch(/vaultwarden .*permission denied[^]*Not checked:\nevents/);
});

it("reports the rest when one container hangs", async () => {
  const { server, engine, wire } = await startDemo();
  const { Id } = engine.container("qbittorrent");
  wire.intercept = ({ url }) => (url.includes(Id) ? new Promise(() => {}) : undefined);
  expect(await server.ask("docker_overview")).toMatch(
    /vaultwarden \(Docker\)[^]*qbittorrent \(The engine gave no answer/,
  );
});
