import { expect, it, onTestFinished } from "vitest";
import { connect } from "./lab.js";

it("names the seeded engine's three faults with their causes, and nothing else", async () => {
  const server = await connect();
  onTestFinished(server.close);
  const findings = async () =>
    (await server.ask("docker_overview"))
      .replace(/x\d+/, "xN")
      .replace(/\w+ ago/, "T ago")
      .split("\n")
      .filter((line) => line.startsWith("- "))
      .sort();
  await expect
    .poll(findings, { timeout: 50_000, interval: 1000 })
    .toEqual([
      "- immich-ml (Docker): OOM-killed T ago, limit 16Mi",
      `- paperless (Docker): unhealthy: "wget: can't connect to remote host (127.0.0.1): Connection refused"`,
      '- vaultwarden (Docker): restarting xN, exit 1: "cannot open /data/db.sqlite3: permission denied"',
    ]);
  expect(await server.ask("docker_inspect", { name: "pihole" })).toContain("Values hidden: WEBPASSWORD");
  expect(await server.ask("docker_logs", { name: "jellyfin" })).toMatch(/^> INF Startup complete$/m);
});
