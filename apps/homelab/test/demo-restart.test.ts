import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { plugins } from "@homelab/mcp";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { argumentsFor, COMES_AFTER, HAS_NOTHING_TO_DO } from "./demo-calls.js";

const everyWrite = ["all", ...plugins.flatMap(({ tools }) => tools.map(({ name }) => name))].join();

/** As a new process does, it loads the modules afresh, which build parts of the lab. */
async function startDemo(stateDir: string) {
  vi.resetModules();
  const [fresh, { startTestServer }] = await Promise.all([import("@homelab/mcp"), import("@homelab/mcp-core/testing")]);
  const env = { HOMELAB_WRITES: everyWrite, HOMELAB_TOOLS: "all", HOMELAB_STATE_DIR: stateDir };
  const server = await startTestServer({ plugins: fresh.plugins, demo: true, env });
  onTestFinished(() => server.close());
  return server.homelab;
}

test("a plan that one demo makes holds in the next, minutes later", { timeout: 180_000 }, async () => {
  const stateDir = mkdtempSync(join(tmpdir(), "state-"));
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());

  const first = await startDemo(stateDir);
  const plans = [];
  for (const { name, description } of await first.listTools()) {
    if (!description.includes("Only plans") || name in COMES_AFTER || HAS_NOTHING_TO_DO.includes(name)) continue;
    const { text } = await first.call(name, argumentsFor(name));
    plans.push({
      name,
      confirmation: planIn(text),
      isRoutine: first.lab.plans.read(planIn(text).plan, "plan")?.risk === "routine",
    });
  }
  expect(plans.length).toBeGreaterThan(40);

  vi.setSystemTime(Date.now() + 3 * 60_000);
  const second = await startDemo(stateDir);
  const refusals = [];
  // Nobody approves, so only routine plans are applied. They come last, since they change the others' targets.
  for (const { name, confirmation } of plans.toSorted((a, b) => Number(a.isRoutine) - Number(b.isRoutine))) {
    const { text } = await second.call("lab_confirm", confirmation);
    if (text.includes("Nothing has changed") && !text.includes(`approve ${confirmation.plan}`))
      refusals.push(`${name}: ${text}`);
  }
  expect(refusals).toEqual([]);
});
