import { on, once } from "node:events";
import { currentScope, type Http, LabError, quote } from "@homelab/mcp-core";
import * as z from "zod";

/** What the registries say of an entity. States hold none of it. */
export interface Placement {
  area?: Area;
  device?: Device;
  /** The integration that provides it. */
  platform?: string;
  /** Hidden, or a device's setting or diagnostic. Home Assistant leaves these out when it acts on an area. */
  isSecondary?: boolean;
}

export interface Area {
  name: string;
  aliases: string[];
}

export interface Device {
  id: string;
  name: string;
}

export interface Registry {
  areas: Area[];
  placements: Map<string, Placement>;
}

const text = z.string().nullish();
const LISTS = ["area", "device", "entity"];
const lists = z.tuple([
  z.array(z.object({ area_id: z.string(), name: z.string(), aliases: z.array(z.string()).default([]) })),
  z.array(z.object({ id: z.string(), area_id: text, name: text, name_by_user: text })),
  z.array(
    z.object({
      entity_id: z.string(),
      area_id: text,
      device_id: text,
      platform: z.string(),
      entity_category: text,
      hidden_by: text,
    }),
  ),
]);
const reply = z.object({
  type: z.string(),
  id: z.number().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** Over WebSocket, which unlike the template API needs no administrator and has no limit on size. */
export async function readRegistry(http: Http, token: string): Promise<Registry> {
  const [areaList, deviceList, entityList] = lists.parse(await fetchLists(http, token));
  const areas = new Map(areaList.map(({ area_id, name, aliases }) => [area_id, { name, aliases }]));
  const devices = new Map(deviceList.map((device) => [device.id, device]));
  const placements = entityList.map((entry): [string, Placement] => {
    const device = devices.get(entry.device_id ?? "");
    const placement = {
      area: areas.get(entry.area_id ?? device?.area_id ?? ""),
      device: device && { id: device.id, name: device.name_by_user ?? device.name ?? entry.entity_id },
      platform: entry.platform,
      isSecondary: Boolean(entry.entity_category ?? entry.hidden_by),
    };
    return [entry.entity_id, placement];
  });
  return { areas: [...areas.values()], placements: new Map(placements) };
}

async function fetchLists(http: Http, token: string): Promise<unknown[]> {
  const { default: WebSocket } = await import("ws");
  const { signal } = currentScope();
  const socket = new WebSocket(`${http.url}/api/websocket`, await http.handshake());
  // Ending a socket that is still connecting raises an error that nobody waits for.
  socket.on("error", () => {});
  const send = (message: object): void => socket.send(JSON.stringify(message));
  const results = new Map<number, unknown>();
  const converse = async (): Promise<unknown[]> => {
    for await (const [data] of on(socket, "message", { signal })) {
      const { type, id, result, error } = reply.parse(JSON.parse(String(data)));
      if (type === "auth_required") send({ type: "auth", access_token: token });
      if (type === "auth_ok")
        LISTS.forEach((list, index) => send({ id: index + 1, type: `config/${list}_registry/list` }));
      if (type === "auth_invalid") throw new LabError("denied", "Home Assistant refused the token");
      if (error) throw new LabError("upstream", `Home Assistant refused to list a registry: ${quote(error.message)}`);
      if (id) results.set(id, result);
      if (results.size === LISTS.length) break;
    }
    return LISTS.map((_, index) => results.get(index + 1));
  };
  const closed = async (): Promise<never> => {
    await once(socket, "close");
    throw new LabError("unreachable", "Home Assistant closed the WebSocket");
  };
  return Promise.race([converse(), closed()]).finally(() => socket.terminate());
}
