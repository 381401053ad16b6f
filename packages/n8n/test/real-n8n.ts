import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { waitUntil } from "@homelab/mcp-core";
import { freePort } from "@homelab/mcp-core/testing";

/** A new n8n with an owner, an API key and its MCP server turned on. */
export async function startN8n() {
  const home = mkdtempSync(join(tmpdir(), "n8n-"));
  const [port, brokerPort] = [await freePort(), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const child = spawn("n8n", ["start"], {
    detached: true,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      N8N_LISTEN_ADDRESS: "127.0.0.1",
      N8N_PORT: String(port),
      N8N_RUNNERS_BROKER_PORT: String(brokerPort),
      N8N_SECURE_COOKIE: "false",
    },
  });
  let log = "";
  for (const output of [child.stdout, child.stderr]) output.on("data", (chunk) => (log += chunk));
  await once(child, "spawn");
  const exited = once(child, "exit");
  async function stop() {
    if (child.exitCode === null) process.kill(-child.pid!, "SIGKILL");
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  let cookie = "";
  /** `/rest` is the editor's own API. */
  async function request(method: string, path: string, body?: unknown, headers = {}): Promise<any> {
    const response = await fetch(url + path, {
      method,
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", ...(path.startsWith("/rest") && { cookie }), ...headers },
    });
    cookie = response.headers.get("set-cookie")?.split(";")[0] ?? cookie;
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  try {
    const isReady = () => log.includes("Editor is now accessible");
    await waitUntil(async () => isReady() || child.exitCode !== null, Boolean, 280_000);
    if (!isReady()) throw new Error(`n8n did not start: ${log.slice(-3000)}`);
    const owner = { email: "owner@lab.example", firstName: "Lab", lastName: "Owner", password: "Lab-password-1" };
    await request("POST", "/rest/owner/setup", owner);
    const keyWith = async (label: string, scopes: string[]): Promise<string> =>
      (await request("POST", "/rest/api-keys", { label, scopes, expiresAt: null })).data.rawApiKey;
    const adminKey = await keyWith("seeding", (await request("GET", "/rest/api-keys/scopes")).data);
    // The rights that the README asks for, and no more.
    const token = await keyWith("reading", ["workflow:list", "execution:list", "execution:read"]);
    await request("PATCH", "/rest/mcp/settings", { mcpAccessEnabled: true });
    const mcpToken: string = (await request("POST", "/rest/mcp/api-key/rotate")).data.apiKey;
    const api = (method: string, path: string, body?: unknown) =>
      request(method, `/api/v1${path}`, body, { "x-n8n-api-key": adminKey });
    return { url, token, mcpToken, api, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export const node = (name: string, type: string, typeVersion: number, parameters = {}, more = {}) => ({
  name,
  type: type.includes(".") ? type : `n8n-nodes-base.${type}`,
  typeVersion,
  position: [0, 0],
  parameters,
  ...more,
});

/** A workflow whose nodes follow one another. */
export function chain(name: string, nodes: { name: string }[], settings = {}) {
  const links = nodes
    .slice(1)
    .map((to, index) => [nodes[index]!.name, { main: [[{ node: to.name, type: "main", index: 0 }]] }]);
  return { name, nodes, connections: Object.fromEntries(links), settings: { executionOrder: "v1", ...settings } };
}
