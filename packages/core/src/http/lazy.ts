import type { Homelab } from "../lab/homelab.js";
import type { ServerIdentity } from "../mcp/server.js";
import type { HttpService } from "./serve.js";

/** Serves MCP, the page and metrics at `[host:]port`. A stdio server never loads this code. */
export async function serveOverHttp(homelab: Homelab, identity: ServerIdentity, address: string): Promise<HttpService> {
  return (await import("./serve.js")).serve(homelab, identity, address);
}
