import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startHome } from "../../test/home.js";
import { entity } from "../demo/story.js";

const holding = (id: string, ...members: string[]) => entity(id, id, "on", { attributes: { entity_id: members } });

test("the office lights go off in one call, without the status LED or the plug", async () => {
  const { call, ask, calls } = await startHome();
  expect(await call({ name: "the office lights", service: "turn off" })).toMatchInlineSnapshot(`
    {
      "preview": "Nothing has changed yet. Preview on home-assistant; risk: routine.
    Now:
    light.desk_lamp: on, 80%
    light.ceiling: on, 100%
    To apply, call home_assistant_confirm with these two within 10m.
    plan: ID
    summary: light.turn_off on light.desk_lamp, light.ceiling",
      "result": "Done: turn_off.
    light.desk_lamp: on, 80% → off
    light.ceiling: on, 100% → off
    Undo: home_assistant_call name=light.desk_lamp,light.ceiling service=turn_on",
    }
  `);
  expect(calls).toEqual([
    { path: "/api/services/light/turn_off", body: { entity_id: ["light.desk_lamp", "light.ceiling"] } },
  ]);
  expect(await ask("call", { name: "office", service: "light.turn_off" })).toContain("Already so.");
});

test("risk comes from what is reached", async () => {
  const more = [
    holding("group.lamps", "light.desk_lamp", "light.ceiling"),
    holding("group.nested", "group.lamps", "group.workplace", "group.nested"),
    holding("scene.away", "light.ceiling", "lock.front_door"),
    entity("scene.on_the_hub", "On the hub", "unknown"),
    entity("switch.fan", "Fan", "on"),
  ];
  const { ask } = await startHome({ more, env: { HOME_ASSISTANT_ROUTINE: "switch.fan,climate.*" } });
  const riskOf = async (name: string, service: string) => /risk: (\w+)/.exec(await ask("call", { name, service }))?.[1];
  for (const name of ["all lights", "group.lamps", "Fan"])
    expect([name, await riskOf(name, "turn_off")]).toEqual([name, "routine"]);
  for (const name of ["NAS plug", "office switches", "Workplace", "group.nested", "light.ceiling,switch.nas_plug"])
    expect([name, await riskOf(name, "turn_off")]).toEqual([name, "disruptive"]);
  expect(await riskOf("Movie night", "turn_on")).toBe("routine");
  for (const name of ["scene.away", "On the hub", "Good night"])
    expect([name, await riskOf(name, "turn_on")]).toEqual([name, "disruptive"]);
  expect(await riskOf("Front door", "unlock")).toBe("disruptive");
  expect(await ask("call", { name: "Workplace", service: "turn_off" })).toContain(
    "summary: homeassistant.turn_off on group.workplace (includes switch.nas_plug)",
  );
});

test("a protected entity is not reached through its group", async () => {
  const { fail } = await startHome({ env: { HOME_ASSISTANT_PROTECTED: "switch.nas_*" } });
  expect(await fail("call", { name: "Workplace", service: "turn_off" })).toContain("switch.nas_plug is protected");
});

test.each([
  [{ name: "light.desk_lmp" }, "Did you mean light.desk_lamp?"],
  [{ name: "desk" }, "No entity"],
  [{ name: "office" }, "add the kind"],
  [{ name: "lights" }, "add the kind"],
  [{ name: "all", service: "light.turn_off" }, "No entity"],
  [{ name: "Porch" }, "light.porch is unavailable"],
  [{ service: "turn_of" }, "It has turn_on, turn_off, toggle."],
  [{ service: "switch.turn_off" }, "has no service"],
  [{ service: "homeassistant.restart" }, "has no service"],
  [{ name: "Office temperature" }, "It can only be read"],
  [{ data: { area_id: "cellar" } }, "may not hold area_id"],
  [{ data: "bright" }, "must be a JSON object"],
])("%j is refused", async (args, reason) => {
  const { fail, calls } = await startHome();
  expect(await fail("call", { name: "Desk lamp", service: "turn_off", ...args })).toContain(reason);
  expect(calls).toEqual([]);
});

test("a device that does not follow is a failure, although Home Assistant answers 200", async () => {
  const { server, fail, get } = await startHome();
  get("light.ceiling").isDeaf = true;
  const preview = await server.ask("home_assistant_call", { name: "office lights", service: "turn_off" });
  expect(await fail("confirm", planIn(preview))).toMatch(
    /light.ceiling had not followed[^]*light.desk_lamp: on, 80% → off/,
  );
});

test("a setting is read back, and its undo holds the old value", async () => {
  const { call } = await startHome();
  const { result } = await call({ name: "climate.living_room", service: "set_temperature", data: { temperature: 19 } });
  expect(result).toMatchInlineSnapshot(`
    "Done: set_temperature.
    climate.living_room: heat, now 20.4°, set to 21° → heat, now 20.4°, set to 19°
    Undo: home_assistant_call name=climate.living_room service=set_temperature data="{\\"temperature\\":21}""
  `);
  expect((await call({ name: "Desk lamp", service: "turn_on", data: { brightness_pct: 40 } })).result).toMatch(
    /80% → on, 40%[^]*80/,
  );
});

test("a lock's code is sent and never shown", async () => {
  const { call, calls } = await startHome();
  const { result } = await call({ name: "Front door", service: "unlock", code: "canary-4711" });
  expect(result).toContain("lock.front_door: locked → unlocked");
  expect(calls[0]!.body).toMatchObject({ code: "canary-4711" });
});

test("a group that gains a member after the preview is refused", async () => {
  const { server, fail, get, calls } = await startHome({ more: [holding("group.lamps", "light.ceiling")] });
  const preview = await server.ask("home_assistant_call", { name: "group.lamps", service: "turn_off" });
  get("group.lamps").attributes.entity_id = ["light.ceiling", "switch.nas_plug"];
  await fail("confirm", planIn(preview));
  expect(calls).toEqual([]);
});
