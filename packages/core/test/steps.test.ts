// What the gate promises whatever a plugin with steps does. The runbooks' tests cover what a runbook can ask for.
import { type ApprovedSteps, definePlugin, type Step, toolsFor } from "@homelab/mcp-core";
import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { lamps, lampServer } from "./lamps.js";

type State = ReturnType<typeof lampServer>["state"];

async function runScene(play: (steps: ApprovedSteps, state: State) => Promise<unknown>, own?: Step[]) {
  const dim = (name: string) => ({ label: name, tool: "lamps_dim", args: { name, level: 80 } });
  const scene = toolsFor<null>().changeTool({
    name: "scene_play",
    description: "Dim two lamps.",
    input: {},
    plan: async () => ({
      summary: "Play the scene",
      risk: "routine",
      targets: [],
      steps: own ?? [dim("desk"), dim("hall/ceiling"), { label: "look", tool: "lamps_list", isRead: true }],
      fingerprint: null,
      subject: null,
      check: "lamps_list",
    }),
    async apply(_, { steps }) {
      await play(steps!, state);
      return { summary: "Played.", undo: false };
    },
  });
  const plugin = definePlugin({
    id: "scene",
    title: "Scene",
    settings: z.object({}),
    detect: () => ({}),
    connect: () => null,
    tools: [scene],
  });
  const { state, app } = lampServer();
  const stop = new AbortController();
  const env = { LAMPS_URL: await serveStandIn(app, stop.signal), HOMELAB_WRITES: "all" };
  const server = await startTestServer({ plugins: [lamps, plugin], env });
  onTestFinished(() => server.close().finally(() => stop.abort()));
  return { ...(await server.change("scene_play")), state };
}

test("a plan has its steps' risk, and they run in order, once, and as what they were shown to be", async () => {
  const refusals: string[] = [];
  const { preview, state } = await runScene(async (steps) => {
    await steps.change(1);
    for (const ask of [() => steps.change(1), () => steps.change(0), () => steps.change(2), () => steps.read(0)])
      await ask().catch((error) => refusals.push(error.message.replace(/^Plan \w+/, "Plan")));
  });
  expect(preview).toContain("risk: disruptive");
  expect(state.writes).toBe(1);
  expect(refusals).toEqual([
    "Step hall/ceiling has had its turn",
    "Step desk has had its turn",
    "Plan has no such step",
    "Plan has no such step",
  ]);
});

test("no step runs once its plan has ended", async () => {
  let kept: ApprovedSteps;
  const { state } = await runScene(async (steps) => (kept = steps));
  await expect(kept!.change(0)).rejects.toThrow("has ended");
  await expect(kept!.read(2)).rejects.toThrow("has ended");
  expect(state.writes).toBe(0);
});

describe("a target that is replaced under its name", () => {
  const replace = (state: State, name: string) => void (state.lamps.find((lamp) => lamp.name === name)!.id += 100);
  const dim = (level: number) => ({ label: `to ${level}`, tool: "lamps_dim", args: { name: "desk", level } });
  const late = { label: "back", tool: "lamps_dim", after: { step: 0, risk: "disruptive" as const, takesUndo: true } };

  test.each([[dim(20)], [late]])("between steps is refused", async (second) => {
    let result: unknown;
    const { state } = await runScene(
      async (steps, lab) => {
        await steps.change(0);
        replace(lab, "desk");
        result = await steps.change(1);
      },
      [dim(80), second],
    );
    expect(result).toMatchObject({
      outcome: "refused",
      summary: expect.stringContaining("office/desk was replaced since the approval, and not by this run"),
    });
    expect(state.writes).toBe(1);
  });

  test("by an earlier step is changed, but not its next successor", async () => {
    const outcomes: string[] = [];
    await runScene(
      async (steps, lab) => {
        lab.beforeWrite = async () => {
          const desk = lab.lamps.find((lamp) => lamp.name === "desk")!;
          lab.lamps.push({ ...desk, id: desk.id + 10 });
          desk.name = "old";
        };
        for (const index of [0, 1]) outcomes.push((await steps.change(index)).outcome);
        replace(lab, "desk");
        outcomes.push((await steps.change(2)).outcome);
      },
      [dim(80), dim(20), dim(30)],
    );
    expect(outcomes).toEqual(["applied", "applied", "refused"]);
  });

  test("during a step on something else is refused", async () => {
    const outcomes: string[] = [];
    await runScene(
      async (steps, lab) => {
        lab.beforeWrite = async () => replace(lab, "desk");
        for (const index of [0, 1]) outcomes.push((await steps.change(index)).outcome);
      },
      [{ ...dim(80), args: { name: "hall/ceiling", level: 80 } }, dim(20)],
    );
    expect(outcomes).toEqual(["applied", "refused"]);
  });
});
