import { expect, test } from "vitest";
import { startHome } from "../../test/home.js";
import { entity } from "../demo/story.js";

test("a number's mean is weighted by time, and reaches up to now beyond one day", async () => {
  const { ask } = await startHome();
  const answer = await ask("history", { name: "office temperature", since: "2d" });
  expect(answer).toContain("last | min | avg | max | trend | gaps");
  expect(answer).toMatch(/^22.5 °C \| 18.5 °C \| 19.4\d °C \| 23.1 °C \(5h ago\) \| rising .* \| unavailable 10m$/m);
});

test("a door's changes, newest first", async () => {
  const { ask } = await startHome();
  expect(await ask("history", { name: "binary_sensor.front_door" })).toMatchInlineSnapshot(`
    "History since 1d ago.
    binary_sensor.front_door:
    in all: closed 23h, open 7m
    3h ago: closed for 3h
    3h ago: open for 5m
    10h ago: closed for 6h
    10h ago: open for 2m"
  `);
});

test("a record that starts late or is missing says so", async () => {
  const { ask, fail } = await startHome({ more: [entity("sensor.ninth", "Ninth", "1")] });
  expect(await ask("history", { name: "nas plug" })).toContain("recorded only from 3h ago");
  expect(await fail("history", { name: "sensor" })).toContain("Name at most 8");
  const excluded = await startHome({ recorded: { "/api/history": [] } });
  expect(await excluded.ask("history", { name: "nas plug" })).toContain("nothing recorded");
});
