import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { freePort } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { buildImage, IMAGE_NAME, removeImage } from "./image.js";
import { connect, PATIENTLY, ROOT, run, scratch, startProgram, TOKEN } from "./service.js";

const docker = (...args: string[]) => run("docker", args);

beforeAll(buildImage);
afterAll(removeImage);

test("the image refuses to serve without a token", async () => {
  await expect(docker("run", "--rm", "--network=none", IMAGE_NAME)).rejects.toThrow("needs a configured token");
});

test("the image serves the demo and draws charts with no font, as a user who is not root", async () => {
  const options = ["--detach", "--read-only", "--tmpfs=/tmp", "--health-interval=2s", `--env=HOMELAB_TOKEN=${TOKEN}`];
  const id = await docker("run", ...options, IMAGE_NAME, "--demo", "--http", "0.0.0.0:8080");
  onTestFinished(async () => void (await docker("rm", "--force", "--volumes", id)));
  const inspect = (format: string) => docker("inspect", `--format={{${format}}}`, id);
  await vi.waitFor(async () => expect(await inspect(".State.Health.Status")).toBe("healthy"), PATIENTLY);
  expect(await docker("exec", id, "id", "-u")).toBe("1000");

  const { contentOf } = await connect("current", `http://${await inspect(".NetworkSettings.IPAddress")}:8080`);
  const charts = {
    proxmox_usage: { name: "pve1" },
    prometheus_query: { query: "node_filesystem_avail_bytes" },
    loki_query: { query: 'sum by (namespace) (count_over_time({namespace=~".+"}[5m]))' },
    grafana_panel_data: { dashboard: "nodes", panel: "CPU busy" },
  };
  for (const [name, args] of Object.entries(charts)) {
    const content = await contentOf("lab_call", { name, args: { ...args, chart: true } });
    expect(content).toMatchObject([{ type: "text" }, { mimeType: "image/png" }]);
  }
  await docker("stop", "--time=60", id);
  expect(await inspect(".State.ExitCode")).toBe("0");
});

test("Compose starts it, Traefik routes to it by its labels, and tokens outlive the container", async () => {
  const [folder, port, network] = [scratch(), await freePort(), "service-test-proxy"];
  cpSync(join(ROOT, "deploy/compose.yaml"), join(folder, "compose.yaml"));
  const settings = {
    HOMELAB_HOST: "mcp.lab.example",
    HOMELAB_TOKEN: TOKEN,
    HOMELAB_IMAGE: IMAGE_NAME,
    TRAEFIK_NETWORK: network,
  };
  writeFileSync(
    join(folder, ".env"),
    Object.entries(settings)
      .map((pair) => pair.join("="))
      .join("\n"),
  );
  const compose = (...args: string[]) => run("docker-compose", ["--file", join(folder, "compose.yaml"), ...args]);
  await docker("network", "create", network);
  onTestFinished(async () => {
    await compose("down", "--volumes");
    await docker("network", "rm", network);
  });
  const token = await compose("run", "--rm", "homelab-mcp", "token", "add", "laptop");
  await compose("up", "--detach", "--no-build");
  startProgram("traefik", [
    "--global.checkNewVersion=false",
    "--global.sendAnonymousUsage=false",
    `--entryPoints.websecure.address=127.0.0.1:${port}`,
    `--providers.docker.endpoint=${process.env.DOCKER_HOST}`,
    "--providers.docker.exposedByDefault=false",
  ]);
  // Traefik answers with a certificate that it has just made.
  const request = {
    rejectUnauthorized: false,
    headers: { host: settings.HOMELAB_HOST, authorization: `Bearer ${token}` },
  };
  await vi.waitFor(async () => {
    const [response] = await once(get(`https://127.0.0.1:${port}/metrics`, request), "response");
    expect((await response.toArray()).join("")).toContain("homelab_sessions 0");
  }, PATIENTLY);
});
