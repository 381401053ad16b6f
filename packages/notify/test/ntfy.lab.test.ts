import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, planIn, startTestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { FORMATS } from "../src/formats.js";
import { notify } from "../src/index.js";

const folder = mkdtempSync(join(tmpdir(), "ntfy-"));
const address = `127.0.0.1:${await freePort()}`;
const env = {
  PATH: process.env.PATH,
  NTFY_LISTEN_HTTP: address,
  NTFY_AUTH_FILE: join(folder, "users.db"),
  NTFY_AUTH_DEFAULT_ACCESS: "read-only",
  NTFY_PASSWORD: "canary-ntfy-password",
};
const ntfy = (...args: string[]) => execFileSync("ntfy", args, { env, encoding: "utf8", stdio: "pipe" });
const running = spawn("ntfy", ["serve"], { env, stdio: "ignore" });
let token = "";

// The account that the README tells people to make.
beforeAll(async () => {
  await vi.waitFor(() => fetch(`http://${address}/v1/health`), { timeout: 60_000 });
  ntfy("user", "add", "homelab");
  ntfy("access", "homelab", "my-topic", "write-only");
  token = /tk_\w+/.exec(ntfy("token", "add", "homelab"))![0];
});
afterAll(() => void running.kill());

async function send(args: object, settings = {}) {
  const own = { ntfyUrl: `http://${address}/my-topic`, ntfyToken: token, ...settings };
  const env = { HOMELAB_WRITES: "all" };
  const server = await startTestServer({ plugins: [notify], settings: { systems: { notify: own } }, env });
  onTestFinished(() => server.close());
  return (await server.homelab.call("notify_confirm", planIn(await server.ask("notify_send", args)))).text;
}

async function newest() {
  const response = await fetch(`http://${address}/my-topic/json?poll=1`);
  return JSON.parse((await response.text()).trim().split("\n").at(-1)!);
}

test("a message arrives as it was written, without its secret", async () => {
  const text = "Sauvegarde terminée ✅\nX-Priority: 5\npassword=hunter2hunter2";
  expect(await send({ title: "Größe 💾", text, urgent: true })).toContain("Sent to ntfy.");
  const { title, message, priority } = await newest();
  expect({ title, priority }).toEqual({ title: "Größe 💾", priority: 4 });
  expect(message).toMatch(/^Sauvegarde terminée ✅\nX-Priority: 5\npassword=(?!hunter)\S+$/);
});

test("the longest message in a script of three bytes a character is cut, and stays a message", async () => {
  expect(await send({ title: "語".repeat(200), text: "語".repeat(1500) })).toContain("Sent to ntfy.");
  const { message, attachment } = await newest();
  expect(message).toMatch(/^語{1100,}…$/);
  expect(attachment).toBeUndefined();
});

test.each(['"', "a\n", "a"])("a long report made of %j is accepted, and keeps its link", async (part) => {
  const link = "https://mcp.lab.example/approvals";
  const report = { event: "problems" as const, title: "語".repeat(200), text: part.repeat(9000), link };
  const { path, json } = FORMATS.ntfy(report, new URL(`http://${address}/my-topic`));
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`http://${address}${path}`, { method: "POST", headers, body: JSON.stringify(json) });
  expect(await response.json()).toMatchObject({ click: link, message: expect.stringContaining(`…\n${link}`) });
});

test.each([
  ["a wrong token", { ntfyToken: "tk_canary00000000000000000000000" }, /401.*unauthorized/],
  ["another topic", { ntfyUrl: `http://${address}/canary-topic` }, /403.*forbidden/],
])("%s is reported with ntfy's reason, and not repeated", async (_, settings, reason) => {
  const answer = await send({ text: "Hello" }, settings);
  expect(answer).toMatch(reason);
  expect(answer).not.toContain("canary");
});
