import { expect, test } from "vitest";
import { startHome } from "../../test/home.js";
import { entity } from "../demo/story.js";

test("a television that is off and a phone's battery are no problem", async () => {
  const { ask } = await startHome();
  expect(await ask("overview")).toMatchInlineSnapshot(`
    "2 problems. home-assistant: 23 entities.
    - Home Assistant: 3 mqtt devices unavailable 25m: Porch bulb, Hall motion and 1 more
    - Home Assistant: 1 flat battery: Front door lock 9%"
  `);
  expect(await ask("problems")).toMatchInlineSnapshot(`
    "3 devices unavailable, 1 battery at or below 15%.
    Unavailable:
    device | area (in every row, integration: mqtt, for: 25m)
    Porch bulb | Hall
    Hall motion | Hall
    Cellar leak sensor | Cellar
    Flat:
    device | area | battery
    Front door lock | Hall | 9%"
  `);
});

test("hundreds of unavailable devices are still one line", async () => {
  const more = Array.from({ length: 300 }, (_, n) =>
    entity(`light.l${n}`, `L${n}`, "unavailable", { device: `Bulb ${n}` }),
  );
  const { ask } = await startHome({ more });
  const overview = await ask("overview");
  expect(overview).toMatch(/^2 problems[^]*303 devices unavailable/);
  expect(overview.length).toBeLessThan(300);
});

test("ignored devices, deleted entities and a device's one silent entity are left out", async () => {
  const more = [
    entity("automation.gone", "Gone", "unavailable", { attributes: { restored: true } }),
    entity("sensor.nas_plug_voltage", "Voltage", "unavailable", { device: "NAS plug" }),
  ];
  const { ask } = await startHome({ more, env: { HOME_ASSISTANT_IGNORE: "porch*,binary_sensor.*" } });
  expect(await ask("overview")).toMatch(/^No problems/);
});

test("each unavailable device is diagnosed with the others that went with it", async () => {
  const { ask } = await startHome();
  for (const name of ["Porch bulb", "Cellar leak sensor"])
    expect(await ask("diagnose", { name })).toContain("3 mqtt devices unavailable");
  expect(await ask("diagnose", { name: "NAS plug" })).toContain("no fault found");
});

test("registries that are slow cost the overview its areas, and not its findings", async () => {
  const overview = await (await startHome({ upgrade: () => {} })).ask("overview");
  expect(overview).toMatch(/unavailable[^]*Not checked: home-assistant: areas and devices/);
}, 15_000);
