import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, vi } from "vitest";

export const ROOT = join(import.meta.dirname, "../../../..");
export const TOKEN = "a-token-for-tests-0001";
export const PASSWORD = "a-password-for-tests-0002";
export const CLIENTS = ["current", "1.x"] as const;
export const PATIENTLY = { timeout: 90_000, interval: 250 };

export const scratch = () => mkdtempSync(join(tmpdir(), "service-"));

export async function run(program: string, args: string[], env = process.env): Promise<string> {
  return (await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 26 })).stdout.trim();
}

/** A program that runs until the test ends. */
export function startProgram(program: string, args: string[], env = process.env) {
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  return { child, exited, output: () => output };
}

export async function untilOk(url: string): Promise<void> {
  await vi.waitFor(async () => expect((await fetch(url)).status).toBe(200), PATIENTLY);
}

let copied: string | undefined;

/** A copy of the built bin, so that a build in the meantime takes no chunk from under it. */
export function bin(): string {
  if (!copied) {
    copied = scratch();
    for (const path of ["dist/bin", "package.json"])
      cpSync(join(ROOT, "apps/homelab", path), join(copied, path), { recursive: true });
    symlinkSync(join(ROOT, "apps/homelab/node_modules"), join(copied, "node_modules"));
  }
  return join(copied, "dist/bin/homelab-mcp.js");
}

/** The bin, serving on a loopback port. Of the systems, it sees the lab's Kubernetes and Docker and those in `env`. */
export async function startService(settings: Record<string, string> = {}, args: string[] = []) {
  const home = scratch();
  const { PATH, KUBECONFIG, DOCKER_HOST } = process.env;
  const secrets = { HOMELAB_TOKEN: TOKEN, HOMELAB_PAGE_PASSWORD: PASSWORD };
  const env = { PATH, KUBECONFIG, DOCKER_HOST, HOME: home, HOMELAB_STATE_DIR: home, ...secrets, ...settings };
  const server = startProgram(process.execPath, [bin(), "--http", "0", ...args], env);
  await vi.waitFor(() => expect(server.output()).toContain("Serving MCP at"), PATIENTLY);
  const url = /Serving MCP at (\S+)\/mcp/.exec(server.output())![1]!;
  const command = (...words: string[]) => run(process.execPath, [bin(), ...words], env);
  return { ...server, url, home, command };
}

export async function connect(kind: (typeof CLIENTS)[number], url: string, { token = TOKEN, canAsk = true } = {}) {
  const identity = { name: "test", version: "0" };
  const endpoint = new URL(`${url}/mcp`);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const capabilities = canAsk ? { elicitation: {} } : {};
  const prompts: string[] = [];
  const approve = ({ params }) => {
    prompts.push(params.message);
    return { action: "accept" as const, content: { approve: true } };
  };
  const client =
    kind === "current"
      ? new Client(identity, { capabilities, versionNegotiation: { mode: "auto" } })
      : new OldClient(identity, { capabilities });
  if (client instanceof Client) {
    if (canAsk) client.setRequestHandler("elicitation/create", approve);
    await client.connect(new StreamableHTTPClientTransport(endpoint, { requestInit }));
  } else {
    if (canAsk) client.setRequestHandler(ElicitRequestSchema, approve);
    await client.connect(new OldTransport(endpoint, { requestInit }));
  }
  onTestFinished(() => client.close());
  const contentOf = async (name: string, args = {}) =>
    (await client.callTool({ name, arguments: args })).content as any[];
  const call = async (name: string, args = {}): Promise<string> => (await contentOf(name, args))[0].text;
  return { call, contentOf, prompts, close: () => client.close() };
}

/** A container on the lab's engine, removed when the test ends. */
export async function createContainer(options: string[] = [], command: string[] = []) {
  const name = `service-test-${Math.random().toString(36).slice(2, 8)}`;
  await run("docker", ["create", "--name", name, "--network=none", ...options, "lab/busybox:1", ...command]);
  onTestFinished(async () => void (await run("docker", ["rm", "--force", name])));
  return {
    name,
    start: () => run("docker", ["start", name]),
    startedAt: () => run("docker", ["inspect", "--format={{.State.StartedAt}}", name]),
  };
}
