// What the gate promises whatever a plugin with steps does. The runbooks' tests cover what a runbook can ask for.
import { type ApprovedSteps, definePlugin, toolsFor } from "@homelab/mcp-core";
import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { lamps, lampServer } from "./lamps.js";

async function runScene(play: (steps: ApprovedSteps) => Promise<unknown>) {
  const dim = (name: string) => ({ label: name, tool: "lamps_dim", args: { name, level: 80 } });
  const scene = toolsFor<null>().changeTool({
    name: "scene_play",
    description: "Dim two lamps.",
    input: {},
    plan: async () => ({
      summary: "Play the scene",
      risk: "routine",
      targets: [],
      steps: [dim("desk"), dim("hall/ceiling"), { label: "look", tool: "lamps_list", isRead: true }],
      fingerprint: null,
      subject: null,
      check: "lamps_list",
    }),
    async apply(_, { steps }) {
      await play(steps!);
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
