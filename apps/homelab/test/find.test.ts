import { readFileSync } from "node:fs";
import { plugins } from "@homelab/mcp";
import { startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, test } from "vitest";

// The questions are model-written, by a model that had not seen the tools, and model-labelled, before any ranking
// was seen; those that no tool can answer are left out. Each line is a question, then every tool that would answer it.
function questionsIn(file: string) {
  const text = readFileSync(new URL(`questions/${file}`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => line.split(" | "))
    .map(([question, tools]) => ({ question: question!, tools: tools!.split(" ") }));
}

let server: TestServer;
beforeAll(async () => {
  const everyWrite = ["all", ...plugins.flatMap(({ tools }) => tools.map(({ name }) => name))].join();
  server = await startTestServer({ plugins, demo: true, env: { HOMELAB_WRITES: everyWrite } });
  // The search waits only briefly for the lab's names, which a cold start on a busy machine would outlast.
  await server.ask("lab_lookup", { name: "pve1" });
}, 60_000);
afterAll(() => server.close());

const toolsIn = (answer: string) => [...answer.matchAll(/^- (\w+)\(/gm)].map(([, name]) => name!);
const found = async (search: string) => toolsIn(await server.ask("lab_find", { search }));

async function missesIn(file: string) {
  const misses: string[] = [];
  for (const { question, tools } of questionsIn(file)) {
    const firstThree = (await found(question)).slice(0, 3);
    if (!tools.some((tool) => firstThree.includes(tool))) misses.push(`${question}: ${firstThree.join(" ")}`);
  }
  return misses;
}

test("the right tool is among the first three for 95 of the 100 questions that the search was tuned on", async () => {
  expect(questionsIn("tuning.txt")).toHaveLength(100);
  expect(await missesIn("tuning.txt")).toSatisfy((misses: string[]) => misses.length <= 5);
}, 120_000);

// Never tune on these: they say how the search does on wording that it has not seen.
test("the right tool is among the first three for 40 of the 48 held-out questions", async () => {
  expect(questionsIn("held-out.txt")).toHaveLength(48);
  expect(await missesIn("held-out.txt")).toSatisfy((misses: string[]) => misses.length <= 8);
}, 120_000);

test.each([
  ["restart grafana", "k8s_restart"],
  ["restart pihole", "docker_restart"],
  ["please stop immich", "docker_stop"],
  ["start minecraft", "proxmox_start"],
  ["which pods restarted", "k8s_restarted_pods"],
  ["roll the traefik deployment back", "k8s_rollback"],
  ["cordon node", "k8s_cordon"],
  ["silence alert", "alertmanager_silence"],
  ["list silences", "alertmanager_silences"],
  ["terrafrom drift", "terraform_drift"],
])("%s leads with %s", async (search, tool) => {
  expect((await found(search))[0]).toBe(tool);
});

test("the answer says which system has a thing that the question names", async () => {
  expect(await server.ask("lab_find", { search: "restart pihole" })).toMatch(/^Named pihole: docker has container /m);
});

test("words that no tool knows find nothing", async () => {
  expect(await server.ask("lab_find", { search: "xylophone (.*" })).toContain("No tool matches");
});

test("every label is a tool", async () => {
  const all = await server.ask("lab_find");
  const labels = ["tuning.txt", "held-out.txt"].flatMap(questionsIn).flatMap(({ tools }) => tools);
  expect(labels.filter((tool) => !all.includes(`${tool}(`))).toEqual([]);
});
