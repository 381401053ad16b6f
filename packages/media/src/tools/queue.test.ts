import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";
import { DEMO_PASSKEY } from "../demo/model.js";
import { queued, torrent } from "../demo/story.js";

test("a season pack is one row, and a stuck import gives its reason", async () => {
  expect(await (await startStack()).ask("media_queue")).toMatchInlineSnapshot(`
    "Downloads in the queue: 3, 1 with problems. Not listed: 3 finished torrents.
    id | title | app | state | done | detail
    d92c2d87 | Harbour Lights S03E05 | sonarr | import stuck | 100% of 2Gi | "Found archive file, might need to be extracted"
    bf814092 | Low Orbit S02 (8 episodes) | sonarr | downloading | 62% of 24Gi | 8Mi/s, 19m left
    3ff737f9 | The General (1926) | radarr | queued | 0% of 7Gi | -
    Next: media_retry name=d92c2d87"
  `);
});

test("a name finds a finished torrent too, and a slip is an error", async () => {
  const stack = await startStack();
  expect(await stack.ask("media_queue", { name: "debian" })).toMatchInlineSnapshot(`
    "Matching downloads: 1.
    id | title | app | state | done
    0816b92c | debian-13.1.0-amd64-netinst.iso | qbittorrent | paused | 100% of 768Mi
    Path: /data/torrents/debian-13.1.0-amd64-netinst.iso
    Ratio: 1.4"
  `);
  expect(await stack.fail("media_queue", { name: "The Genral (1926)" })).toContain("Did you mean The General (1926)?");
});

test("each way of being stuck, without a passkey", async () => {
  const stack = await startStack({
    given({ sonarr, radarr, qbittorrent }) {
      const idle = { last_activity: 0, num_complete: 0 };
      const trackerMessage = `Unregistered torrent for ${DEMO_PASSKEY}, see https://tracker.example/u/abc123`;
      qbittorrent.torrents = [
        { ...torrent("dead", "stalledDL", 0.4, idle), trackerMessage },
        torrent("magnet:?xt=urn:btih:1&tr=udp%3A%2F%2Ft.example%2Fabc123", "metaDL", 0, { ...idle, size: 0 }),
        torrent("pausing for breath", "stalledDL", 0.4),
        torrent("moved", "missingFiles", 1),
      ];
      sonarr.queue = [{ id: 7, title: "Held.Release", status: "downloadClientUnavailable" }];
      const usenet = { downloadId: "SABnzbd_nzo_x1", status: "failed", errorMessage: "Repair failed" };
      radarr.queue = [queued(8, torrent("Unmatched.Film", "", 0.9), usenet)];
    },
  });
  expect(await stack.ask("media_queue")).toMatchInlineSnapshot(`
    "Downloads in the queue: 6, 5 with problems.
    id | title | app | state | done | detail
    sonarr-7 | Held.Release | sonarr | not sent | - | its download client is unavailable
    sabnzbd_nzo_x1 | Unmatched.Film | radarr | failed | 90% of 2Gi | "Repair failed"
    5eb965dd | dead | qbittorrent | stalled | 40% of 2Gi | no data for 10h, no seeds; tracker: "Unregistered torrent for [redacted], see https://tracker.example"
    82948422 | (magnet link) | qbittorrent | stalled | 0% of 0B | no metadata for 10h, no seeds
    5e142a4b | moved | qbittorrent | files missing | 100% of 2Gi | they were moved or deleted
    030c907e | pausing for breath | qbittorrent | waiting for peers | 40% of 2Gi | -
    Next: media_retry name=sonarr-7"
  `);
});

test("a queue of several pages is read to its end and counted", async () => {
  const stack = await startStack({
    only: ["radarr"],
    given({ radarr }) {
      radarr.queue = Array.from({ length: 2100 }, (_, id) =>
        queued(id, torrent(`film ${id}`, "", 0), { status: "queued" }),
      );
      radarr.queue.at(-1)!.status = "failed";
    },
  });
  const answer = await stack.ask("media_queue");
  expect(answer).toContain("film 2099 | radarr | failed");
  expect(answer).toContain("The other 2099 by state: queued 2099");
});

test("no answer is not an empty queue", async () => {
  const stack = await startStack({ only: ["radarr", "qbittorrent"] });
  stack.stop("qbittorrent");
  expect(await stack.ask("media_queue")).toMatch(/Not checked:\nqbittorrent did not answer[^]*The General/);
  expect(await stack.fail("media_queue", { name: "debian" })).toContain("Not checked: qbittorrent");
  stack.stop("radarr");
  expect(await stack.fail("media_queue")).toMatch(/radarr did not answer.*qbittorrent did not answer/);
});
