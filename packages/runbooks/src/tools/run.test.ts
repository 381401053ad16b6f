import { rmSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, test, vi } from "vitest";
import { SERVICE, setUp } from "../../test/lab.js";

const PUMP = { machine: "pump" };
const book = (steps: string) => ({ book: `version: 1\ndescription: A test.\nsteps:\n${steps}` });

test("one approval covers the steps shown, and each change is audited with its intent first", async () => {
  const person = vi.fn(() => ({ action: "accept" as const, content: { approve: true } }));
  const { server, state, trail, plain } = await setUp(undefined, { person });
  const preview = await server.ask("runbooks_service", PUMP);
  expect(plain(preview)).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on runbooks; risk: disruptive.
    1. tag: Hang up "Working on pump" (routine)
    2. stop: Turn pump off (disruptive)
    3. quiet: power_status name=pump, must say "is off"
    4. cool: Turn heater off (disruptive)
    5. start: power_on name=pump (planned at its turn; at most disruptive; only on what 2. stop touches), also after a failure
    6. untag: power_untag to undo 1. tag (planned at its turn; at most routine; only on what 1. tag touches), also after a failure
    Step 1. tag is on power.
    Step 2. stop is on power.
    Step 4. cool is on power.
    To apply, call lab_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Run service machine=pump: 6 steps"
  `);
  expect(state.writes).toEqual([]);

  const lastRecords: string[] = [];
  state.beforeWrite = async () => void lastRecords.push(`${trail().at(-1).tool} ${trail().at(-1).outcome}`);
  const progress: unknown[] = [];
  const { content } = await server.client.callTool(
    { name: "lab_confirm", arguments: planIn(preview) },
    { onprogress: ({ message }) => progress.push(message) },
  );
  expect(content[0].text).toMatchInlineSnapshot(`
    "Finished service machine=pump.
    1. tag: tag 1 hangs.
    2. stop: pump is off.
    3. quiet: power_status did say "is off".
    4. cool: heater is off.
    5. start: pump is on.
    6. untag: tag 1 is down.
    Undo: power_on name=heater"
  `);
  expect(person).toHaveBeenCalledOnce();
  expect(progress).toContain("Step 4. cool");
  expect(state.writes).toEqual(["hang tag 1", "off pump", "off heater", "on pump", "take tag 1"]);
  expect(lastRecords).toEqual(["tag", "off", "off", "on", "untag"].map((tool) => `power_${tool} started`));
  const { plan } = planIn(preview);
  expect(trail()).toContainEqual(
    expect.objectContaining({ plan: `${plan}.2`, outcome: "applied", approval: "prompt" }),
  );
  expect(trail()).toContainEqual(expect.objectContaining({ tool: "power_status", outcome: "ok" }));

  await server.ask("lab_confirm", planIn(preview));
  expect(state.writes).toHaveLength(5);
});

test("runbooks are found and are prompts, and the tool list does not grow", async () => {
  const { server } = await setUp();
  expect(await server.ask("lab_find", { search: "service a machine" })).toContain("- runbooks_service(machine)");
  expect((await server.client.listTools()).tools.filter(({ name }) => name.startsWith("runbooks"))).toEqual([]);
  const { prompts } = await server.client.listPrompts();
  expect(prompts.filter(({ name }) => name.startsWith("runbooks"))).toMatchObject([
    { name: "runbooks_service", arguments: [{ name: "machine", description: "Which one" }] },
  ]);
  const { messages } = await server.client.getPrompt({ name: "runbooks_service", arguments: PUMP });
  expect(messages[0].content.text).toContain('lab_call with name runbooks_service and args {"machine":"pump"}');
});

test("the riskiest step sets the risk, and its target is what a person types", async () => {
  const person = vi.fn(() => ({ action: "accept" as const, content: { approve: true, name: "service" } }));
  const { server, state } = await setUp(undefined, { person });
  state.risks["off heater"] = "irreversible";
  const preview = await server.ask("runbooks_service", PUMP);
  expect(preview).toContain("risk: irreversible");
  expect(await server.fail("lab_confirm", planIn(preview))).toContain("was not heater");
  expect(state.writes).toEqual([]);
});

test("every step passes policy in the preview", async () => {
  const { server, start } = await setUp();
  expect(await server.fail("runbooks_service", { machine: "alarm" })).toContain(
    'Step 2. stop: Nothing has changed: alarm is protected by "alarm"',
  );
  const limited = await start({ env: { HOMELAB_WRITES: "runbooks,power_tag,power_off,power_on" } });
  expect(await limited.fail("runbooks_service", PUMP)).toContain(
    "Step 6. untag: Nothing has changed: power_untag is off",
  );
  const without = await start({ env: { HOMELAB_WRITES: "power" } });
  expect(await without.fail("runbooks_service", PUMP)).toContain("runbooks_service is off");

  const call = async (rights) => (await server.homelab.restrictedTo(rights).call("runbooks_service", PUMP)).text;
  expect(await call({ writes: ["runbooks"] })).toContain("your token may not use power_tag");
  expect(await call({ writes: ["all"], systems: ["runbooks"] })).toContain("No tool named");
});

test("policy holds again at confirmation", async () => {
  const { server, start, state } = await setUp();
  const plan = planIn(await server.ask("runbooks_service", PUMP));
  const stricter = await start({ env: { HOMELAB_WRITES: "runbooks,power_tag" } });
  expect(await stricter.fail("lab_confirm", plan)).toContain("power_off is off");
  expect(state.writes).toEqual([]);
});

test.each([
  ["the runbook is edited", ({ write }) => write("service", SERVICE.replace("is off", "is"))],
  ["a step's target changes", ({ state }) => (state.wiredTo.heater = "fan")],
])("a plan is refused if %s after the preview", async (_, change) => {
  const lab = await setUp();
  const plan = planIn(await lab.server.ask("runbooks_service", PUMP));
  change(lab);
  expect(await lab.server.fail("lab_confirm", plan)).toContain("has changed since the preview");
  expect(lab.state.writes).toEqual([]);
});

test.each([
  [
    "riskier",
    (state) => (state.risks["off heater"] = "irreversible"),
    "that is irreversible, and the step was approved as disruptive",
  ],
  ["aimed at more", (state) => (state.wiredTo.heater = "fan"), "it would touch fan, which the preview did not show"],
  ["aimed at something protected", (state) => (state.wiredTo.heater = "alarm"), "alarm is protected"],
])("a step that has become %s by its turn is refused, and the run cleans up", async (_, change, reason) => {
  const { server, state, trail } = await setUp();
  const plan = planIn(await server.ask("runbooks_service", PUMP));
  state.beforeWrite = async () => void change(state);
  const result = await server.fail("lab_confirm", plan);
  expect(result).toMatch(/^4\. cool \(refused\)/m);
  expect(result).toContain(reason);
  expect(state.writes).toEqual(["hang tag 1", "off pump", "on pump", "take tag 1"]);
  expect(trail()).toContainEqual(expect.objectContaining({ plan: `${plan.plan}.4`, outcome: "refused" }));
});

test("a late step cannot reach beyond the step before it, nor can one that showed nothing to do", async () => {
  const steps = (more: string) =>
    book(
      `  - { id: a, call: power_off, with: { name: pump } }\n  - { id: b, call: power_on, with: { name: fan }${more} }`,
    );
  for (const [more, reason] of [
    [", after: a", "it would touch fan"],
    ["", "the preview showed nothing to do here"],
  ]) {
    const { server, state } = await setUp(steps(more));
    const plan = planIn(await server.ask("runbooks_book"));
    state.beforeWrite = async () => void (state.on.fan = false);
    expect(await server.fail("lab_confirm", plan)).toContain(reason);
    expect(state.writes).toEqual(["off pump"]);
  }
});

test.each([
  ["{ id: b, call: lab_confirm }", "lab_confirm cannot be a step"],
  ["{ id: b, check: lab_call, with: { name: power_off } }", "lab_call cannot be a step"],
  ["{ id: b, check: power_off, with: { name: fan } }", "power_off is a change, not a read"],
  ["{ id: b, call: power_status, with: { name: fan } }", "power_status only reads"],
  ["{ id: b, call: runbooks_book }", "has steps of its own"],
  ["{ id: b, call: power_off, with: { name: fa } }", "Did you mean fan?"],
  ["{ id: b, call: power_on, after: a, with: { name: pump, note: { a: 1 } } }", "cannot take a document"],
  ["{ id: b, wait: 2d }", "at most 6h"],
])("%s is refused in the preview", async (step, reason) => {
  const { server } = await setUp(book(`  - { id: a, call: power_off, with: { name: pump } }\n  - ${step}`));
  expect(await server.fail("runbooks_book")).toContain(reason);
});

test("no step is made once the audit trail cannot be written", async () => {
  const { server, state, root } = await setUp();
  const plan = planIn(await server.ask("runbooks_service", PUMP));
  state.beforeWrite = async () => {
    rmSync(join(root, "audit.jsonl"));
    mkdirSync(join(root, "audit.jsonl"));
  };
  expect(await server.fail("lab_confirm", plan)).toContain("2. stop (refused): the audit trail cannot be written");
  expect(state.writes).toEqual(["hang tag 1"]);
});

test("a failed check stops the run, and a step for failures runs only then", async () => {
  const { server, state } = await setUp(
    book(`  - { id: stop, call: power_off, with: { name: pump } }
  - { id: look, check: power_status, with: { name: fan }, lacks: is on, within: 20ms }
cleanup:
  - { id: back, call: power_on, undoes: stop, when: failure }`),
  );
  const failure = await server.fail("lab_confirm", planIn(await server.ask("runbooks_book")));
  expect(failure).toContain('2. look (failed): power_status had to not say "is on", but said: "fan is on."');
  state.on.fan = false;
  await server.change("runbooks_book");
  expect(state.writes).toEqual(["off pump", "on pump", "off pump"]);
  expect(await server.ask("runbooks_book")).toBe("Nothing to do: pump is off.");
});

test("what was as wanted before the run is not undone, and a system that is off may be optional", async () => {
  const optional = "steps:\n  - { id: hush, call: alerts_silence, ifConfigured: true }";
  const undo = "  - { id: loud, call: alerts_unsilence, undoes: hush }\n";
  const { server, state } = await setUp({ service: SERVICE.replace("steps:", optional) + undo });
  state.on.pump = false;
  const { preview } = await server.change("runbooks_service", PUMP);
  expect(preview).toContain("Warning: Step hush is left out: the system of alerts_silence is not on.");
  expect(state.writes).toEqual(["hang tag 1", "off heater", "take tag 1"]);
});

test("parameters are typed, and their values are never read as placeholders or YAML", async () => {
  const { server } = await setUp({
    book: `version: 1
description: A test.
parameters:
  text:
  times: { type: integer, default: 2 }
  room: { choices: [hall, attic], default: hall }
  code: { pattern: "[a-z]+", optional: true }
steps:
  - { id: a, call: power_tag, with: { text: '{{ text }} x{{times}} {{ room }} \\{{ code }}' } }
`,
  });
  expect(await server.ask("runbooks_book", { text: '{{ room }} $& ", name: x', times: "3" })).toContain(
    'Hang up "{{ room }} $& ", name: x x3 hall {{ code }}"',
  );
  expect(await server.fail("runbooks_book", { text: "a", times: "many" })).toContain("times: expected number");
  expect(await server.fail("runbooks_book", { text: "a", code: "ab|1" })).toContain("code: must match [a-z]+");
  expect(await server.fail("runbooks_book", { txt: "a" })).toContain("Did you mean text?");
  expect(await server.fail("runbooks_book", {})).toContain("text is required");
});
