import { definePlugin, type Finding, serveOverHttp, toolsFor } from "@homelab/mcp-core";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { startChat } from "../test/chat.js";

const PATIENTLY = { timeout: 30_000, interval: 100 };

function apps(findings: () => Finding[] = () => []) {
  const restart = toolsFor<null>().changeTool({
    name: "apps_restart",
    description: "Restart plex.",
    input: {},
    plan: async () => ({
      summary: "Restart plex",
      risk: "disruptive",
      targets: [],
      fingerprint: 1,
      subject: 1,
      check: "",
    }),
    apply: async () => ({ summary: "Restarted.", undo: false }),
  });
  return definePlugin({
    id: "apps",
    title: "Apps",
    settings: z.object({}),
    detect: () => ({}),
    connect: () => null,
    tools: [restart],
    facets: { health: async () => ({ counts: [], findings: findings() }) },
  });
}

async function serve({ homelab }) {
  const service = await serveOverHttp(homelab, { name: "test", version: "0" }, "0");
  onTestFinished(() => service.close());
  return service;
}

async function confirmInVain(server, plan) {
  expect(await server.fail("lab_confirm", plan)).toContain("a person must approve");
  await Promise.all(server.homelab.lab.running);
}

test("a waiting approval is told once, with a link to the page, even by two servers", async () => {
  const { start, all, received } = await startChat();
  const options = { plugins: [apps()], person: false as const, caller: "token n8n" };
  const [server, other] = [await start({ webhookUrl: all.webhookUrl }, options), await start(all, options)];
  const { url } = await serve(server);
  const plan = planIn(await server.ask("apps_restart"));
  expect(received).toEqual([]);
  for (const asked of [server, server, other]) await confirmInVain(asked, plan);
  expect(received.map(({ body }) => body)).toEqual([
    {
      version: 1,
      event: "approval",
      title: "A change waits for you",
      text: expect.stringMatching(
        `^Restart plex\nPlan ${plan.plan} is disruptive, comes from token n8n, and expires in`,
      ),
      link: `${url}/approvals`,
      urgent: true,
    },
  ]);
});

test("without the page it gives the command, and a message that failed is tried at the next confirm call", async () => {
  const { start, all, received, outage } = await startChat();
  const server = await start({ slackUrl: all.slackUrl }, { plugins: [apps()], person: false });
  const plan = planIn(await server.ask("apps_restart"));
  for (const isOn of [true, false]) {
    outage.isOn = isOn;
    await confirmInVain(server, plan);
  }
  expect(received.map(({ body }) => body.text)).toEqual([expect.stringContaining(` approve ${plan.plan}`)]);
});

test("nothing is told of a plan that the client can ask about, or when that is off", async () => {
  const { start, all, received } = await startChat();
  await (await start(all, { plugins: [apps()] })).change("apps_restart");
  const quiet = await start({ ...all, approvals: false }, { plugins: [apps()], person: false });
  await confirmInVain(quiet, planIn(await quiet.ask("apps_restart")));
  expect(received).toEqual([]);
});

test("while serving, problems are told in one message, not again after a restart, and when they clear", async () => {
  const { start, all, received } = await startChat();
  let [checks, broken] = [0, 20];
  const findings = (): Finding[] => {
    checks++;
    const crash = { problem: `crash loop x${checks}: token=canary-crash-1`, severity: "critical" as const, about: {} };
    return Array.from({ length: broken }, (_, index) => ({ ...crash, subject: `app-${index}` }));
  };
  const begin = () => start({ webhookUrl: all.webhookUrl, problemsEvery: "1s" }, { plugins: [apps(findings)] });
  const first = await begin();
  await serve(first);
  await vi.waitFor(() => expect(checks).toBeGreaterThan(2), PATIENTLY);
  await first.homelab.close();
  expect(received.map(({ body }) => body.title)).toEqual(["20 new problems"]);
  expect(received[0].body.text).toMatch(
    /^- app-0: crash loop x2: token=\[redacted\]\n(.*\n){7}Also: app-8, .* and 7 more$/,
  );

  broken = 19;
  await serve(await begin());
  await vi.waitFor(() => expect(received).toHaveLength(2), PATIENTLY);
  expect(received[1].body).toMatchObject({ title: "1 problem cleared", text: "Cleared: app-19", urgent: false });
});
