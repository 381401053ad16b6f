// A small plugin over a real HTTP server, on which core's behaviour is tested.
import { definePlugin, findOne, httpSettings, list, progress, toolsFor, urlPath, type Http } from "@homelab/mcp-core";
import { Hono } from "hono";
import * as z from "zod";

export interface Lamp {
  id: number;
  room: string;
  name: string;
  level: number;
}

export function lampServer(extra: Lamp[] = []) {
  const state = {
    lamps: [
      { id: 1, room: "office", name: "desk", level: 10 },
      { id: 2, room: "office", name: "ceiling", level: 0 },
      { id: 3, room: "hall", name: "ceiling", level: 50 },
      { id: 4, room: "vault", name: "alarm", level: 1 },
      ...extra,
    ],
    writes: 0,
    beforeWrite: async (): Promise<Response | void> => {},
  };
  const app = new Hono()
    .get("/lamps", (c) => c.json(state.lamps))
    .put("/lamps/:id", async (c) => {
      const { level } = await c.req.json();
      const refusal = await state.beforeWrite();
      if (refusal) return refusal;
      state.writes++;
      state.lamps.find((lamp) => lamp.id === Number(c.req.param("id")))!.level = level;
      return c.json({});
    });
  return { state, app };
}

const { readTool, changeTool } = toolsFor<Http>();
const pathOf = (lamp: Lamp) => `${lamp.room}/${lamp.name}`;
const find = async (client: Http, name: string) =>
  findOne(name, await client.json<Lamp[]>("/lamps"), { what: "lamp", names: (lamp) => [pathOf(lamp), lamp.name] });

export const lamps = definePlugin({
  id: "lamps",
  title: "Lamps",
  settings: httpSettings,
  protected: ["vault"],
  connect: (settings, { http }) => http(settings),
  where: (client) => client.url,
  demo: async ({ serve }) => ({ settings: { url: await serve(lampServer().app) } }),
  tools: [
    readTool({
      name: "lamps_list",
      description: "Every lamp and its brightness.",
      input: {},
      run: async (_, { client }) =>
        list("lamps", await client.json<Lamp[]>("/lamps"), (lamp) => ({ name: pathOf(lamp), level: lamp.level }), {
          isProblem: (lamp) => lamp.level < 0,
          group: { by: "room", of: (lamp) => lamp.room },
        }),
    }),
    readTool({
      name: "lamps_describe",
      description: "One lamp.",
      input: { name: z.string() },
      async run({ name }, { client }) {
        const lamp = await find(client, name);
        return { summary: `${pathOf(lamp)} is at ${lamp.level}.` };
      },
    }),
    changeTool({
      name: "lamps_dim",
      description: "Set a lamp's brightness.",
      input: {
        name: z.string(),
        level: z.int().min(0).max(100),
        risk: z.enum(["routine", "disruptive", "irreversible"]).default("disruptive"),
      },
      async plan({ name, level, risk }, { client }) {
        const lamp = await find(client, name);
        if (lamp.level === level) return { nothingToDo: `${pathOf(lamp)} is already at ${level}.` };
        return {
          summary: `Dim ${pathOf(lamp)} from ${lamp.level} to ${level}`,
          risk,
          targets: [{ name: pathOf(lamp), identity: String(lamp.id) }],
          preview: [{ lines: [`level: ${lamp.level} → ${level}`] }],
          fingerprint: [lamp.id, lamp.level],
          subject: { lamp, level },
          check: `lamps_describe name=${pathOf(lamp)}`,
        };
      },
      async apply({ lamp, level }, { client }) {
        progress("dimming");
        await client.json(urlPath`/lamps/${lamp.id}`, { method: "PUT", json: { level } });
        return {
          summary: `${pathOf(lamp)} is at ${level}.`,
          undo: `lamps_dim name=${pathOf(lamp)} level=${lamp.level}`,
        };
      },
    }),
  ],
});
