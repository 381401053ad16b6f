import { once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { Callers, resourceUrlOf } from "../access/callers.js";
import { explain, LabError, messageOf } from "../errors.js";
import type { Homelab } from "../lab/homelab.js";
import type { ServerIdentity } from "../mcp/server.js";
import { pagePasswordOf } from "../page/login.js";
import { pageRoutes } from "../page/routes.js";
import { isLoopback } from "../upstream/loopback.js";
import { checkHostAndOrigin, limitBody, METADATA_PATH, refuse, requireCaller, type WithCaller } from "./guards.js";
import { mcpRoutes } from "./mcp.js";
import { createMetrics, metricsFor } from "./metrics.js";

export interface HttpService {
  /** Where it listens. */
  url: string;
  /** What the operator should know at start. No secret is among it. */
  notes: string[];
  /** Takes no more requests, and lets running changes finish and be reported. */
  close(): Promise<void>;
}

/** For replies that are on their way when the last change ends. */
const TIME_TO_REPLY = 1000;

export async function serve(homelab: Homelab, identity: ServerIdentity, address: string): Promise<HttpService> {
  const { lab } = homelab;
  const { publicUrl, oidcIssuer } = lab.settings;
  const { host, port } = parseAddress(address);
  const callers = new Callers(homelab, isLoopback(host));
  const password = pagePasswordOf(lab);
  const ending = new AbortController();
  setMaxListeners(0, ending.signal);
  const mcp = mcpRoutes(identity, ending.signal, lab.log);
  const metrics = createMetrics(lab, () => mcp.sessions.size);

  let isClosing = false;
  const app = new Hono<WithCaller>();
  app.use(async (context, next) => (isClosing ? refuse(context, 503, "The server is stopping.") : next()));
  // Probes come by any name, and learn nothing.
  app.get("/healthz", (context) => context.text("ok\n"));
  app.use(checkHostAndOrigin(lab.settings));
  if (oidcIssuer && publicUrl) {
    const metadata = {
      resource: resourceUrlOf(publicUrl),
      authorization_servers: [oidcIssuer],
      bearer_methods_supported: ["header"],
    };
    app.get(`${METADATA_PATH}/*`, (context) => context.json(metadata));
  }
  app.on("ALL", ["/mcp", "/sse", "/messages", "/metrics"], requireCaller(callers, lab));
  app.use(limitBody);
  app.route("/", mcp.routes);
  app.get("/metrics", async (context) =>
    context.text(await metricsFor(context.var.caller.homelab, metrics), 200, { "content-type": metrics.contentType }),
  );
  app.route("/", pageRoutes(homelab, password.value));
  app.onError((error, context) => {
    lab.log("error", `${context.req.method} ${context.req.routePath}: ${explain(error)}`);
    return refuse(context, 500, "The server failed; its log says why.");
  });

  // Longer than a proxy's own idle limit, so that the proxy is the one to close a connection.
  const server = createServer(
    { keepAliveTimeout: 120_000 },
    getRequestListener(app.fetch, { overrideGlobalObjects: false }),
  );
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new LabError("settings", `Cannot listen on ${address}: ${messageOf(error)}`);
  });
  const shownHost = /^(?:0\.0\.0\.0|::)$/.test(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const url = `http://${shownHost}:${(server.address() as AddressInfo).port}`;
  lab.page.url = publicUrl?.replace(/\/+$/, "") ?? url;

  const notes = [
    `Serving MCP at ${url}/mcp and the page at ${lab.page.url}/`,
    callers.tokenFile && `The bearer token is in ${callers.tokenFile}`,
    password.file && `The page's password is in ${password.file}`,
  ];
  return {
    url,
    notes: notes.filter((note): note is string => Boolean(note)),
    async close() {
      isClosing = true;
      const closed = new Promise((resolve) => server.close(resolve));
      await Promise.allSettled(lab.running);
      await Promise.race([closed, sleep(TIME_TO_REPLY, undefined, { ref: false })]);
      ending.abort();
      server.closeAllConnections();
      await closed;
    },
  };
}

function parseAddress(address: string): { host: string; port: number } {
  const [, host, port] = /^(?:\[?([\w.:-]*?)\]?:)?(\d{1,5})$/.exec(address) ?? [];
  if (!port || Number(port) > 65_535) throw new LabError("input", `--http takes a port or host:port, not "${address}"`);
  return { host: host || "127.0.0.1", port: Number(port) };
}
