import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";

test("a title once, with what each library holds of it", async () => {
  const stack = await startStack({ has4k: true });
  expect(await stack.ask("media_search", { title: "metropolis" })).toMatchInlineSnapshot(`
    "Titles like "metropolis": 2.
    title | id | about | library
    Metropolis (1927) | tmdb:19 | movie, released | radarr: downloaded
    Metropolis (2001) | tmdb:9606 | movie, released | not added
    In jellyfin: Metropolis (1927)"
  `);
  expect(await stack.ask("media_search", { title: "Harbour Lights (2023)", kind: "series" })).toContain(
    "sonarr: 18/19 episodes",
  );
  expect(await stack.ask("media_search", { title: "zzz" })).toMatch(/^No titles like "zzz"/);
});

test("Jellyfin alone tells what it has", async () => {
  const stack = await startStack({ only: ["jellyfin"] });
  expect(await stack.ask("media_search", { title: "metro" })).toContain("In jellyfin: Metropolis (1927)");
});
