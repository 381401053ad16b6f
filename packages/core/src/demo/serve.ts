import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { getRequestListener } from "@hono/node-server";

export interface StandIn {
  fetch(request: Request): Response | Promise<Response>;
  /** Takes over a connection that asks for a WebSocket. */
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

/** Serves a stand-in on a free loopback port until `closing` aborts, and gives its URL. */
export async function serveStandIn(app: StandIn, closing: AbortSignal): Promise<string> {
  const server = createServer(getRequestListener((request) => app.fetch(request), { overrideGlobalObjects: false }));
  if (app.upgrade) server.on("upgrade", app.upgrade);
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  closing.addEventListener("abort", () => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
