import { type Context, Hono } from "hono";
import type { Target } from "../schemas.js";
import type { DemoState } from "./story.js";

export const DEMO_ORG = "homelab";
export const DEMO_TOKEN = "k7f2.canary-pangolin-key-52ce";

/** Pangolin's integration API, with health checks that answer at once. */
export function pangolinServer(state: DemoState, repaired = new Set<string>()): Hono {
  const app = new Hono().basePath("/v1");
  const resourceIn = (c: Context): DemoState["resources"][number] | undefined =>
    state.resources.find(({ resourceId }) => resourceId === Number(c.req.param("id")));
  const siteNameOf = (target: Target): string | undefined =>
    state.sites.find(({ siteId }) => siteId === target.siteId)?.name;
  const healthOf = ({ hcEnabled, hcScheme, hcHostname, hcPort, hcPath }: Target): string => {
    if (!hcEnabled) return "unknown";
    return state.answering.has(`${hcScheme}://${hcHostname}:${hcPort}${hcPath?.split("?")[0]}`)
      ? "healthy"
      : "unhealthy";
  };

  app.use(async (c, next) =>
    c.req.header("authorization") === `Bearer ${DEMO_TOKEN}` ? next() : failure(401, "Invalid API key"),
  );
  app.use("/org/:org/*", async (c, next) =>
    c.req.param("org") === DEMO_ORG ? next() : failure(403, "Key does not have access to this organization"),
  );
  app.get("/org/:org/sites", (c) => paged(c, "sites", state.sites));
  app.get("/org/:org/resources", (c) => {
    const outline = (target: Target): object => {
      const { targetId, ip, port, enabled } = target;
      return { targetId, ip, port, enabled, siteName: siteNameOf(target), healthStatus: healthOf(target) };
    };
    return paged(
      c,
      "resources",
      state.resources.map((resource) => ({ ...resource, targets: resource.targets.map(outline) })),
    );
  });
  app.get("/resource/:id/targets", (c) => {
    const targets = resourceIn(c)?.targets.map((target) => ({ ...target, hcHealth: healthOf(target) }));
    if (!targets) return failure(404, "Resource not found");
    return success({ targets, pagination: { total: targets.length, limit: 1000, offset: 0 } });
  });
  app.post("/resource/:id", async (c) => {
    const resource = resourceIn(c);
    return resource ? success(Object.assign(resource, await c.req.json())) : failure(404, "Resource not found");
  });
  app.post("/target/:id", async (c) => {
    const target = state.resources
      .flatMap(({ targets }) => targets)
      .find(({ targetId }) => targetId === Number(c.req.param("id")));
    if (!target) return failure(404, "Target not found");
    const body = await c.req.json<Partial<Target>>();
    if (!body.siteId || !body.ip) return failure(400, 'Validation error: Required at "siteId"; Required at "ip"');
    // Other fields that are left out keep their values; these two do not.
    Object.assign(target, { hcEnabled: false, hcHeaders: null }, body);
    const domain = state.resources.find(({ targets }) => targets.includes(target))?.fullDomain ?? "";
    if (target.enabled && healthOf(target) === "healthy") repaired.add(domain);
    else repaired.delete(domain);
    return success(target);
  });
  return app;
}

function paged(c: Context, key: string, items: object[]): Response {
  const { page = "1", pageSize = "20", ...unknown } = c.req.query();
  if (Object.keys(unknown).length > 0)
    return failure(400, `Validation error: Unrecognized keys: ${Object.keys(unknown)}`);
  const pagination = { total: items.length, page: Number(page), pageSize: Number(pageSize) };
  const end = pagination.page * pagination.pageSize;
  return success({ [key]: items.slice(end - pagination.pageSize, end), pagination });
}

function success(data: object): Response {
  return Response.json({ data, success: true, error: false, message: "Done", status: 200 });
}

export function failure(status: number, message: string): Response {
  return Response.json({ data: null, success: false, error: true, message, status }, { status });
}
