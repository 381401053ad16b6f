import { readFileSync } from "node:fs";
import { join } from "node:path";
import { plugins } from "@homelab/mcp";
import { startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { argumentsFor, COMES_AFTER, EXAMPLES, HAS_NOTHING_TO_DO, NAMES } from "./demo-calls.js";
import { crashesIn, leaksIn, sweep } from "./sweep.js";

const everyWrite = ["all", ...plugins.flatMap(({ tools }) => tools.map(({ name }) => name))].join();
let whole: TestServer;
beforeAll(async () => {
  whole = await startTestServer({ plugins, demo: true, env: { HOMELAB_WRITES: everyWrite, HOMELAB_TOOLS: "all" } });
});
afterAll(() => whole.close());

test("every system is in the demo lab", () => {
  expect([
    ...new Set(whole.homelab.lab.instances.filter(({ settings }) => settings.values).map(({ plugin }) => plugin.id)),
  ]).toEqual(plugins.map(({ id }) => id));
});

test("every tool has a name and a flat schema that all clients accept", async () => {
  const prefixes = ["lab", ...plugins.map(({ id }) => id.replaceAll("-", "_"))];
  const faults = (await whole.client.listTools()).tools.flatMap(({ name, description = "", inputSchema }) => {
    const fields = Object.entries(inputSchema.properties!) as [string, any][];
    const isFlat = (field: any) =>
      ["string", "number", "integer", "boolean"].includes(field.type === "array" ? field.items?.type : field.type);
    return [
      !(/^[a-z0-9_]{1,40}$/.test(name) && prefixes.some((prefix) => name.startsWith(`${prefix}_`))) && "its name",
      (description.length < 10 || description.length > 300) && "its description",
      ...fields.map(
        ([key, field]) =>
          (!isFlat(field) || ["toolCallId", "sessionId", "chatInput", "action", "tool"].includes(key)) && key,
      ),
    ].flatMap((fault) => (fault ? `${name}: ${fault}` : []));
  });
  expect(faults).toEqual([]);
});

test("only confirm says that it changes anything", async () => {
  const { tools } = await whole.client.listTools();
  expect(tools.filter(({ annotations }) => !annotations?.readOnlyHint).map(({ name }) => name)).toEqual([
    "lab_confirm",
  ]);
});

test("with every system on, the default list and the instructions cost at most 2,500 tokens", async () => {
  const server = await startTestServer({ plugins, demo: true, env: { HOMELAB_WRITES: "all" } });
  const { tools } = await server.client.listTools();
  const cost = encode(JSON.stringify(tools) + server.client.getInstructions()).length;
  await server.close();
  expect(tools.map(({ name }) => name)).toMatchInlineSnapshot(`
    [
      "lab_overview",
      "lab_diagnose",
      "lab_logs",
      "lab_changes",
      "lab_lookup",
      "lab_backups",
      "lab_find",
      "lab_call",
      "lab_more",
      "lab_confirm",
      "k8s_list_pods",
      "docker_list_containers",
      "proxmox_list_guests",
      "prometheus_query",
    ]
  `);
  expect(cost).toBeLessThanOrEqual(2500);
});

test("the benchmark has a call for every tool, which is answered or planned", { timeout: 120_000 }, async () => {
  const unanswered = [];
  for (const { name, description } of await whole.homelab.listTools()) {
    if (/^lab_(?:more|confirm)$/.test(name) || name in COMES_AFTER || HAS_NOTHING_TO_DO.includes(name)) continue;
    const { text, isError } = await whole.homelab.call(name, argumentsFor(name));
    if (isError || description.includes("Only plans") !== /^plan: /m.test(text)) unanswered.push(`${name}: ${text}`);
  }
  expect(unanswered).toEqual([]);
});

test(
  "no secret comes out of any tool, preview, resource or error, or into the audit trail",
  { timeout: 600_000 },
  async () => {
    // So that there is something to roll back, and a run to resume.
    await whole.change("runbooks_update_container", { name: "sonarr", soak: "0s" });

    const { answers, neverAnswered } = await sweep(whole, NAMES, EXAMPLES);
    const trail = {
      call: "the audit trail",
      text: readFileSync(join(whole.homelab.lab.settings.stateDir, "audit.jsonl"), "utf8"),
    };
    expect(leaksIn([...answers, trail], ["canary-"])).toEqual([]);
    expect(crashesIn(answers)).toEqual([]);
    expect(neverAnswered).toEqual([]);
  },
);

test("the prompts lead to tools that exist", async () => {
  const { messages } = await whole.client.getPrompt({ name: "why_is_x_failing", arguments: { name: "gitea" } });
  const checkUp = await whole.client.getPrompt({ name: "check_my_lab" });
  expect(JSON.stringify([messages, checkUp.messages]).match(/lab_\w+/g)).toEqual(["lab_diagnose", "lab_overview"]);
  await expect(whole.client.getPrompt({ name: "why_is_x_failing" })).rejects.toThrow("name is required");
});
