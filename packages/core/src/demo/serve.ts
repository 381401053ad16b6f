import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";

export interface StandIn {
  fetch(request: Request): Response | Promise<Response>;
}

/** Serves a stand-in on a free loopback port until `closing` aborts, and gives its URL. */
export async function serveStandIn(app: StandIn, closing: AbortSignal): Promise<string> {
  const server = createServer(getRequestListener((request) => app.fetch(request), { overrideGlobalObjects: false }));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  closing.addEventListener("abort", () => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
