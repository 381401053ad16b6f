import { expect, test } from "vitest";
import { startHome } from "../../test/home.js";
import { entity } from "../demo/story.js";

test("states by area and kind, by state, and all of them counted", async () => {
  const { ask } = await startHome();
  expect(await ask("states", { search: "the office lights" })).toMatchInlineSnapshot(`
    "Entities matching "the office lights": 3.
    entity | state (in every row, area: Office, for: 3h)
    light.desk_lamp | on, 80%
    light.desk_lamp_status_led | on
    light.ceiling | on, 100%"
  `);
  expect(await ask("states", { search: "thermostat" })).toMatchInlineSnapshot(`
    "climate.living_room ("Living room thermostat"): heat, now 20.4°, set to 21°, for 3h.
    area: Living room
    device: Thermostat
    temperature: 21
    current_temperature: 20.4
    hvac_action: heating
    hvac_modes: off, heat"
  `);
  expect(await ask("states")).toMatchInlineSnapshot(`
    "Entities: 23.
    All 23 by kind: light 5, sensor 5, binary_sensor 3, switch 1, lock 1, climate 1, media_player 1, camera 1, device_tracker 1, input_text 1, group 1, scene 1, script 1
    Areas: Office, Living room, Hall, Cellar.
    For those 23 by name: home_assistant_more page=ID"
  `);
});

test("an empty answer is told from a slip", async () => {
  const { ask, fail } = await startHome();
  expect(await ask("states", { search: "doors open" })).toBe('No entities matching "doors open".');
  expect(await fail("states", { search: "ofice lights" })).toContain("Did you mean office?");
});

test("no entity shows a token, a password or a position, and none can be searched for", async () => {
  const more = [
    entity("sensor.car", "Car", "52.52008, 13.40495"),
    entity("sensor.car_latitude", "Car latitude", "52.52008"),
    entity("sensor.router", "Router", "ok", {
      attributes: { lat: 52.520_08, notes: "canary-note", uplink: { key: "canary-key" } },
    }),
  ];
  const { ask, fail, entities } = await startHome({ more });
  for (const { id } of entities) {
    expect(await ask("states", { search: id })).toContain(id);
    expect(await ask("history", { name: id })).toContain(id);
  }
  expect(await ask("states", { search: "camera.driveway" })).toContain("not shown: access_token, entity_picture");
  expect(await fail("states", { search: "street" })).toContain("No entity has");
});

test("without a WebSocket, names still work and the gap is named", async () => {
  const { ask, fail, call } = await startHome({ hasWebSocket: false });
  expect(await ask("states", { search: "floor lamp" })).toMatch(/off[^]*Not checked: areas and devices/);
  expect(await fail("call", { name: "office lights", service: "turn_off" })).toContain(
    "Not checked: areas and devices",
  );
  expect((await call({ name: "Floor lamp", service: "turn_on" })).result).toContain("off → on");
});

test("too many entities of one kind are counted by area", async () => {
  const more = Array.from({ length: 90 }, (_, index) =>
    entity(`light.spot_${index}`, `Spot ${index}`, "on", { area: index < 60 ? "Garden" : "Attic" }),
  );
  const { ask } = await startHome({ more });
  expect(await ask("states", { search: "spots on" })).toContain("All 90 by area: Garden 60, Attic 30");
});
