import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";

test("a movie goes to the plain Radarr, in the library's usual quality", async () => {
  const stack = await startStack({ has4k: true });
  expect(await stack.ask("media_add", { title: "nosferatu" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on media; risk: routine.
    Quality: HD-1080p
    Folder: /data/movies, 657Gi free
    To apply, call media_confirm with these two within 10m.
    plan: ID
    summary: Add Nosferatu (1922), tmdb:653, to radarr as HD-1080p and search for it"
  `);
  expect(stack.writes()).toEqual([]);
  expect((await stack.change("media_add", { title: "Nosferatu (1922)" })).result).toMatchInlineSnapshot(`
    "radarr has Nosferatu (1922) as number 3, and is searching for it.
    Undo: delete it in radarr's own interface
    Next: media_queue"
  `);
  expect(stack.writes()).toMatchInlineSnapshot(`
    [
      "radarr POST /api/v3/movie {"title":"Nosferatu","year":1922,"qualityProfileId":4,"rootFolderPath":"/data/movies","monitored":true,"tmdbId":653,"minimumAvailability":"released","addOptions":{"searchForMovie":true}}",
    ]
  `);
});

test("a whole series needs a person's approval, and its future episodes do not", async () => {
  const stack = await startStack();
  expect(await stack.ask("media_add", { title: "Night Ferry" })).toContain("risk: disruptive");
  const { preview } = await stack.change("media_add", { title: "tvdb:900103", episodes: "future", profile: "any" });
  expect(preview).toContain("risk: routine");
  expect(stack.writes()).toMatchInlineSnapshot(`
    [
      "sonarr POST /api/v3/series {"title":"Night Ferry","year":2024,"qualityProfileId":1,"rootFolderPath":"/data/tv","monitored":true,"tvdbId":900103,"seasonFolder":true,"addOptions":{"monitor":"future","searchForMissingEpisodes":true}}",
    ]
  `);
});

test("it never guesses a title, a profile or a folder", async () => {
  const stack = await startStack({ has4k: true });
  const refusal = (args: object) => stack.fail("media_add", { ...args });
  expect(await refusal({ title: "Metropolis" })).toMatchInlineSnapshot(
    `""Metropolis" matches 2: tmdb:19 (movie Metropolis (1927)), tmdb:9606 (movie Metropolis (2001)). Name one."`,
  );
  expect(await refusal({ title: "Nosfer" })).toContain("Did you mean Nosferatu");
  expect(await refusal({ title: "Nosferatu (2024)" })).toContain("No movie or series named");
  expect(await refusal({ title: "Nosferatu", app: "radarr-4k" })).toContain(
    "Give profile, one of: Any, HD-1080p, Ultra-HD",
  );
  stack.state.radarr.folders.push({ path: "/data/kids" });
  expect(await refusal({ title: "Nosferatu" })).toContain("Give folder, one of: /data/movies, /data/kids");
  stack.stop("sonarr");
  expect(await refusal({ title: "Nosferatu" })).toContain("sonarr did not answer");
  expect(await stack.ask("media_add", { title: "tmdb:653", folder: "/data/kids" })).toContain("Folder: /data/kids");
});

test("a title in the library is searched for only if it is missing", async () => {
  const stack = await startStack();
  expect(await stack.ask("media_add", { title: "Metropolis (1927)" })).toContain("Nothing to do");
  await stack.change("media_add", { title: "The General" });
  expect(stack.writes()).toEqual(['radarr POST /api/v3/command {"name":"MoviesSearch","movieIds":[2]}']);
});

test("a failed validation is told in the app's words", async () => {
  const refusal = () =>
    Response.json([{ propertyName: "Path", errorMessage: "Folder is not writable" }], { status: 400 });
  const stack = await startStack({
    intercept: ({ method }) => (method === "POST" ? refusal() : undefined),
    only: ["radarr"],
  });
  await expect(stack.change("media_add", { title: "Nosferatu" })).rejects.toThrow("400: Folder is not writable");
});
