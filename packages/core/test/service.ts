import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHomelab, serveOverHttp } from "@homelab/mcp-core";
import { serveStandIn } from "@homelab/mcp-core/testing";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";
import { type Lamp, lamps, lampServer } from "./lamps.js";

export const TOKEN = "a-token-for-tests-0001";
export const CLIENTS = ["current", "1.x", "sse"] as const;
const identity = { name: "test", version: "0" };

/** The lamps, served over HTTP on a loopback port. */
export async function startService(env: Record<string, string> = {}, extraLamps: Lamp[] = [], address = "0") {
  const { state, app } = lampServer(extraLamps);
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const stateDir = mkdtempSync(join(tmpdir(), "state-"));
  const base = {
    HOME: stateDir,
    HOMELAB_STATE_DIR: stateDir,
    HOMELAB_WRITES: "all",
    HOMELAB_TOKEN: TOKEN,
    LAMPS_URL: await serveStandIn(app, stop.signal),
  };
  async function listen(at: string) {
    const homelab = await createHomelab({
      plugins: [lamps, { ...lamps, id: "other", tools: [] }],
      env: { ...base, ...env },
    });
    onTestFinished(() => homelab.close());
    const service = await serveOverHttp(homelab, identity, at);
    onTestFinished(() => service.close());
    return { homelab, service };
  }
  const { homelab, service } = await listen(address);
  const { url } = service;

  async function connect(kind: (typeof CLIENTS)[number], { token = TOKEN, canAsk = true } = {}) {
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    const capabilities = canAsk ? { elicitation: {} } : {};
    const approve = () => ({ action: "accept" as const, content: { approve: true } });
    const client =
      kind === "current"
        ? new Client(identity, { capabilities, versionNegotiation: { mode: "auto" } })
        : new OldClient(identity, { capabilities });
    if (client instanceof Client) {
      if (canAsk) client.setRequestHandler("elicitation/create", approve);
      await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
    } else {
      if (canAsk) client.setRequestHandler(ElicitRequestSchema, approve);
      await client.connect(
        kind === "sse"
          ? new SSEClientTransport(new URL(`${url}/sse`), { requestInit })
          : new OldTransport(new URL(`${url}/mcp`), { requestInit }),
      );
    }
    onTestFinished(() => client.close());
    return async (name: string, args = {}): Promise<string> =>
      ((await client.callTool({ name, arguments: args })) as any).content[0].text;
  }

  const post = (body: string, headers: Record<string, string> = {}) =>
    fetch(`${url}/mcp`, {
      method: "POST",
      body,
      headers: {
        authorization: `Bearer ${TOKEN}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...headers,
      },
    });
  const kept = (file: string) => readFileSync(join(stateDir, file), "utf8").trim();
  return { state, homelab, service, url, stateDir, connect, post, kept, listen };
}
