import { minutesAgo } from "@homelab/mcp-core/demo";
import type { StandIn } from "@homelab/mcp-core/testing";
import { Hono } from "hono";
import { type WebSocket, WebSocketServer } from "ws";
import { hasService, perform, SERVICE_LIST } from "./services.js";
import type { DemoEntity } from "./story.js";

export const DEMO_TOKEN = "canary-home-assistant-token-e41b";
const DAY = 86_400_000;

/** Home Assistant's REST API, and the part of its WebSocket API that lists the registries. */
export function homeServer(entities: DemoEntity[]): Required<StandIn> {
  const app = new Hono().basePath("/api");
  app.use(async (c, next) =>
    c.req.header("authorization") === `Bearer ${DEMO_TOKEN}` ? next() : c.text("401: Unauthorized", 401),
  );
  app.get("/states", (c) => c.json(entities.map(stateOf)));
  app.get("/services", (c) => c.json(SERVICE_LIST));
  app.post("/services/:domain/:verb", async (c) => {
    const { domain, verb } = c.req.param();
    if (!hasService(domain, verb)) return c.text("400: Bad Request", 400);
    const { entity_id: ids, ...data } = await c.req.json();
    perform(entities, verb, [ids].flat(), data);
    // Devices report after the call has returned, so it lists no change.
    return c.json([]);
  });
  app.get("/history/period/:start", (c) => {
    const { filter_entity_id: ids, end_time: endTime } = c.req.query();
    if (!ids) return c.json({ message: "filter_entity_id is missing" }, 400);
    const start = Date.parse(c.req.param("start"));
    const asked = entities.filter(({ id }) => ids.split(",").includes(id));
    return c.json(asked.map((entity) => historyOf(entity, start, endTime ? Date.parse(endTime) : start + DAY)));
  });

  const sockets = new WebSocketServer({ noServer: true });
  return {
    fetch: app.fetch,
    upgrade: (request, socket, head) =>
      sockets.handleUpgrade(request, socket, head, (client) => serveRegistries(client, entities)),
  };
}

function stateOf({ id, state, attributes, changedAt }: DemoEntity): object {
  const time = new Date(changedAt).toISOString();
  return { entity_id: id, state, attributes, last_changed: time, last_updated: time };
}

function historyOf({ id, state, changedAt, past = [] }: DemoEntity, start: number, end: number): object[] {
  const all = [
    ...past.map(([minutes, was]) => ({ time: minutesAgo(minutes), state: was })),
    { time: changedAt, state },
  ];
  const inPeriod = all.filter(({ time }, index) => time <= end && (all[index + 1]?.time ?? Infinity) > start);
  return inPeriod.map((row, index) => ({
    entity_id: index === 0 ? id : undefined,
    state: row.state,
    last_changed: new Date(Math.max(row.time, start)).toISOString(),
  }));
}

function serveRegistries(client: WebSocket, entities: DemoEntity[]): void {
  const areas = new Set(entities.flatMap(({ area }) => area ?? []));
  const devices = new Map(entities.flatMap(({ device, area }) => (device ? [[device, area] as const] : [])));
  const lists: Record<string, object[]> = {
    "config/area_registry/list": [...areas].map((name) => ({ area_id: name, name, aliases: [] })),
    "config/device_registry/list": [...devices].map(([name, area]) => ({ id: name, name, area_id: area })),
    // An entity has an area of its own only where it differs from its device's.
    "config/entity_registry/list": entities.map(({ id, device = "", area, platform = "template", category }) => ({
      entity_id: id,
      device_id: device || null,
      area_id: area === devices.get(device) ? null : area,
      platform,
      entity_category: category,
    })),
  };
  const send = (message: object): void => client.send(JSON.stringify(message));
  client.on("error", () => {});
  client.on("message", (data) => {
    const { type, id, access_token: token } = JSON.parse(String(data));
    if (type === "auth") send({ type: token === DEMO_TOKEN ? "auth_ok" : "auth_invalid" });
    else send({ id, type: "result", success: true, result: lists[type] });
  });
  send({ type: "auth_required" });
}
