// More of the demo's stand-ins over generated data: the home, the media stack and another MCP server.
import { named } from "../../apps/homelab/test/demo-calls.js";
import * as homeApi from "../../packages/home-assistant/src/demo/server.ts";
import { entity } from "../../packages/home-assistant/src/demo/story.ts";
import { serversFor } from "../../packages/media/src/demo/index.ts";
import { DEMO_KEY, DEMO_LOGIN } from "../../packages/media/src/demo/model.ts";
import * as mediaStory from "../../packages/media/src/demo/story.ts";
import { orbiServer } from "../../packages/orbi/src/demo/server.ts";
import { demoRouter } from "../../packages/orbi/src/demo/story.ts";
import { isBroken, machine, minutesAgo, times } from "./world.mjs";

export const homeAssistant = {
  usual: [1500, "entities"],
  proof: "lab_overview",
  calls: { home_assistant_states: { search: "lights on" }, home_assistant_history: { name: "sensor.thing_12_power" } },
  plans: { home_assistant_call: { name: "all lights", service: "turn_off" } },
  async start(size, { serve }) {
    const entities = times(size / 6, (i) => {
      const place = { device: `Thing ${i}`, area: `Room ${i % (size / 100)}`, platform: "mqtt" };
      const sensor = (kind, unit) => {
        const attributes = { device_class: kind, unit_of_measurement: unit, state_class: "measurement" };
        const past = kind === "power" && i === 12 ? times(size, (n) => [1400 - (n * 1000) / size, `${n % 90}`]) : [];
        const state = isBroken(i) ? "unavailable" : `${15 + (i % 80)}`;
        return entity(`sensor.thing_${i}_${kind}`, `Thing ${i} ${kind}`, state, { ...place, attributes, past });
      };
      const units = { power: "W", energy: "kWh", voltage: "V", temperature: "°C", battery: "%" };
      const light = entity(`light.thing_${i}`, `Thing ${i}`, isBroken(i) ? "unavailable" : "on", place);
      return [light, ...Object.entries(units).map(([kind, unit]) => sensor(kind, unit))];
    });
    return { url: await serve(homeApi.homeServer(entities.flat())), token: homeApi.DEMO_TOKEN };
  },
};

export const media = {
  usual: [500, "torrents"],
  proof: "media_queue",
  // A tenth of the torrents are in the queue.
  shown: (size) => `queue: ${size / 10}`,
  args: { title: "Film 1" },
  plans: {
    ...named("Show.3.S01", "media_pause media_remove"),
    media_retry: { name: "Show.7.S01" },
    media_resume: { name: "Show.4.S01" },
    media_add: { title: "tmdb:653" },
  },
  async start(size, { serve }) {
    const state = mediaStory.demoState();
    const { sonarr, radarr, qbittorrent, jellyfin } = state;
    const [date, tomorrow] = [minutesAgo(300), minutesAgo(-1400)].map((time) => new Date(time).toISOString());
    const isQueued = (i) => i < size / 10;
    sonarr.titles = times(size, (i) => ({ ...sonarr.titles[0], id: i + 1, tvdbId: i + 1, title: `Show ${i}` }));
    const films = times(size * 4, (i) => ({ ...radarr.titles[0], id: i + 1, tmdbId: 1000 + i, title: `Film ${i}` }));
    // A lookup gives at most 20.
    radarr.titles = [radarr.titles.at(-1), ...films.map((film, i) => (i < 30 ? film : { ...film, title: `F${i}` }))];
    qbittorrent.torrents = times(size, (i) => {
      const [progress, how] = isQueued(i) ? [0.5, isBroken(i) ? "missingFiles" : "downloading"] : [1, "stalledUP"];
      return mediaStory.torrent(
        `Show.${i}.S01`,
        i === 4 ? "stoppedDL" : how,
        progress,
        i > size / 5 ? { completion_on: 1 } : {},
      );
    });
    const season = (i) =>
      times(10, (n) => ({ series: sonarr.titles[i], episode: { seasonNumber: 1, episodeNumber: n } }));
    const records = (make) => times(size / 10, (i) => season(i).map((subject, n) => make(subject, i, n))).flat();
    sonarr.queue = records((subject, i, n) => mediaStory.queued(i * 10 + n, qbittorrent.torrents[i], subject));
    sonarr.history = records((subject) => ({ ...subject, eventType: "downloadFolderImported", date }));
    sonarr.calendar = records(({ series, episode }) => ({ series, ...episode, airDateUtc: tomorrow }));
    radarr.queue = [];
    jellyfin.items = times(size / 10, (i) => ({ Name: `Film ${i}`, Type: "Movie", DateCreated: date }));
    const apps = Object.entries(serversFor(state)).map(async ([name, app]) => [
      name,
      { url: await serve(app), ...(name === "qbittorrent" ? DEMO_LOGIN : { token: DEMO_KEY }) },
    ]);
    return Object.fromEntries(await Promise.all(apps));
  },
};

export const orbi = {
  usual: [80, "devices"],
  proof: "orbi_devices",
  plans: { orbi_reboot: {} },
  async start(size, { serve }) {
    const router = demoRouter();
    router.devices = times(size, machine).map(({ name, ip, mac }) => ({
      ...router.devices.at(-2),
      Name: name,
      IP: ip,
      MAC: mac.toUpperCase(),
    }));
    return { url: await serve(orbiServer(router)), password: router.password };
  },
};

export const gateway = {
  usual: [40, "tools"],
  proof: "gateway_tools",
  calls: { lab_find: { search: "read the wiki's notes" }, gateway_wiki_read_3: { field0: "a" } },
  async start(size, { serve }) {
    const properties = Object.fromEntries(times(8, (n) => [`field${n}`, { type: "string", description: "Any text" }]));
    const inputSchema = { type: "object", properties };
    const results = {
      initialize: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "w", version: "1" },
      },
      "tools/list": { tools: times(size, (i) => ({ name: `read_${i}`, description: `Notes ${i}`, inputSchema })) },
      "tools/call": { content: [{ type: "text", text: times(size * 10, (n) => `Line ${n} of a note`).join("\n") }] },
    };
    const fetch = async (request) => {
      const { id, method } = request.method === "POST" ? await request.json() : {};
      if (id === undefined) return new Response(null, { status: method ? 202 : 405 });
      const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown" } };
      return Response.json({ jsonrpc: "2.0", id, ...outcome });
    };
    return { instances: { wiki: { url: `${await serve({ fetch })}/mcp`, read: ["read_*"] } } };
  },
};
