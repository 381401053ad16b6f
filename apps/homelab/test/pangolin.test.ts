import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { plugins } from "../src/index.js";

// On a busy machine a system may miss an answer's time limit, and Uptime Kuma's last reading is kept for a moment.
const PATIENTLY = { timeout: 40_000, interval: 500 };

async function startDemo() {
  const env = { KUBECONFIG: "/dev/null", DOCKER_HOST: "unix:///dev/null", HOMELAB_WRITES: "pangolin" };
  const server = await startTestServer({ plugins, demo: true, env });
  onTestFinished(() => server.close());
  return { server, diagnose: (name: string) => () => server.ask("lab_diagnose", { name }) };
}

test("a public URL that is down is traced to its health check, which is then fixed", { timeout: 180_000 }, async () => {
  const { server, diagnose } = await startDemo();
  const photos = diagnose("https://photos.lab.example");
  const trace = [
    String.raw`first broken link is photos.lab.example \(Pangolin\): down; health check asks port 3001`,
    String.raw`container photos/immich \(running\)`,
    String.raw`photos \(monitor\): down`,
    "Next: pangolin_update_target name=photos.lab.example checkPort=2283",
  ];
  await expect.poll(photos, PATIENTLY).toMatch(new RegExp(trace.join("[^]*")));

  const args = { name: "photos.lab.example", checkPort: 2283 };
  const { preview, result } = await server.change("lab_call", { name: "pangolin_update_target", args });
  expect(preview).toMatch(/Nothing has changed yet.*risk: disruptive/);
  expect(result).toContain("is updated and healthy");

  await expect.poll(photos, PATIENTLY).toMatch(/no fault found in Pangolin resource photos.lab.example \(healthy\)/);
  expect(await server.ask("lab_overview")).not.toContain("photos");
});

test("a check that fails for good reason leads to the fault behind it", { timeout: 180_000 }, async () => {
  const { diagnose } = await startDemo();
  await expect
    .poll(diagnose("https://vaultwarden.lab.example"), PATIENTLY)
    .toMatch(/first broken link is vaultwarden .*permission denied/);
  await expect.poll(diagnose("https://gitea.lab.example"), PATIENTLY).toMatch(/first broken link is pve2\/scratch/);
});
