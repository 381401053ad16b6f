import { planIn } from "@homelab/mcp-core/testing";
import { expect, test, vi } from "vitest";
import { SERVICE, setUp } from "../../test/lab.js";

async function afterFailure(write: string, kind?: "unreachable") {
  const lab = await setUp();
  lab.failOnce(write, kind);
  const result = await lab.server.fail(
    "lab_confirm",
    planIn(await lab.server.ask("runbooks_service", { machine: "pump" })),
  );
  lab.state.writes.length = 0;
  return { ...lab, result };
}

test("another server resumes a failed run under a new approval, and repeats what the clean-up undid", async () => {
  const { start, state, result, plain } = await afterFailure("off heater");
  expect(plain(result)).toMatchInlineSnapshot(`
    "Run ID of service machine=pump failed at step 4. cool.
    1. tag: tag 1 hangs.
    2. stop: pump is off.
    3. quiet: power_status did say "is off".
    4. cool (failed): Failed: Turn heater off. The relay is stuck
    5. start: pump is on.
    6. untag: tag 1 is down.
    Next: runbooks_resume name=ID"
  `);
  const person = vi.fn(() => ({ action: "accept" as const, content: { approve: true } }));
  const restarted = await start({ person });
  expect(await restarted.ask("runbooks_runs")).toMatch(/service machine=pump \| failed \| cool/);
  await restarted.change("runbooks_resume", { name: "service" });
  expect(person).toHaveBeenCalledOnce();
  expect(state.writes).toEqual(["hang tag 2", "off pump", "off heater", "on pump", "take tag 2"]);
  expect(await restarted.ask("runbooks_resume", { name: "service" })).toMatch(/^Nothing to do: run \w+ was finished/);
});

test("a failed clean-up step holds up no other, and is all that is resumed", async () => {
  const { server, state } = await afterFailure("on pump");
  expect(state.tags).toEqual([]);
  await server.change("runbooks_resume", { name: "service" });
  expect(state.writes).toEqual(["on pump"]);
});

test("an id from before the restart is kept for the step that needs it", async () => {
  const { start, state } = await afterFailure("take tag 1");
  const { preview } = await (await start()).change("runbooks_resume", { name: "service" });
  expect(preview).toContain("6. untag: Take down tag 1 (routine)");
  expect(state.writes).toEqual(["take tag 1"]);
});

test.each([
  ["repeat", "Step cool may have happened already, and is repeated.", true],
  ["skip", "Step cool may not have happened, and is taken as done.", false],
])("a step whose outcome is unknown waits for unknown=%s", async (unknown, warning, isRepeated) => {
  const { server, state, result } = await afterFailure("off heater", "unreachable");
  expect(result).toContain("4. cool (unknown)");
  expect(await server.fail("runbooks_resume", { name: "service" })).toBe(
    "Nothing has changed: the outcome of step cool (power_off) is unknown. Look with power_status name=heater, then add unknown=repeat or unknown=skip.",
  );
  const answer = await server.ask("runbooks_resume", { name: "service", unknown });
  expect(answer).toContain(warning);
  await server.ask("lab_confirm", planIn(answer));
  expect(state.writes.includes("off heater")).toBe(isRepeated);
  expect(await server.ask("runbooks_runs")).toContain("| finished |");
});

test("a run can be given up, with only its clean-up", async () => {
  const { server, state } = await setUp();
  state.beforeWrite = async (write) => {
    if (["off heater", "on pump"].includes(write)) throw new Error("The line is dead");
  };
  await server.fail("lab_confirm", planIn(await server.ask("runbooks_service", { machine: "pump" })));
  state.beforeWrite = async () => {};
  const { result } = await server.change("runbooks_resume", { name: "service", cleanup: true, unknown: "repeat" });
  expect(result).toContain("Cleaned up after service");
  expect(state.on).toMatchObject({ pump: true, heater: true });
  expect(await server.ask("runbooks_runs")).toContain("| abandoned |");
});

test("a run is resumed once, by its own caller, and from the same runbook", async () => {
  const { server, start, write, state } = await afterFailure("off heater");
  const other = await start({ caller: "someone else" });
  expect(await other.fail("runbooks_resume", { name: "service" })).toContain("No run named");
  write("service", `${SERVICE}# edited`);
  expect(await server.fail("runbooks_resume", { name: "service" })).toContain("has been edited since that run");
  write("service", SERVICE);
  const first = planIn(await server.ask("runbooks_resume", { name: "service" }));
  const second = planIn(await server.ask("runbooks_resume", { name: "service" }));
  await server.ask("lab_confirm", first);
  expect(await server.fail("lab_confirm", second)).toContain("Nothing has changed");
  expect(state.writes).toHaveLength(5);
});

test("a run that is still going cannot be resumed", async () => {
  const { server, state } = await setUp();
  const seen: string[] = [];
  state.beforeWrite = async (write) => {
    if (write !== "off pump") return;
    for (const tool of ["runbooks_resume", "runbooks_runs"])
      seen.push((await server.homelab.call(tool, { name: "service" })).text);
  };
  await server.change("runbooks_service", { machine: "pump" });
  expect(seen).toEqual([expect.stringContaining("is still running"), expect.stringContaining("machine=pump: running")]);
});
