import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";
import { DEMO_KEY } from "../demo/model.js";
import { torrent } from "../demo/story.js";

const name = "Low Orbit S02 (8 episodes)";

test.each([
  ["4.6.7", ["pause", "resume"]],
  ["5.1.2", ["stop", "start"]],
  ["5.2.0", ["stop", "start"]],
])("qBittorrent %s is paused and resumed with %j", async (version, verbs) => {
  const stack = await startStack({ given: ({ qbittorrent }) => (qbittorrent.version = version) });
  const { result } = await stack.change("media_pause", { name });
  expect(result).toContain(`${name} is paused.`);
  expect(await stack.ask("media_pause", { name })).toContain("Nothing to do");
  await stack.change("media_resume", { name: /Undo: media_resume name=(\w+)/.exec(result)![1] });
  const { hash } = stack.state.qbittorrent.torrents[1]!;
  expect(stack.writes()).toEqual(verbs.map((verb) => `qbittorrent POST /api/v2/torrents/${verb} hashes=${hash}`));
});

test.each(["all", "Low Orbit", "*"])("%s names no download", async (vague) => {
  const stack = await startStack();
  expect(await stack.fail("media_pause", { name: vague })).toContain("No download named");
});

test("a torrent that is called all is paused by its hash", async () => {
  const all = torrent("all", "downloading", 0.5);
  const stack = await startStack({ given: ({ qbittorrent }) => qbittorrent.torrents.push(all) });
  await stack.change("media_pause", { name: "all" });
  expect(stack.writes()).toEqual([`qbittorrent POST /api/v2/torrents/stop hashes=${all.hash}`]);
});

test("an API key needs no login", async () => {
  const stack = await startStack({
    given: ({ qbittorrent }) => (qbittorrent.version = "5.2.0"),
    settings: { qbittorrent: { token: DEMO_KEY } },
  });
  await stack.change("media_pause", { name });
  expect(stack.state.qbittorrent.sessions.size).toBe(0);
});

test("an ended session is renewed once for all requests", async () => {
  const stack = await startStack({ only: ["qbittorrent"] });
  await stack.ask("media_status");
  stack.state.qbittorrent.sessions.clear();
  expect(await stack.ask("media_status")).toContain("6 torrents");
  expect(stack.state.qbittorrent.sessions.size).toBe(1);
});

test.each(["4.6.7", "5.2.0"])("a wrong password is sent to %s only once", async (version) => {
  const stack = await startStack({
    only: ["qbittorrent"],
    given: ({ qbittorrent }) => (qbittorrent.version = version),
    settings: { qbittorrent: { password: "not-the-password-1" } },
  });
  for (let call = 0; call < 3; call++) expect(await stack.fail("media_queue")).toContain("refused the login");
  expect(stack.requests).toHaveLength(1);
});
