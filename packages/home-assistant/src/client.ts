import {
  cached,
  type Cached,
  clip,
  type ConnectContext,
  currentScope,
  type Http,
  messageOf,
  urlPath,
  withDeadline,
} from "@homelab/mcp-core";
import * as z from "zod";
import { entityOf, type Home, type HomeEntity, stateObject, type StateObject } from "./entities.js";
import { shownState } from "./privacy.js";
import { readRegistry, type Registry } from "./registry.js";
import type { settings } from "./settings.js";

const REGISTRY_LIMIT = 10_000;

const service = z.object({
  fields: z.record(z.string(), z.unknown()).default({}),
  target: z.unknown().optional(),
  response: z.object({ optional: z.boolean() }).optional(),
});
const domains = z.array(z.object({ domain: z.string(), services: z.record(z.string(), service) }));
// With `minimal_response`, only some rows have the entity's id.
const histories = z.array(
  z.array(z.object({ entity_id: z.string().optional(), state: z.string(), last_changed: z.string() })),
);

export type Service = z.output<typeof service>;
export type Services = Map<string, Service>;
type IsListed = (name: string) => boolean;

export interface PastState {
  time: number;
  state: string;
}

export interface Rules {
  isRoutine: IsListed;
  isIgnored: IsListed;
  lowBattery: number;
}

export async function connect(given: z.output<typeof settings>, context: ConnectContext): Promise<HomeClient> {
  const { routine, ignore, lowBattery, ...connection } = given;
  const { default: picomatch } = await import("picomatch");
  const [isRoutine, isIgnored] = [picomatch(routine), picomatch(ignore, { nocase: true })];
  const http = context.http({ ...connection, url: connection.url.replace(/\/api\/?$/, "") });
  return new HomeClient(http, { isRoutine, isIgnored, lowBattery }, given.token, context.closing);
}

export class HomeClient {
  private readonly registry: Cached<Registry>;
  /** Facets that run together share one request; nothing is kept after it. */
  private readonly states: Cached<StateObject[]>;

  constructor(
    readonly http: Http,
    readonly rules: Rules,
    token: string,
    closing: AbortSignal,
  ) {
    this.registry = cached(closing, 60_000, () =>
      withDeadline("The WebSocket", REGISTRY_LIMIT, () => readRegistry(http, token)),
    );
    this.states = cached(closing, 0, () => http.json("/api/states", { schema: z.array(stateObject) }));
  }

  async home(): Promise<Home> {
    // One after the other, because each refused login counts towards a ban.
    const states = await this.states();
    // A large home's registries can outlast an overview. They go on loading for the next call.
    const patience = Math.min(REGISTRY_LIMIT, 0.7 * (currentScope().deadline - Date.now()));
    const { areas, placements, gap } = await withDeadline("The WebSocket", patience, this.registry).then(
      (registry) => ({ ...registry, gap: undefined }),
      (error: unknown) => ({
        areas: [],
        placements: undefined,
        gap: `areas and devices (WebSocket: ${clip(messageOf(error), 100)})`,
      }),
    );
    const entities = states.map((state) => entityOf(state, placements?.get(state.entity_id)));
    return { entities, byId: new Map(entities.map((entity) => [entity.id, entity])), areas, gap };
  }

  /** By `domain.service`. */
  async services(): Promise<Services> {
    const listed = await this.http.json("/api/services", { schema: domains });
    return new Map(
      listed.flatMap(({ domain, services }) =>
        Object.entries(services).map(([name, one]) => [`${domain}.${name}`, one] as const),
      ),
    );
  }

  async call(name: string, data: object): Promise<void> {
    const [domain = "", verb = ""] = name.split(".");
    await this.http.json(urlPath`/api/services/${domain}/${verb}`, { method: "POST", json: data });
  }

  /** By entity id, oldest first. The first row is the state at `since`. */
  async history(entities: HomeEntity[], since: Date, until: Date): Promise<Map<string, PastState[]>> {
    const query = {
      filter_entity_id: entities.map(({ id }) => id).join(","),
      // Without it, the answer ends one day after the start.
      end_time: until.toISOString(),
      minimal_response: "",
      no_attributes: "",
    };
    const all = await this.http.json(urlPath`/api/history/period/${since.toISOString()}`, { query, schema: histories });
    const pastOf = ({ id, attributes }: HomeEntity): PastState[] =>
      (all.find((rows) => rows[0]?.entity_id === id) ?? []).map(({ state, last_changed }) => ({
        time: Date.parse(last_changed),
        state: shownState(id, state, attributes),
      }));
    return new Map(entities.map((entity) => [entity.id, pastOf(entity)]));
  }
}
