import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { gateway } from "../src/index.js";
import { buildServer, newState } from "./tools.mjs";

export const HTTP_KINDS = ["current", "1.x", "sse"] as const;
export const TOKEN = "canary-upstream-token";
export const CLASSES = { read: ["get_*"], hidden: ["get_keys"] };

export const stdioServer = (...args: string[]) => ({
  command: process.execPath,
  args: [fileURLToPath(new URL("stdio.mjs", import.meta.url)), ...args],
  ...CLASSES,
});

/** A real MCP server on a loopback port. After `stop` and `start` it has forgotten its sessions. */
export async function httpServer(kind: (typeof HTTP_KINDS)[number]) {
  const state = { ...newState(), requests: 0, isWaiting: false };
  const sessions = new Map<string, any>();
  const current = createMcpHandler(() => buildServer("current", state), { legacy: "reject" });
  const listeners: Record<typeof kind, RequestListener> = {
    current: getRequestListener((request) => current.fetch(request), { overrideGlobalObjects: false }),
    async "1.x"(request, response) {
      const id = request.headers["mcp-session-id"] as string;
      if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
      const transport: any = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (made) => void sessions.set(made, transport),
      });
      await buildServer("1.x", state).connect(transport);
      await transport.handleRequest(request, response);
    },
    async sse(request, response) {
      if (request.method === "POST") {
        const session = sessions.get(request.url!.split("sessionId=")[1]!);
        return session?.handlePostMessage(request, response) ?? response.writeHead(404).end();
      }
      const transport = new SSEServerTransport("/messages", response);
      sessions.set(transport.sessionId, transport);
      await buildServer("1.x", state).connect(transport);
    },
  };
  const server = createServer((request, response) => {
    state.requests++;
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return void response.writeHead(401).end();
    listeners[kind](request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const stop = () => {
    sessions.clear();
    server.close().closeAllConnections();
  };
  onTestFinished(stop);
  return {
    state,
    stop,
    start: () => once(server.listen(port, "127.0.0.1"), "listening"),
    settings: { url: `http://127.0.0.1:${port}/mcp/`, token: TOKEN, ...CLASSES },
  };
}

/** A standalone gateway with one server, named sheets. */
export async function startGateway(sheets: object, { settings, ...options }: Partial<TestOptions> = {}) {
  const server = await startTestServer({
    plugins: [gateway],
    settings: { writes: ["all"], timeout: 50, systems: { gateway: { instances: { sheets } } }, ...settings },
    ...options,
  });
  onTestFinished(() => server.close());
  return server;
}
