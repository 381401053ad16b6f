import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHomelab, definePlugin, httpSettings } from "@homelab/mcp-core";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";

const garden = definePlugin({
  id: "garden",
  title: "Garden",
  settings: z.object({
    pump: httpSettings.meta({ env: "PUMP" }).optional(),
    mower: httpSettings.meta({ env: "MOWER" }).optional(),
    beds: z.number().optional(),
  }),
  connect: () => ({}),
  tools: [],
});

async function open(section: unknown, env: Record<string, string>) {
  const HOME = mkdtempSync(join(tmpdir(), "settings-"));
  writeFileSync(join(HOME, "token"), "from-a-file\n");
  const settings = { systems: section ? { garden: section } : {} };
  const homelab = await createHomelab({ plugins: [garden], settings, env: { HOME, ...env } });
  onTestFinished(() => homelab.close());
  return { homelab, settings: homelab.lab.instances[0]?.settings };
}

test("a group's own variables turn the system on", async () => {
  const { settings } = await open(undefined, { MOWER_URL: "shed:80", MOWER_TOKEN_FILE: "~/token", GARDEN_BEDS: "3" });
  expect(settings?.values).toEqual({ mower: { url: "shed:80", token: "from-a-file" }, beds: 3 });
});

test("a variable overrides one key of a group and leaves the rest", async () => {
  const { settings } = await open({ pump: { url: "well:80", token: "in-file" } }, { PUMP_TOKEN: "in-env" });
  expect(settings?.values).toEqual({ pump: { url: "well:80", token: "in-env" } });
});

test("a group's variables do not reach named instances", async () => {
  const { settings } = await open({ instances: { back: { pump: { url: "well:80" } } } }, { PUMP_TOKEN: "in-env" });
  expect(settings?.values).toEqual({ pump: { url: "well:80" } });
});

test.each([
  [undefined, { PUMP_TOKEN: "x" }, "PUMP_URL: must be set"],
  [{ pump: { url: "well" } }, { PUMP_FINGERPRINT: "x" }, "PUMP_FINGERPRINT: is not a SHA-256"],
  [{ pump: { url: "ftp://well" } }, { PUMP_TOKEN: "x" }, "systems.garden.pump.url: is not an http"],
])("a mistake in a group (case %#) is named where it was made", async (section, env, message) => {
  expect((await open(section, env)).settings?.mistake).toContain(message);
});

test("without settings, the error names a variable that exists", async () => {
  const { homelab } = await open(undefined, {});
  expect((await homelab.call("garden_overview")).text).toContain("Set PUMP_URL, or systems.garden");
});
