import { cpSync, existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Plugin } from "@homelab/mcp-core";
import { expect, test } from "vitest";
import { homeWith, runCommand, SETTINGS } from "./command.js";
import { lamps } from "./lamps.js";

const FOLDER = dirname(SETTINGS);
const plugins: Plugin[] = [lamps, { ...lamps, id: "other", tools: [], demo: undefined }];

const source = (id: string, tool = `${id}_load`) => `
import * as z from "zod";
export const plugin = {
  id: "${id}", title: "UPS", connect: (settings) => settings,
  settings: z.object({ key: z.string().meta({ secret: true }), watts: z.number() }),
  tools: [{ name: "${tool}", description: "Load", input: { times: z.int() },
    run: async ({ times }, { client }) => ({ summary: client.watts * times + "W by " + client.key }) }],
};
export default plugin;`;

const HOME = homeWith({
  [`${FOLDER}/node_modules/@me/ups/package.json`]:
    '{"name": "@me/ups", "type": "module", "exports": {"import": "./i.js"}}',
  [`${FOLDER}/node_modules/@me/ups/i.js`]: source("ups"),
  [`${FOLDER}/ups.mjs`]: source("ups"),
  [`${FOLDER}/built/package.json`]: '{"name": "built", "type": "module", "main": "dist/i.js"}',
  [`${FOLDER}/built/dist/i.js`]: source("ups"),
  [`${FOLDER}/throws.mjs`]: 'throw new Error("no battery")',
  [`${FOLDER}/empty.mjs`]: "export const x = 1",
  [`${FOLDER}/taken.mjs`]: source("lamps"),
  [`${FOLDER}/clash.mjs`]: source("clash", "lab_overview"),
  [`${FOLDER}/marks.mjs`]: 'import fs from "node:fs"; fs.writeFileSync(process.env.HOME + "/loaded", "")',
});
const zod = dirname(createRequire(import.meta.url).resolve("zod/package.json"));
cpSync(zod, join(HOME, FOLDER, "node_modules/zod"), {
  recursive: true,
  filter: (path) => !/\.c?ts$|\.cjs$/.test(path),
});

function run(listed: string, command: string, built = plugins) {
  writeFileSync(join(HOME, SETTINGS), `plugins: [${listed}]\nsystems:\n  ups: {key: canary-ups-1, watts: 40}\n`);
  return runCommand(built, command, { HOME });
}

test.each(['"@me/ups"', "./ups.mjs", "ups.mjs", "./built", "./node_modules/@me/ups", `~/${FOLDER}/ups.mjs`])(
  "%s, with its own zod, gets its settings, coercion and masking",
  async (listed) => {
    expect(await run(listed, "call ups_load times=2")).toEqual({ code: 0, stdout: "80W by [redacted]\n", stderr: "" });
  },
);

test.each([
  ["./throws.mjs", "no battery"],
  ["./empty.mjs", "it exports no plugin"],
  ["./taken.mjs", "the id lamps is taken"],
  ["./clash.mjs", "its tool lab_overview must start with clash_"],
  ["./none.mjs", `~/${FOLDER}/none.mjs does not exist`],
  ["not-there", `it is not installed. Run: npm install --prefix ~/${FOLDER} not-there`],
])("%s is reported, and stops nothing else", async (listed, reason) => {
  const both = `${listed}, ./ups.mjs`;
  expect((await run(both, "call ups_load times=1")).stdout).toContain("40W");
  expect((await run(both, "status")).stderr).toContain(`plugin ${listed} did not load: ${reason}`);
  expect(await run(both, "doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining(reason) });
});

test("the settings of a plugin that did not load stop nothing, but an unknown system otherwise does", async () => {
  expect((await run("./throws.mjs", "tools")).code).toBe(0);
  expect((await run("", "tools")).stderr).toContain("no system is named ups");
});

test("neither the demo nor a standalone server loads one", async () => {
  expect((await run("./marks.mjs", "call lamps_list --demo")).stdout).toContain("(demo data) Lamps");
  expect((await run("./marks.mjs", "tools", [lamps])).code).toBe(0);
  expect(existsSync(join(HOME, "loaded"))).toBe(false);
  await run("./marks.mjs", "tools");
  expect(existsSync(join(HOME, "loaded"))).toBe(true);
});
