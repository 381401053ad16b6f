import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHomelab, definePlugin, LabError, type Plugin, toolsFor } from "@homelab/mcp-core";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";

const { readTool, changeTool } = toolsFor<object>();

function setUp(writes = ["all"]) {
  const state = { asked: 0, isDown: false, applied: [] as unknown[] };
  const echo = readTool({
    name: "echo",
    description: 'Repeats "anything" back',
    input: {},
    run: async (args) => ({ summary: JSON.stringify(args) }),
  });
  const water = changeTool({
    name: "water",
    description: "Waters the plants",
    input: {},
    plan: async (args) => ({
      summary: "Water",
      risk: "routine",
      targets: [],
      fingerprint: args,
      subject: args,
      check: "late_a_echo",
    }),
    apply: async (args) => ({ summary: `Watered ${state.applied.push(args)}.`, undo: false }),
  });
  const late = definePlugin({
    id: "late",
    title: "Late",
    settings: z.object({}),
    connect: () => ({}),
    tools: [],
    async discover() {
      state.asked++;
      if (state.isDown) throw new LabError("unreachable", "it is down");
      return [echo, water].map((tool) => ({ ...tool, parameters: "beds: {id: number}[]", notes: "beds: which" }));
    },
  });
  const other: Plugin = { ...late, id: "other", discover: undefined };
  const stateDir = mkdtempSync(join(tmpdir(), "state-"));
  onTestFinished(() => rmSync(stateDir, { recursive: true, force: true }));
  async function open(plugins = [late, other]) {
    const settings = { stateDir, writes, systems: { late: { instances: { a: {}, a_b: {} } } } };
    const homelab = await createHomelab({ plugins, env: {}, settings });
    onTestFinished(() => homelab.close());
    return homelab;
  }
  return { state, late, open };
}

const AWKWARD = { action: " x ", instance: "", tool: null, beds: [{ id: 1 }] };

test("nothing is asked at start, and a call asks only the instance that it names", async () => {
  const { state, open } = setUp();
  const homelab = await open();
  expect(state.asked).toBe(0);
  const { text } = await homelab.call("lab_call", { name: "late_a-b_echo", args: AWKWARD });
  expect(JSON.parse(text)).toEqual(AWKWARD);
  expect(state.asked).toBe(1);
  expect((await homelab.call("late_a_echo", { absent: undefined })).text).toBe("{}");
  expect((await homelab.call("late_a_ecko")).text).toBe('No tool named "late_a_ecko". Did you mean late_a_echo?');
});

test("find quotes what was discovered, and names an instance that did not answer", async () => {
  const { state, open } = setUp();
  const homelab = await open();
  expect((await homelab.call("lab_find", { search: "repeat anything" })).text).toContain(
    `- late_a_echo(beds: {id: number}[]): "Repeats 'anything' back" ["beds: which"]`,
  );
  state.isDown = true;
  const { text } = await homelab.call("lab_find", { search: "repeat anything" });
  expect(text).not.toContain("echo");
  expect(text).toContain("Not checked: late a: it is down");
});

test("a standalone server gets find and call under its own prefix", async () => {
  const { late, open } = setUp();
  const homelab = await open([late]);
  expect((await homelab.listTools()).map(({ name }) => name)).toEqual(
    expect.arrayContaining(["late_find", "late_call", "late_confirm"]),
  );
  expect(JSON.stringify(await homelab.listTools())).not.toContain("lab_");
  expect((await homelab.call("late_call", { name: "late_a_echo" })).text).toBe("{}");
});

test("another server confirms the plan with the very arguments, once its upstream answers", async () => {
  const { state, open } = setUp();
  const plan = planIn((await (await open()).call("late_a_water", AWKWARD)).text);
  const second = await open();
  state.isDown = true;
  expect((await second.call("lab_confirm", plan)).text).toMatch(/^Nothing has changed: .* it is down/);
  state.isDown = false;
  expect((await second.call("lab_confirm", plan)).text).toContain("Watered 1.");
  expect(state.applied).toEqual([AWKWARD]);
});

test.each([
  [[], false, false],
  [["other"], false, false],
  [["late"], true, true],
  [["late_a"], true, false],
  [["late_a_water"], true, false],
])("writes %j", async (writes, allowsFirst, allowsSecond) => {
  const byServer = await setUp(writes).open();
  const byToken = (await setUp().open()).restrictedTo({ writes });
  for (const homelab of [byServer, byToken]) {
    expect((await homelab.listTools()).some(({ name }) => name === "lab_confirm")).toBe(allowsFirst);
    expect((await homelab.call("late_a_water")).isError).toBe(!allowsFirst);
    expect((await homelab.call("late_a-b_water")).isError).toBe(!allowsSecond);
  }
});

test("a token without the system neither finds nor calls its tools", async () => {
  const { state, open } = setUp();
  const homelab = (await open()).restrictedTo({ systems: ["other"], writes: ["all"] });
  expect((await homelab.call("lab_find")).text).not.toContain("late");
  expect((await homelab.call("late_a_echo")).text).toMatch(/^No tool named/);
  expect(state.asked).toBe(0);
});
