import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, it, onTestFinished } from "vitest";
import { startDemo, steady } from "../../test/demo.js";
import { traefikUrls } from "../container.js";
import { docker } from "../index.js";

it("reports the demo's one fault", async () => {
  const server = await startTestServer({ plugins: [docker], demo: true, env: { DOCKER_HOST: "unix:///nowhere.sock" } });
  onTestFinished(server.close);
  expect((await server.ask("docker_overview")).split("\n").filter((line) => line.startsWith("- ")))
    .toMatchInlineSnapshot(`
    [
      "- vaultwarden (Docker): restarting x12, exit 1: "cannot open /data/db.sqlite3: permission denied"",
    ]
  `);
});

it.each(["https://vaultwarden.lab.example", "192.0.2.30:8222", "http://dockerbox:8222"])(
  "leads from %s to the container",
  async (name) => {
    const { server } = await startDemo();
    expect(await server.ask("docker_diagnose", { name })).toMatch(/vaultwarden \(Docker\): restarting x12/);
  },
);

it("follows Compose dependencies and shared networks to what is down", async () => {
  const { server, engine } = await startDemo();
  Object.assign(engine.container("immich-postgres").State, { Status: "restarting", OOMKilled: true });
  expect(await server.ask("docker_diagnose", { name: "immich.lab.example" })).toContain(
    "immich-postgres (Docker): restarting",
  );
  expect(await server.ask("docker_stop", { name: "gluetun" })).toMatch(/Impact.*qbittorrent/);
});

it("gives a timeline that outlasts the engine's events", async () => {
  const { server, engine } = await startDemo();
  engine.create("wiki", { Image: "redis:7" }, Date.now() - 300_000);
  engine.events = [];
  expect(steady(await server.ask("docker_diagnose", { name: "wiki" }))).toContain(
    "wiki (Docker): created from redis:7",
  );
});

it("reads URLs from Traefik's rules", () => {
  const labels = {
    "traefik.http.routers.a.rule": "(Host(`a.example`) || Host(`b.example`)) && PathPrefix(`/app`)",
    "traefik.http.routers.b.rule": "Host(`c.example`,`d.example`) && !PathPrefix(`/admin`)",
    "traefik.http.routers.b.entrypoints": "web",
    "traefik.tcp.routers.c.rule": "HostSNI(`*`)",
  };
  expect(traefikUrls(labels)).toEqual([
    "https://a.example/app",
    "https://b.example/app",
    "http://c.example",
    "http://d.example",
  ]);
  expect(traefikUrls({ ...labels, "traefik.enable": "false" })).toEqual([]);
});
