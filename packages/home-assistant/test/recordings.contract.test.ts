import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { entity } from "../src/demo/story.js";
import { startHome } from "./home.js";

if (!process.env.CONTRACTS_DIR) throw new Error("Set CONTRACTS_DIR to the folder of upstream specs.");
const read = (file: string) =>
  JSON.parse(readFileSync(join(process.env.CONTRACTS_DIR!, "homeassistant", file), "utf8"));

test("every recorded state is described, without its coordinates", async () => {
  const states = read("states.json");
  const { ask } = await startHome({ recorded: { "/api/states": states } });
  for (const { entity_id: id } of states) {
    const answer = await ask("states", { search: id });
    expect(answer).toContain(id);
    expect(answer).not.toMatch(/^(?:latitude|longitude):/m);
  }
  expect(await ask("states", { search: "stadning" })).toContain("members: group.dummy");
  expect(await ask("overview")).toMatch(/^No problems/);
});

test.each(["history.json", "history-minimal.json"])("%s", async (file) => {
  const more = [entity("sensor.weather_temperature", "Weather", "1", { attributes: { unit_of_measurement: "°C" } })];
  const { ask } = await startHome({ more, recorded: { "/api/history": read(file) } });
  expect(await ask("history", { name: "weather", since: "2016-02-06T22:15:00Z" })).toMatch(/^-1.9 °C \| -3.9 °C \|/m);
});

test.each([
  ["services.json", "light", read("services.json")],
  [
    "ws-get-services.json",
    "input_boolean",
    Object.entries(read("ws-get-services.json").result).map(([domain, services]) => ({ domain, services })),
  ],
])("%s offers what acts on an entity, and nothing else", async (_, domain, services) => {
  const { fail } = await startHome({
    more: [entity(`${domain}.thing`, "Thing", "on")],
    recorded: { "/api/services": services },
  });
  expect(await fail("call", { name: "Thing", service: "explode" })).toMatch(/It has .*turn_off/);
  expect(await fail("call", { name: "Workplace", service: "group.remove" })).toContain("has no service");
});

test("a recorded answer to a call is not taken for its effect", async () => {
  const { call } = await startHome({ recorded: { "/api/services/script": read("service-call.json") } });
  expect((await call({ name: "Good night", service: "turn_on" })).result).toContain("no change shows");
});
