import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { planIn, serveStandIn, startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { lamps, lampServer } from "./lamps.js";

const DIM = { name: "desk", level: 80 };

async function setUp(options: Partial<TestOptions> = {}) {
  const { state, app } = lampServer();
  const stop = new AbortController();
  const stateDir = mkdtempSync(join(tmpdir(), "state-"));
  const env = { LAMPS_URL: await serveStandIn(app, stop.signal), HOMELAB_WRITES: "all", HOMELAB_STATE_DIR: stateDir };
  const start = async (more: Partial<TestOptions>) => {
    const started = await startTestServer({ plugins: [lamps], ...more, env: { ...env, ...more.env } });
    onTestFinished(() => started.close());
    return started;
  };
  onTestFinished(() => stop.abort());
  const server = await start(options);
  const plan = async (args = {}) => planIn(await server.ask("lamps_dim", { ...DIM, ...args }));
  const trail = () =>
    readFileSync(join(stateDir, "audit.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { state, server, start, plan, stateDir, trail };
}

describe.each(["legacy", "modern"] as const)("with a %s client", (era) => {
  test("a change is previewed, approved by a person, applied and audited", async () => {
    const person = vi.fn(() => ({ action: "accept" as const, content: { approve: true } }));
    const { server, state, trail, stateDir } = await setUp({ era, person });
    const preview = await server.ask("lamps_dim", DIM);
    expect(preview).toMatch(
      /^Nothing has changed yet\..*\nlevel: 10 → 80\n.*\nplan: \w+\nsummary: Dim office\/desk from 10 to 80$/,
    );
    expect(state.writes).toBe(0);

    const progress: unknown[] = [];
    const result = await server.client.callTool(
      { name: "lamps_confirm", arguments: planIn(preview) },
      { onprogress: ({ message }) => progress.push(message) },
    );
    expect(result.content).toEqual([
      { type: "text", text: "office/desk is at 80.\nUndo: lamps_dim name=office/desk level=10" },
    ]);
    expect(progress).toContain("dimming");
    expect(person.mock.calls).toMatchObject([
      [{ message: expect.stringContaining("level: 10 → 80"), requestedSchema: { required: ["approve"] } }],
    ]);
    expect(state.writes).toBe(1);
    expect(trail().map(({ outcome }) => outcome)).toEqual([
      "planned",
      "waiting",
      "approved",
      "started",
      "applied",
      "ok",
    ]);
    expect(trail()[3]).toMatchObject({
      v: 1,
      tool: "lamps_dim",
      args: DIM,
      approval: "prompt",
      plan: planIn(preview).plan,
    });
    expect(statSync(join(stateDir, "audit.jsonl")).mode & 0o777).toBe(0o600);
  });

  test.each([
    ["declines", { action: "decline" }],
    ["cancels", { action: "cancel" }],
    ["accepts with empty content", { action: "accept", content: {} }],
    ["accepts with no content", { action: "accept" }],
    ["accepts with false", { action: "accept", content: { approve: false } }],
    ["accepts with a text", { action: "accept", content: { approve: "true" } }],
  ])("nothing changes, then or later, when the person %s", async (_, answer) => {
    const { server, state, plan, start } = await setUp({ era, person: () => answer as never });
    const made = await plan();
    expect(await server.fail("lamps_confirm", made)).toMatch(/was declined.*HOMELAB_APPROVAL=external/);
    expect(await (await start({ env: { HOMELAB_APPROVAL: "chat" } })).fail("lamps_confirm", made)).toContain(
      "was declined",
    );
    expect(state.writes).toBe(0);
  });

  test("a client that cannot ask is sent to the terminal", async () => {
    const { server, state, plan } = await setUp({ era, person: false });
    expect(await server.fail("lamps_confirm", await plan())).toMatch(/cannot ask.*approve \w+" in their own terminal/);
    expect(state.writes).toBe(0);
  });

  test("an irreversible plan needs the target's name, even in chat mode", async () => {
    let name = "desk";
    const { server, state, plan } = await setUp({
      era,
      env: { HOMELAB_APPROVAL: "chat" },
      person: () => ({ action: "accept", content: { approve: true, name } }),
    });
    const made = await plan({ risk: "irreversible" });
    expect(await server.fail("lamps_confirm", made)).toContain("was not office/desk");
    expect(state.writes).toBe(0);
    name = "office/desk";
    await server.ask("lamps_confirm", made);
    expect(state.writes).toBe(1);
  });

  test("a target that changes while the person reads the prompt is refused", async () => {
    const { server, state, plan } = await setUp({
      era,
      person() {
        state.lamps[0]!.level = 11;
        return { action: "accept", content: { approve: true } };
      },
    });
    expect(await server.fail("lamps_confirm", await plan())).toContain("has changed since the preview");
    expect(state.writes).toBe(0);
  });

  test("twenty simultaneous confirmations apply a plan once", async () => {
    const { server, state, plan, start } = await setUp({ era });
    const [made, second] = [await plan(), await start({ era })];
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, index) => (index % 2 ? server : second).ask("lamps_confirm", made)),
    );
    expect(answers.filter((answer) => answer.includes("office/desk is at 80."))).toHaveLength(20);
    expect(await server.ask("lamps_confirm", made)).toContain("has already run, and was not repeated");
    expect(state.writes).toBe(1);
  });
});

test.each([
  ["fails", () => Promise.reject(new Error("Method not found")), "Method not found"],
  ["is never answered", () => new Promise<never>(() => {}), "timed out"],
])("nothing changes when the prompt %s", async (_, person, reason) => {
  const { server, state, plan } = await setUp({ era: "legacy", person, env: { HOMELAB_APPROVAL_TIMEOUT: "0.3" } });
  expect(await server.fail("lamps_confirm", await plan())).toMatch(
    new RegExp(`prompt failed.*${reason}.*HOMELAB_APPROVAL=external`),
  );
  expect(state.writes).toBe(0);
});

test.each([
  ["ask", "routine", 1],
  ["external", "routine", 1],
  ["chat", "disruptive", 1],
  ["external", "disruptive", 0],
  ["chat", "irreversible", 0],
])("in %s mode the confirm call alone applies a %s plan %i times", async (mode, risk, writes) => {
  const { server, state, plan } = await setUp({
    person: mode === "external" ? undefined : false,
    env: { HOMELAB_APPROVAL: mode },
  });
  await server.client.callTool({ name: "lamps_confirm", arguments: await plan({ risk }) });
  expect(state.writes).toBe(writes);
});

test("by default change tools are neither listed nor callable", async () => {
  const other = { ...lamps, id: "other", tools: [] };
  const { server, state } = await setUp({ plugins: [lamps, other], env: { HOMELAB_WRITES: "", HOMELAB_TOOLS: "all" } });
  expect(
    (await server.client.listTools()).tools.map(({ name }) => name).filter((name) => /dim|confirm/.test(name)),
  ).toEqual([]);
  expect(await server.fail("lamps_dim", DIM)).toContain("HOMELAB_WRITES");
  expect(await server.fail("lab_call", { name: "lamps_dim", args: DIM })).toContain("HOMELAB_WRITES");
  expect(state.writes).toBe(0);
});

test("lab_call plans but never confirms", async () => {
  const { server, state } = await setUp({ plugins: [lamps, { ...lamps, id: "other", tools: [] }] });
  const made = planIn(await server.ask("lab_call", { name: "lamps_dim", args: JSON.stringify(DIM) }));
  expect(await server.fail("lab_call", { name: "lab_confirm", args: made })).toContain("does not run lab_confirm");
  expect(state.writes).toBe(0);
});

test("policy holds at confirmation too", async () => {
  const { state, plan, start } = await setUp();
  const made = await plan();
  expect(await (await start({ env: { HOMELAB_WRITES: "" } })).fail("lamps_confirm", made)).toContain("HOMELAB_WRITES");
  expect(await (await start({ env: { LAMPS_PROTECTED: "office" } })).fail("lamps_confirm", made)).toContain(
    "is protected",
  );
  expect(state.writes).toBe(0);
});

test("a tool that must be named is not enabled by all or by its system", async () => {
  const plugins = [{ ...lamps, tools: lamps.tools.map((tool) => ({ ...tool, mustBeNamed: true })) }];
  const { server, start } = await setUp({ plugins, env: { HOMELAB_WRITES: "all,lamps" } });
  expect(await server.fail("lamps_dim", DIM)).toContain("by name");
  expect(await (await start({ plugins, env: { HOMELAB_WRITES: "lamps_dim" } })).ask("lamps_dim", DIM)).toContain(
    "plan: ",
  );
});

test.each([
  [{ confirmed: true }, 'Unknown argument "confirmed"'],
  [{ levle: 3 }, "Did you mean level?"],
  [{ level: "" }, "level is required"],
  [{ name: "ceiling" }, "matches 2: office/ceiling, hall/ceiling"],
  [{ name: "des" }, "Did you mean desk"],
  [{ name: "alarm" }, 'protected by "vault"'],
  [{ name: "[redacted]" }, "would overwrite a hidden value"],
])("no plan is made for %j", async (args, message) => {
  const { server } = await setUp();
  expect(await server.fail("lamps_dim", { ...DIM, ...args })).toContain(message);
});

test("a made-up, foreign, misdescribed, redirected or expired plan is refused", async () => {
  const { server, state, plan, start } = await setUp();
  const made = await plan();
  expect(await server.fail("lamps_confirm", { ...made, plan: "0123456789" })).toContain("you have no plan");
  expect(await server.fail("lamps_confirm", { ...made, plan: `../plans/${made.plan}` })).toContain("you have no plan");
  expect(await (await start({ caller: "someone else" })).fail("lamps_confirm", made)).toContain("you have no plan");
  expect(await server.fail("lamps_confirm", { ...made, summary: "Look at a lamp" })).toContain("not this plan's");
  const twin = await setUp({ env: { HOMELAB_STATE_DIR: server.homelab.lab.settings.stateDir } });
  expect(await twin.server.fail("lamps_confirm", made)).toContain("has changed since the preview");

  vi.setSystemTime(Date.now() + 601_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await server.fail("lamps_confirm", made)).toContain("has expired");
  expect(state.writes + twin.state.writes).toBe(0);
});

test("a target that was deleted and made again is refused", async () => {
  const { server, state, plan } = await setUp();
  const made = await plan();
  state.lamps[0]!.id = 99;
  expect(await server.fail("lamps_confirm", made)).toContain("has changed since the preview");
  expect(state.writes).toBe(0);
});

test("a change that cannot be recorded is not made", async () => {
  const { server, state, plan, stateDir } = await setUp({ env: { HOMELAB_LOG_LEVEL: "silent" } });
  mkdirSync(join(stateDir, "audit.jsonl"));
  expect(await server.fail("lamps_confirm", await plan())).toContain("the audit trail cannot be written");
  expect(state.writes).toBe(0);
});

test.each([
  [504, "Outcome unknown", "unknown"],
  [409, "Failed", "failed"],
])("a change answered with %i is reported as %s and never repeated", async (status, words, outcome) => {
  const { server, state, plan, trail, stateDir } = await setUp();
  const attempts = (state.beforeWrite = vi.fn(async () => new Response("no", { status })));
  const made = await plan();
  expect(await server.fail("lamps_confirm", made)).toMatch(new RegExp(`^${words}[^]*lamps_describe name=office/desk`));
  expect(await server.fail("lamps_confirm", made)).toContain("has already run");
  expect(attempts).toHaveBeenCalledTimes(1);
  expect(
    trail()
      .filter(({ tool }) => tool === "lamps_dim")
      .at(-1).outcome,
  ).toBe(outcome);
  expect(readdirSync(join(stateDir, "plans")).filter((name) => name.endsWith(".input"))).toEqual([]);
});

test("a change that runs past its limit has an unknown outcome", async () => {
  const { server, state, plan } = await setUp({
    plugins: [{ ...lamps, tools: lamps.tools.map((tool) => ({ ...tool, applyTimeout: 0.2 })) }],
  });
  state.beforeWrite = () => new Promise(() => {});
  expect(await server.fail("lamps_confirm", await plan())).toMatch(/^Outcome unknown.*no answer in 0.2s/);
});
