import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";

test("what came overnight, each thing once, failures first", async () => {
  const stack = await startStack({
    given({ radarr }) {
      const data = { message: "404 from https://indexer.example/dl/abc123?r=1" };
      radarr.history.push({
        ...radarr.history[0]!,
        eventType: "downloadFailed",
        movie: radarr.titles[1],
        downloadId: "x",
        data,
      });
    },
  });
  expect(await stack.ask("media_recent")).toMatchInlineSnapshot(`
    "Arrivals in the last 1d: 5, 1 with problems.
    title | what | when | app
    The General (1926) | failed: "404 from https://indexer.example" | 7h ago | radarr
    Harbour.Lights.S03E05.1080p.WEB | downloaded 2Gi, not imported | 5h ago | qbittorrent
    Metropolis (1927) | imported Bluray-1080p, in jellyfin | 7h ago | radarr
    Harbour Lights S03E04 | imported Bluray-1080p, in jellyfin | 8h ago | sonarr
    debian-13.1.0-amd64-netinst.iso | downloaded 768Mi | 9h ago | qbittorrent"
  `);
  expect(await stack.ask("media_recent", { since: "2h" })).toBe("No arrivals in the last 2h.");
});

test("Jellyfin alone tells what is new", async () => {
  expect(await (await startStack({ only: ["jellyfin"] })).ask("media_recent")).toMatchInlineSnapshot(`
    "Arrivals in the last 1d: 2.
    title | what | when | app
    Metropolis (1927) | added | 7h ago | jellyfin
    Harbour Lights S03E04 | added | 8h ago | jellyfin"
  `);
});
