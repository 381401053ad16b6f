import { type Context, Hono } from "hono";
import { runQuery, type SentQuery } from "./queries.js";
import type { GrafanaState, StoredAnnotation } from "./state.js";

/** Grafana's HTTP API, with its statuses for failed queries and checks, and its data source proxy. */
export function grafanaStandIn(state: GrafanaState): Hono {
  const dashboardAt = (c: Context): object | undefined =>
    state.dashboards.find(({ uid }) => uid === c.req.param("uid"))?.body;
  return new Hono()
    .use(async (c, next) =>
      c.req.header("authorization") === `Bearer ${state.token}` ? next() : c.json({ message: "Invalid API key" }, 401),
    )
    .get("/api/search", (c) => {
      const [limit, page] = [Math.min(5000, Number(c.req.query("limit") ?? 1000)), Number(c.req.query("page") ?? 1)];
      const hits = state.dashboards.slice((page - 1) * limit, page * limit);
      return c.json(
        hits.map(({ uid, title, folderTitle, tags = [] }) => ({ uid, title, folderTitle, tags, type: "dash-db" })),
      );
    })
    .get("/api/dashboards/uid/:uid", (c) => {
      const dashboard = dashboardAt(c);
      if (!dashboard) return c.json({ message: "Dashboard not found" }, 404);
      if (!("apiVersion" in dashboard)) return c.json({ meta: {}, dashboard });
      const path = `/apis/${dashboard.apiVersion}/namespaces/default/dashboards/${c.req.param("uid")}`;
      return c.json({ message: `dashboard api version not supported, use ${path} instead` }, 406);
    })
    .get("/apis/dashboard.grafana.app/v2beta1/namespaces/default/dashboards/:uid", (c) => c.json(dashboardAt(c)))
    .get("/api/library-elements/:uid", (c) => {
      const model = state.libraryPanels[c.req.param("uid")];
      return model ? c.json({ result: { model } }) : c.json({ message: "library element could not be found" }, 404);
    })
    .get("/api/prometheus/grafana/api/v1/rules", (c) =>
      c.json({ status: "success", data: { groups: state.ruleGroups } }),
    )
    .get("/api/alertmanager/grafana/api/v2/alerts", (c) => c.json(state.notified))
    .route("/api", sourceRoutes(state))
    .route("/api/annotations", annotationRoutes(state))
    .notFound((c) => c.json({ message: "Not found" }, 404));
}

function sourceRoutes({ sources }: GrafanaState): Hono {
  const forward = async (c: Context, prefix: string, lokiBase = ""): Promise<Response> => {
    const { backend, type } = sources.find(({ uid }) => uid === c.req.param("uid")) ?? {};
    if (!type) return c.json({ message: "Unable to find datasource" }, 404);
    if (typeof backend !== "function") return c.body(null, 502);
    const { pathname, search } = new URL(c.req.url);
    const path = (type === "loki" ? lokiBase : "") + pathname.slice(prefix.length) + search;
    const headers = { "content-type": c.req.header("content-type") ?? "text/plain" };
    const response = await backend(
      path,
      c.req.method === "GET" ? {} : { method: c.req.method, headers, body: await c.req.text() },
    );
    return new Response(await response.text(), { status: response.status });
  };
  return new Hono()
    .get("/datasources", (c) => c.json(sources.map((source) => ({ ...source, access: "proxy", backend: undefined }))))
    .get("/datasources/uid/:uid/health", async (c) => {
      const { backend } = sources.find(({ uid }) => uid === c.req.param("uid")) ?? {};
      if (!backend) return c.json({ message: "Plugin unavailable", messageId: "plugin.unavailable" }, 500);
      if (typeof backend === "string") return c.json({ status: "ERROR", message: backend }, 400);
      await backend("/api/v1/query?query=1");
      return c.json({ status: "OK", message: "Data source successfully connected." });
    })
    .get("/datasources/uid/:uid/resources/*", (c) =>
      forward(c, `/api/datasources/uid/${c.req.param("uid")}/resources`, "/loki/api/v1"),
    )
    .all("/datasources/proxy/uid/:uid/*", (c) => forward(c, `/api/datasources/proxy/uid/${c.req.param("uid")}`))
    .post("/ds/query", async (c) => {
      const { from, to, queries } = await c.req.json<{ from: string; to: string; queries: SentQuery[] }>();
      const results: Record<string, { error?: string }> = {};
      for (const query of queries) {
        const source = sources.find(({ uid }) => uid === query.datasource.uid);
        if (!source) return c.json({ message: "Data source not found" }, 404);
        results[query.refId] = await runQuery(source, query, { from: Number(from), to: Number(to) });
      }
      return c.json({ results }, Object.values(results).some(({ error }) => error) ? 400 : 200);
    });
}

function annotationRoutes({ annotations }: GrafanaState): Hono {
  let lastId = Math.max(0, ...annotations.map(({ id }) => id));
  const indexAt = (c: Context): number => annotations.findIndex(({ id }) => id === Number(c.req.param("id")));
  return new Hono()
    .get("/", (c) => {
      const { from, to, type, dashboardUID, limit = "100" } = c.req.query();
      const found = annotations
        .filter((each) => !from || !to || (each.time <= Number(to) && each.timeEnd >= Number(from)))
        .filter((each) => !type || (type === "alert") === Boolean(each.alertId))
        .filter((each) => !dashboardUID || each.dashboardUID === dashboardUID)
        .filter((each) => (c.req.queries("tags") ?? []).every((tag) => each.tags.includes(tag)));
      return c.json(found.sort((a, b) => b.timeEnd - a.timeEnd).slice(0, Number(limit)));
    })
    .post("/", async (c) => {
      const sent = await c.req.json<Omit<StoredAnnotation, "id">>();
      annotations.push({ ...sent, timeEnd: sent.timeEnd ?? sent.time, id: ++lastId, login: "sa-homelab" });
      return c.json({ id: lastId, message: "Annotation added" });
    })
    .get("/:id", (c) =>
      indexAt(c) < 0 ? c.json({ message: "Annotation not found" }, 404) : c.json(annotations[indexAt(c)]),
    )
    .delete("/:id", (c) => {
      if (indexAt(c) >= 0) annotations.splice(indexAt(c), 1);
      return c.json({ message: "Annotation deleted" });
    });
}
