import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";
import { torrent } from "../demo/story.js";

const name = "Harbour Lights S03E05";

test("an import goes through once its cause is gone", async () => {
  const stack = await startStack({ given: ({ sonarr }) => (sonarr.queue[0]!.clearsOnRetry = true) });
  expect((await stack.change("media_retry", { name })).result).toMatchInlineSnapshot(`
    "Harbour Lights S03E05 has left sonarr's queue.
    This cannot be undone."
  `);
});

test("an import that stays stuck is a failure, with the reason", async () => {
  const stack = await startStack();
  await expect(stack.change("media_retry", { name })).rejects.toThrow(
    /Found archive file[^]*media_remove name=\w+ replace=true/,
  );
});

test("each state gets its own remedy", async () => {
  const stack = await startStack({
    given({ qbittorrent, radarr }) {
      qbittorrent.torrents.push(
        torrent("idle", "stalledDL", 0.2, { last_activity: 0 }),
        torrent("moved", "missingFiles", 1),
      );
      radarr.queue.push(
        { id: 9, title: "held", status: "delay" },
        { id: 10, title: "broken", status: "failed", downloadId: "nzo_1" },
      );
    },
  });
  for (const stuck of ["idle", "moved", "held"]) await stack.change("media_retry", { name: stuck });
  expect(stack.writes().map((line) => line.split(" ")[2])).toEqual([
    "/api/v2/torrents/reannounce",
    "/api/v2/torrents/recheck",
    "/api/v2/torrents/start",
    "/api/v3/queue/grab/9",
  ]);
  expect(await stack.fail("media_retry", { name: "broken" })).toContain("media_remove name=nzo_1 replace=true");
  expect(await stack.ask("media_retry", { name: "The General (1926)" })).toContain("is queued, not stuck");
});
