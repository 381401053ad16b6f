import type { ChangeEvent, Timeline } from "@homelab/mcp-core";
import type { DockerClient } from "../client.js";
import { refOf } from "../container.js";
import { foldEvents, readEvents } from "../events.js";

export async function changes(client: DockerClient, since: Date): Promise<Timeline> {
  const [all, { events, reach }] = await Promise.all([client.containers(), readEvents(client, since)]);
  // A container's creation outlasts the engine's short memory of events, and it names the image.
  const created = all
    .filter((container) => container.created >= +since && !container.keptFor)
    .map(({ name, image, created: time }) => eventOf(name, time, `created from ${image}`));
  const telling = events.filter(({ type, action }) => type !== "container" || !["create", "kill"].includes(action));
  const happened = foldEvents(telling).map(({ type, name, time, what }) =>
    type === "container" ? eventOf(name, time, what) : { time, what, subject: `${type} ${name} (Docker)` },
  );
  return { events: [...created, ...happened], reach: `events ${reach}; creation of present containers` };
}

function eventOf(name: string, time: number, what: string): ChangeEvent {
  return { time, what, subject: `${name} (Docker)`, about: { ref: refOf({ name }) } };
}
