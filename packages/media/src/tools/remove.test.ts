import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";
import { torrent } from "../demo/story.js";

const name = "Harbour Lights S03E05";

test("by default the files stay", async () => {
  const stack = await startStack();
  const { preview, result } = await stack.change("media_remove", { name });
  expect(preview).toContain("risk: disruptive");
  expect(result).toMatchInlineSnapshot(`
    "Harbour Lights S03E05 is removed; its files were kept.
    Undo: add Harbour.Lights.S03E05.1080p.WEB again by hand"
  `);
  expect(stack.writes()).toMatchInlineSnapshot(`
    [
      "qbittorrent POST /api/v2/torrents/delete hashes=d92c2d87a38284fec20e99e98130db4fa8e8a20e&deleteFiles=false",
      "sonarr POST /api/v3/command {"name":"RefreshMonitoredDownloads"}",
    ]
  `);
  expect(await stack.ask("media_queue")).not.toContain(name);
});

test("deleting files is irreversible, and warns of a torrent that shares them", async () => {
  const stack = await startStack({
    given: ({ qbittorrent: { torrents } }) =>
      torrents.push(torrent("twin", "stalledUP", 1, { content_path: torrents[0]!.content_path })),
  });
  const args = { name, deleteFiles: true, replace: true };
  expect(await stack.ask("media_remove", args)).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on media; risk: irreversible.
    Warning: The same path holds the files of 1 other download: be605983.
    Release: Harbour.Lights.S03E05.1080p.WEB
    State: import stuck, 100% of 2Gi
    Files: /data/torrents/Harbour.Lights.S03E05.1080p.WEB
    To apply, call media_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Remove Harbour Lights S03E05 (d92c2d87) and delete its files, and blocklist the release"
  `);
  expect((await stack.change("media_remove", args)).result).toContain("This cannot be undone.");
  expect(stack.writes()).toMatchInlineSnapshot(`
    [
      "sonarr DELETE /api/v3/queue/bulk?removeFromClient=false&blocklist=true {"ids":[101]}",
      "qbittorrent POST /api/v2/torrents/delete hashes=d92c2d87a38284fec20e99e98130db4fa8e8a20e&deleteFiles=true",
      "sonarr POST /api/v3/command {"name":"RefreshMonitoredDownloads"}",
    ]
  `);
});

test.each([false, true])("without qBittorrent, the *arr is told removeFromClient=%s", async (deleteFiles) => {
  const stack = await startStack({ only: ["sonarr"] });
  await stack.change("media_remove", { name: "Low Orbit S02 (8 episodes)", deleteFiles });
  expect(stack.writes()[0]).toBe(
    `sonarr DELETE /api/v3/queue/bulk?removeFromClient=${deleteFiles}&blocklist=false {"ids":[201,202,203,204,205,206,207,208]}`,
  );
  expect(stack.state.qbittorrent.torrents).toHaveLength(deleteFiles ? 5 : 6);
});

test("a title that has come to mean another download is refused", async () => {
  const stack = await startStack({ only: ["qbittorrent"] });
  const [first] = stack.state.qbittorrent.torrents;
  const preview = await stack.homelab.call("media_remove", { name: first!.name, deleteFiles: true });
  first!.hash = "f".repeat(40);
  expect(await stack.fail("media_confirm", planIn(preview.text))).toMatch(/changed since|has changed/);
  expect(stack.writes()).toEqual([]);
});

test("a protected category is refused", async () => {
  const stack = await startStack({ env: { MEDIA_PROTECTED: "tv" } });
  expect(await stack.fail("media_remove", { name })).toContain('protected by "tv"');
});

test("a removal that fails halfway says what was done", async () => {
  const stack = await startStack({
    intercept: ({ url }) => (url.pathname.endsWith("/delete") ? new Response("busy", { status: 500 }) : undefined),
  });
  await expect(stack.change("media_remove", { name, replace: true })).rejects.toThrow(
    "left the queue of sonarr, but the rest failed",
  );
});
