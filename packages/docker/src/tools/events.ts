import { ago, timeArgument } from "@homelab/mcp-core";
import * as z from "zod";
import { readTool } from "../client.js";
import { namesOf } from "../container.js";
import { foldEvents, readEvents } from "../events.js";
import { findGroup } from "../find.js";

export const events = readTool({
  name: "docker_events",
  description: "Recent starts, exits, OOM kills, health changes, pulls and removals, newest first.",
  keywords: "history happened restarted died timeline",
  input: {
    name: z.string().optional().describe("Container, even a removed one, or Compose project"),
    since: timeArgument().prefault("1h").describe("Such as 15m or 2h"),
  },
  async run({ name, since }, { client }) {
    const { events: all, reach } = await readEvents(client, since);
    let chosen = all.filter((event) => !name || event.name === name);
    let subject = name;
    if (name && chosen.length === 0) {
      const { title, members } = findGroup(name, await client.containers());
      chosen = all.filter((event) => event.type === "container" && namesOf(members).includes(event.name));
      subject = title;
    }
    const what = `${subject ? `events of ${subject}` : "events"} ${reach}`;
    const rows = foldEvents(chosen).map((event) => ({
      last: ago(event.time),
      of: event.type === "container" ? event.name : `${event.type} ${event.name}`,
      what: event.what,
    }));
    return { summary: `${chosen.length || "No"} ${what}.`, sections: [{ rows }] };
  },
});
