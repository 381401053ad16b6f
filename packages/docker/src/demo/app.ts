import { DEMO_MACHINES } from "@homelab/mcp-core/demo";
import { Hono } from "hono";
import { type DemoEngine, MIB, refuse } from "./engine.js";
import { logOf, statsOf, summaryOf } from "./views.js";

const { name: HOST_NAME, cores, memoryGi } = DEMO_MACHINES.dockerbox;
const MEMORY = memoryGi * 1024 * MIB;

/** The Engine API over an engine in memory. */
export function engineApp(engine: DemoEngine): Hono {
  return new Hono()
    .get("/version", (c) => c.json(engine.version))
    .use("/:version/*", async (c, next) => {
      const asked = c.req.param("version").slice(1);
      const { ApiVersion, MinAPIVersion } = engine.version;
      if (asked > ApiVersion)
        refuse(400, `client version ${asked} is too new. Maximum supported API version is ${ApiVersion}`);
      if (asked < MinAPIVersion)
        refuse(400, `client version ${asked} is too old. Minimum supported API version is ${MinAPIVersion}`);
      await next();
    })
    .route("/:version/containers", containerRoutes(engine))
    .route("/:version", imageRoutes(engine))
    .route("/:version", systemRoutes(engine));
}

function containerRoutes(engine: DemoEngine): Hono {
  return new Hono()
    .get("/json", (c) => c.json(engine.containers.map(summaryOf)))
    .get("/:id/json", (c) => c.json({ ...engine.container(c.req.param("id")), log: undefined }))
    .get("/:id/stats", (c) => c.json(statsOf(engine.container(c.req.param("id")), MEMORY)))
    .get("/:id/logs", (c) => {
      const { since = 0, tail } = c.req.query();
      return c.body(logOf(engine.container(c.req.param("id")), Number(since) * 1000, Number(tail)));
    })
    .post("/create", async (c) => c.json({ Id: engine.create(c.req.query("name") ?? "", await c.req.json()).Id }, 201))
    .post("/:id/update", async (c) => {
      Object.assign(engine.container(c.req.param("id")).HostConfig, await c.req.json());
      return c.json({ Warnings: [] });
    })
    .post("/:id/rename", (c) => {
      engine.container(c.req.param("id")).Name = `/${c.req.query("name")}`;
      return c.body(null, 204);
    })
    .post("/:id/:order{start|stop|restart}", (c) => {
      const [container, order] = [engine.container(c.req.param("id")), c.req.param("order")];
      const isUp = ["running", "restarting"].includes(container.State.Status);
      if (order === (isUp ? "start" : "stop")) return c.body(null, 304);
      if (isUp) engine.stop(container);
      if (order !== "stop") engine.start(container);
      return c.body(null, 204);
    })
    .delete("/:id", (c) => {
      const container = engine.container(c.req.param("id"));
      if (container.State.Status === "running") refuse(409, "cannot remove container: container is running");
      engine.containers = engine.containers.filter((other) => other !== container);
      engine.record(container, "destroy");
      return c.body(null, 204);
    });
}

function imageRoutes(engine: DemoEngine): Hono {
  return new Hono()
    .get("/images/json", (c) => c.json(engine.images))
    .get("/images/:name/json", (c) => c.json(engine.image(c.req.param("name"))))
    .get("/distribution/:name/json", (c) =>
      c.json({ Descriptor: { digest: engine.published(c.req.param("name")).RepoDigests?.[0]?.split("@")[1] } }),
    )
    .post("/images/create", (c) => {
      engine.pull(c.req.query("fromImage") ?? "");
      return c.body('{"status":"Pull complete"}\r\n');
    })
    .delete("/images/:name", (c) => {
      const image = engine.image(c.req.param("name"));
      engine.images = engine.images.filter((other) => other !== image);
      return c.json([{ Deleted: image.Id }]);
    });
}

function systemRoutes(engine: DemoEngine): Hono {
  return new Hono()
    .get("/info", (c) =>
      c.json({ Name: HOST_NAME, NCPU: cores, MemTotal: MEMORY, SystemTime: new Date().toISOString() }),
    )
    .get("/events", (c) => {
      const held = engine.events.toSorted((a, b) => a.timeNano - b.timeNano).slice(-256);
      const recent = held.filter(({ timeNano }) => timeNano >= Number(c.req.query("since")) * 1e9);
      return c.body(recent.map((event) => `${JSON.stringify(event)}\n`).join(""));
    })
    .get("/system/df", (c) =>
      c.json({
        Images: engine.images,
        Containers: engine.containers.map((container) => ({
          ...summaryOf(container),
          SizeRw: container.load.memory / 32,
        })),
        Volumes: engine.volumes,
        BuildCache: engine.buildCache,
      }),
    )
    .post("/build/prune", (c) => c.json({ CachesDeleted: engine.buildCache.splice(0).map(({ ID }) => ID) }))
    .get("/volumes", (c) => c.json({ Volumes: engine.volumes }))
    .get("/networks", (c) => c.json(engine.networks))
    .delete("/volumes/:name", (c) => {
      engine.volumes = engine.volumes.filter(({ Name }) => Name !== c.req.param("name"));
      return c.body(null, 204);
    })
    .delete("/networks/:id", (c) => {
      engine.networks = engine.networks.filter(({ Id }) => Id !== c.req.param("id"));
      return c.body(null, 204);
    });
}
