import { Hono } from "hono";
import { changeRoutes } from "./change-routes.js";
import { clusterRoutes } from "./cluster-routes.js";
import { guestRoutes } from "./guest-routes.js";
import { nodeRoutes } from "./node-routes.js";
import { fail, nodeIn, requireAdmin } from "./respond.js";
import { type DemoGuest, type DemoState, nameOf } from "./state.js";
import { demoState } from "./story.js";

export { addTask, type DemoGuest, type DemoNode, type DemoState, type DemoStorage } from "./state.js";
export { demoNode, demoState, demoVm } from "./story.js";

export const DEMO_TOKEN = "mcp@pve!demo=canary-proxmox-token-secret";

export interface ProxmoxStandIn {
  app: Hono;
  state: DemoState;
  /** The guest of this name, to change in place. */
  guest(name: string): DemoGuest;
}

/** A stand-in for the Proxmox VE API, with its quirks. It accepts `DEMO_TOKEN`. */
export function proxmoxStandIn(state: DemoState = demoState()): ProxmoxStandIn {
  const app = new Hono()
    .basePath("/api2/json")
    .use(async (c, next) => {
      const { method } = c.req;
      if (c.req.header("authorization") !== `PVEAPIToken=${DEMO_TOKEN}`) fail(401, "Authentication failed!");
      if (c.req.header("transfer-encoding")) fail(501, "chunked transfer encoding not supported");
      const hasBody = Number(c.req.header("content-length")) > 0;
      if (hasBody && method !== "POST" && method !== "PUT") fail(501, `Unexpected content for method '${method}'`);
      if (method !== "GET") requireAdmin(state, "/vms", "VM.PowerMgmt");
      if (method !== "GET" && !state.isQuorate) fail(500, "cluster not ready - no quorum?");
      await next();
    })
    .use("/nodes/:node/*", async (c, next) =>
      nodeIn(state, c).isOnline ? next() : new Response(null, { status: 595 }),
    )
    .route("/", clusterRoutes(state))
    .route("/", nodeRoutes(state))
    .route("/", guestRoutes(state))
    .route("/", changeRoutes(state))
    .all("*", (c) => fail(501, `Method '${c.req.method} ${c.req.path}' not implemented`));
  const guest = (name: string): DemoGuest => {
    const found = state.guests.find((candidate) => nameOf(candidate) === name);
    if (!found) throw new Error(`The stand-in has no guest ${name}`);
    return found;
  };
  return { app, state, guest };
}
