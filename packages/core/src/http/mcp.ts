import { createMcpHandler, isLegacyRequest, type Server } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import type { Caller } from "../access/callers.js";
import type { Log } from "../log.js";
import { createMcpServer, type Connection, type ServerIdentity } from "../mcp/server.js";
import { refuse, type WithCaller } from "./guards.js";
import { Sessions } from "./sessions.js";
import { sseRoutes } from "./sse.js";

/** `/mcp` for both eras, and `/sse`. Every stream ends when `ending` aborts. */
export function mcpRoutes(
  identity: ServerIdentity,
  ending: AbortSignal,
  log: Log,
): { routes: Hono<WithCaller>; sessions: Sessions } {
  const serverFor = (caller: Caller, era: Connection["era"] = "legacy"): Server =>
    createMcpServer(caller.homelab, identity, { era, caller: caller.name });
  const sessions = new Sessions(serverFor);
  const modern = createMcpHandler(({ authInfo }) => serverFor(authInfo?.extra?.caller as Caller, "modern"), {
    legacy: "reject",
    onerror: (error) => log("info", error.message),
  });
  ending.addEventListener("abort", () => {
    sessions.close();
    void modern.close();
  });

  const routes = new Hono<WithCaller>()
    .on(["POST", "DELETE"], "/mcp", async (context) => {
      const [request, { caller }] = [context.req.raw, context.var];
      const parsedBody: unknown = request.method === "POST" ? await context.req.json().catch(() => undefined) : null;
      if (parsedBody === undefined)
        return context.json(
          { jsonrpc: "2.0", id: null, error: { code: -32700, message: "The body is not JSON." } },
          400,
        );
      if (!(await isLegacyRequest(request, parsedBody))) {
        return modern.fetch(request, {
          parsedBody,
          authInfo: { token: "", clientId: caller.name, scopes: [], extra: { caller } },
        });
      }
      return (
        (await sessions.handle(request, parsedBody, caller)) ??
        refuse(context, 404, "This session has ended. Start a new one.")
      );
    })
    // The server never speaks first, so there is no stream to open.
    .all("/mcp", (context) => {
      context.header("allow", "POST, DELETE");
      return refuse(context, 405, "Send requests with POST.");
    })
    .route("/", sseRoutes(serverFor, ending));
  return { routes, sessions };
}
