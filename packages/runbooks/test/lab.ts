// Runbooks over a small plugin whose switches live in memory.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { callOf, definePlugin, findOne, LabError, toolsFor } from "@homelab/mcp-core";
import { startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { runbooks } from "../src/index.js";

const { readTool, changeTool } = toolsFor<null>();

export function switches() {
  const state = {
    on: { pump: true, fan: true, heater: true, alarm: true } as Record<string, boolean>,
    tags: [] as string[],
    writes: [] as string[],
    risks: {} as Record<string, "routine" | "irreversible">,
    /** Further targets of a switch's plan. */
    wiredTo: {} as Record<string, string>,
    beforeWrite: async (_write: string): Promise<void> => {},
  };
  const write = async (what: string, change: () => unknown) => {
    await state.beforeWrite(what);
    state.writes.push(what);
    change();
  };
  const find = (name: string, among: string[]) => findOne(name, among, { what: "switch", names: (one) => [one] });
  const turn = (word: string, opposite: string) =>
    changeTool({
      name: `power_${word}`,
      description: `Turn a switch ${word}.`,
      input: { name: z.string(), note: z.string().meta({ json: true }).optional() },
      async plan({ name }) {
        if (state.on[find(name, Object.keys(state.on))] === (word === "on"))
          return { nothingToDo: `${name} is ${word}.` };
        return {
          summary: `Turn ${name} ${word}`,
          risk: state.risks[`${word} ${name}`] ?? "disruptive",
          targets: [name, state.wiredTo[name]].flatMap((one) => (one ? { name: one } : [])),
          fingerprint: name,
          subject: name,
          check: `power_status name=${name}`,
        };
      },
      async apply(name) {
        await write(`${word} ${name}`, () => (state.on[name] = word === "on"));
        return { summary: `${name} is ${word}.`, undo: `power_${opposite} name=${name} (it takes a while)` };
      },
    });
  let tagsMade = 0;
  const plugin = definePlugin({
    id: "power",
    title: "Power",
    settings: z.object({}),
    protected: ["alarm"],
    detect: () => ({}),
    connect: () => null,
    tools: [
      turn("on", "off"),
      turn("off", "on"),
      readTool({
        name: "power_status",
        description: "One switch.",
        input: { name: z.string() },
        run: async ({ name }) => ({
          summary: `${name} is ${state.on[find(name, Object.keys(state.on))] ? "on" : "off"}.`,
        }),
      }),
      changeTool({
        name: "power_tag",
        description: "Hang up a tag, which gets an id.",
        input: { text: z.string() },
        plan: async ({ text }, { kept }) => ({
          summary: `Hang up "${text}"`,
          risk: "routine",
          targets: [{ name: "board" }],
          // As a saved plan would: the id is drawn once, for the preview.
          keep: kept ? undefined : `tag ${++tagsMade}`,
          fingerprint: [text, kept ?? `tag ${tagsMade}`],
          subject: String(kept),
          check: "the board",
        }),
        async apply(id) {
          await write(`hang ${id}`, () => state.tags.push(id));
          return { summary: `${id} hangs.`, undo: callOf("power_untag", { name: id }) };
        },
      }),
      changeTool({
        name: "power_untag",
        description: "Take a tag down.",
        input: { name: z.string() },
        plan: async ({ name }) => ({
          summary: `Take down ${find(name, state.tags)}`,
          risk: "routine",
          targets: [{ name }],
          fingerprint: name,
          subject: name,
          check: "the board",
        }),
        async apply(id) {
          await write(`take ${id}`, () => state.tags.splice(state.tags.indexOf(id), 1));
          return { summary: `${id} is down.`, undo: false };
        },
      }),
    ],
  });
  const failOnce = (what: string, kind: "denied" | "unreachable" = "denied") => {
    state.beforeWrite = async (attempted) => {
      if (attempted !== what) return;
      state.beforeWrite = async () => {};
      throw new LabError(kind, "The relay is stuck");
    };
  };
  return { state, plugin, failOnce };
}

export const SERVICE = `version: 1
description: Service a machine.
parameters:
  machine: { description: Which one }
steps:
  - { id: tag, call: power_tag, with: { text: "Working on {{ machine }}" } }
  - { id: stop, call: power_off, with: { name: "{{ machine }}" } }
  - { id: quiet, check: power_status, with: { name: "{{ machine }}" }, contains: is off }
  - { id: cool, call: power_off, with: { name: heater } }
cleanup:
  - { id: start, call: power_on, undoes: stop, with: { name: "{{ machine }}" } }
  - { id: untag, call: power_untag, undoes: tag, risk: routine }
`;

export async function setUp(files: Record<string, string> = { service: SERVICE }, options: Partial<TestOptions> = {}) {
  const power = switches();
  const root = mkdtempSync(join(tmpdir(), "runbooks-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const folder = join(root, "books");
  mkdirSync(folder);
  const write = (name: string, text: string | Buffer) => writeFileSync(join(folder, `${name}.yaml`), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  const start = async (more: Partial<TestOptions> = {}) => {
    const env = { RUNBOOKS_FOLDER: folder, HOMELAB_STATE_DIR: root, HOMELAB_WRITES: "all", ...more.env };
    const server = await startTestServer({ plugins: [power.plugin, runbooks], ...more, env });
    onTestFinished(() => server.close());
    return server;
  };
  const trail = () =>
    readFileSync(join(root, "audit.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const plain = (text: string) => text.replaceAll(folder, "DIR").replace(/\b[0-9a-f]{10}\b/g, "ID");
  return { ...power, server: await start(options), start, write, trail, plain, root };
}
