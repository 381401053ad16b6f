import { expect, test } from "vitest";
import type * as z from "zod";
import * as schemas from "../src/apps/arr-schemas.js";
import { readContract } from "./contracts.js";
import { startStack } from "./stack.js";

/** The app answers these paths with recordings, and the rest as the stand-in does. */
function replaying(app: string, bodies: Record<string, unknown>) {
  return startStack({
    only: [app],
    intercept: ({ url }) => (url.pathname in bodies ? Response.json(bodies[url.pathname]) : undefined),
  });
}

test("Radarr's recorded status, health and queue", async () => {
  const stack = await replaying("radarr", {
    "/api/v3/system/status": readContract("radarr/responses/system-status.json"),
    "/api/v3/health": readContract("radarr/responses/health.json"),
    "/api/v3/queue": readContract("radarr/responses/queue.json"),
  });
  expect(await stack.ask("media_status")).toMatch(/^2 problems[^]*Indexers unavailable[^]*radarr 5\.0\.3/);
  expect(await stack.ask("media_queue")).toMatch(/import stuck \| 100% of 23Gi \| .*Manual Import required/);
});

test("qBittorrent 5's recorded main data", async () => {
  const stack = await replaying("qbittorrent", {
    "/api/v2/sync/maindata": readContract("qbittorrent/sync-maindata-v5.json"),
  });
  expect(await stack.ask("media_status")).toContain("1 torrent, down 0B/s, up 0B/s, 82Gi free");
  expect(await stack.ask("media_queue")).toMatch(
    /ubuntu \| qbittorrent \| stalled \| 65% of 245Mi \| no data for \d+d, no seeds/,
  );
});

test("qBittorrent 4's recorded torrent and transfer figures", async () => {
  const [torrent] = readContract("qbittorrent/torrents-info-v4.json");
  const server_state = readContract("qbittorrent/transfer-info.json");
  const stack = await replaying("qbittorrent", {
    "/api/v2/sync/maindata": { server_state, torrents: { [torrent.hash]: torrent } },
  });
  expect(await stack.ask("media_status")).toContain("down 1.2Mi/s");
  expect(await stack.ask("media_queue", { name: "ubuntu" })).toContain("paused | 100% of 1.4Gi");
});

test("Gluetun's documented answers", async () => {
  const answers = Object.entries(readContract("gluetun/authored/responses.json")).filter(([route]) =>
    route.startsWith("GET "),
  );
  const stack = await replaying("gluetun", Object.fromEntries(answers.map(([route, body]) => [route.slice(4), body])));
  expect(await stack.ask("media_status")).toContain(
    "VPN running, exit 203.0.113.10 in Netherlands, forwards port 5914",
  );
});

test.each([
  [schemas.title, ["SeriesResource", "MovieResource"]],
  [schemas.queuePage.shape.records.element, ["QueueResource"]],
  [schemas.historyRecords.element, ["HistoryResource"]],
  [schemas.episodeCalendar.element, ["EpisodeResource"]],
  [schemas.movieCalendar.element, ["SeriesResource", "MovieResource"]],
  [schemas.rootFolders.element, ["RootFolderResource"]],
  [schemas.indexers.element, ["IndexerResource"]],
  [schemas.indexerStatuses.element, ["IndexerStatusResource"]],
] as [z.ZodObject, string[]][])("the fields that we read (case %#) are in the specs", (schema, resources) => {
  const specs = ["sonarr/openapi-v3.json", "radarr/openapi-v3.json", "prowlarr/openapi-v1.json"].map(readContract);
  const known = specs.flatMap((spec) =>
    resources.flatMap((name) => Object.keys(spec.components.schemas[name]?.properties ?? {})),
  );
  expect(known).toEqual(expect.arrayContaining(Object.keys(schema.shape)));
});
