import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";

const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();

test("episodes, and only those dates of a movie that are in range", async () => {
  const stack = await startStack({
    given: ({ radarr }) =>
      radarr.calendar.push({ ...radarr.titles[1], inCinemas: inDays(-60), digitalRelease: inDays(3.5) }),
  });
  expect(await stack.ask("media_upcoming")).toMatchInlineSnapshot(`
    "Releases in the next 7d: 2.
    title | when | app
    The General (1926) | digital in 3d | radarr
    Harbour Lights S03E06 | airs in 4d | sonarr"
  `);
  expect(await stack.ask("media_upcoming", { within: "1d" })).toBe("No releases in the next 1d.");
});
