import { ago, groupBy, type Query } from "@homelab/mcp-core";
import type { EngineEvent } from "./api.js";
import type { DockerClient } from "./client.js";
import { shortId, shownImage } from "./container.js";

export interface Happening {
  time: number;
  type: string;
  id: string;
  name: string;
  project?: string;
  /** The engine's word for it. */
  action: string;
  /** Ours. */
  what: string;
  exitCode?: number;
}

/** Docker holds only this many, in memory, and every run of a health check adds three. */
const EVENTS_HELD = 256;

/** Other events are noise, and those of `exec` hold command lines. */
const WORDS: Record<string, string> = {
  "container create": "created",
  "container start": "started",
  "container die": "exited",
  "container kill": "signalled",
  "container stop": "stopped on request",
  "container restart": "restarted on request",
  "container oom": "out of memory",
  "container pause": "paused",
  "container unpause": "unpaused",
  "container rename": "renamed",
  "container update": "settings changed",
  "container destroy": "removed",
  "container remove": "removed",
  "container health_status: healthy": "became healthy",
  "container health_status: unhealthy": "became unhealthy",
  "image pull": "pulled",
  "image delete": "removed",
  "volume create": "created",
  "volume destroy": "removed",
  "network create": "created",
  "network destroy": "removed",
  "daemon reload": "configuration reloaded",
};

/**
 * What has happened since then, oldest first, and how far back the engine could see.
 * With `actions`, the engine may leave the others out, and the reach is not known.
 */
export async function readEvents(
  client: DockerClient,
  since: Date,
  actions?: string[],
): Promise<{ events: Happening[]; reach: string }> {
  const all: EngineEvent[] = [];
  const query = await queryFor(client, since, actions);
  for await (const event of client.documents<EngineEvent>("/events", { query })) all.push(event);
  const oldest = all.length === EVENTS_HELD ? all[0] : undefined;
  return {
    events: all.flatMap(toHappening),
    reach: oldest
      ? `back to ${ago(oldest.timeNano / 1e6)} (the engine keeps ${EVENTS_HELD})`
      : `since ${ago(since)}, or the engine's start if later`,
  };
}

async function queryFor(client: DockerClient, since: Date, actions?: string[]): Promise<Query> {
  const seconds = (time: number): string => (time / 1000).toFixed(3);
  // Podman 4 stops reading once `until` has passed, whatever is left, and its filters know `die` by another name.
  if (await client.isPodman()) return { since: seconds(+since), stream: false };
  // An `until` in the engine's future would hold the answer back until then.
  const until = Date.now() + (await client.machine()).clockOffset;
  const filters = actions && JSON.stringify({ event: actions });
  return { since: seconds(Math.min(+since, until)), until: seconds(until), filters };
}

function toHappening({ Type: type, Action: action, Actor, timeNano }: EngineEvent): Happening[] {
  const words = WORDS[`${type} ${action}`];
  if (!words) return [];
  const attributes = Actor.Attributes ?? {};
  const exitCode = action === "die" && attributes.exitCode ? Number(attributes.exitCode) : undefined;
  const name = type === "image" ? shownImage(Actor.ID) : (attributes.name ?? Actor.ID);
  return [
    {
      time: Math.floor(timeNano / 1e6),
      type,
      id: Actor.ID,
      name: /^[0-9a-f]{64}$/.test(name) ? shortId(name) : name,
      project: attributes["com.docker.compose.project"],
      action,
      what: [words, exitCode ?? attributes.signal].filter((part) => part !== undefined).join(" "),
      exitCode,
    },
  ];
}

/** The latest of each repeated event with its count, newest first. */
export function foldEvents(events: readonly Happening[]): Happening[] {
  return [...groupBy(events.toReversed(), ({ type, name, what }) => `${type} ${name} ${what}`).values()].flatMap(
    ([latest, ...earlier]) => {
      if (!latest) return [];
      return earlier.length === 0 ? latest : { ...latest, what: `${latest.what} (x${earlier.length + 1})` };
    },
  );
}
