import { randomUUID } from "node:crypto";
import { serveOverHttp, waitUntil } from "@homelab/mcp-core";
import { planIn, serveStandIn, startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { Hono } from "hono";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { chain, node, startN8n } from "../test/real-n8n.js";
import { n8n } from "./index.js";

const stop = new AbortController();
const MCP = { availableInMCP: true };
let real: Awaited<ReturnType<typeof startN8n>>;
let site: string;
let deployed: unknown[] = [];

const webhook = (parameters = {}, more = {}) =>
  node(
    "Webhook",
    "webhook",
    2,
    { path: `lab/${randomUUID()}`, httpMethod: "POST", ...parameters },
    { webhookId: randomUUID(), ...more },
  );
const post = (name: string, path: string, jsonBody: string) =>
  node(name, "httpRequest", 4.2, { method: "POST", url: site + path, sendBody: true, specifyBody: "json", jsonBody });
const pause = (amount: number) => node("Pause", "wait", 1.1, { amount }, { webhookId: randomUUID() });
const steady = (text: string) =>
  text
    .replace(/\b\d+(?:ms|s|m)\b(?: ago)?|just now/g, "T")
    .replace(/(xecution(?: name=| ))\d+/g, "$1N")
    .replace(/:\d{4,5}\b/g, ":PORT")
    .replace(/^plan: \w+/m, "plan: ID");

async function publish(workflow: ReturnType<typeof chain>) {
  const { id } = await real.api("POST", "/workflows", workflow);
  await real.api("POST", `/workflows/${id}/publish`, {});
  const { path } = (workflow.nodes[0] as any).parameters;
  // Publishing is asynchronous, and a webhook answers a preflight only once it is registered.
  const preflight = { method: "OPTIONS", headers: { origin: real.url } };
  const ask = () => fetch(`${real.url}/webhook/${path}`, preflight);
  const isRegistered = ({ headers }: Response) => /GET|POST/.test(headers.get("access-control-allow-methods") ?? "");
  if (!(await waitUntil(ask, isRegistered, 60_000)).done) throw new Error(`${workflow.name} has no webhook`);
  return id;
}

async function start(options: Partial<TestOptions> = {}) {
  const env = {
    N8N_URL: real.url,
    N8N_TOKEN: real.token,
    N8N_MCP_TOKEN: real.mcpToken,
    HOMELAB_WRITES: "n8n",
    HOMELAB_TIMEOUT: "90",
  };
  const server = await startTestServer({ plugins: [n8n], ...options, env: { ...env, ...options.env } });
  onTestFinished(() => server.close());
  return server;
}

beforeAll(async () => {
  const app = new Hono()
    .post("/deploy", async (c) => c.json({ release: deployed.push(await c.req.json()) }))
    .post("/refuse", async (c) => c.json({ message: `${(await c.req.json()).key} has expired` }, 403));
  site = await serveStandIn(app, stop.signal);
  real = await startN8n();
  await publish(
    chain("Deploy the website", [webhook(), pause(1), post("Deploy", "/deploy", "={{ $json.body }}")], MCP),
  );
});
beforeEach(() => void (deployed = []));
afterAll(async () => {
  stop.abort();
  await real?.stop();
});

test.each(["mcp", "webhook"])("Deploy the website runs once after approval, by %s", async (via) => {
  const server = await start();
  const preview = await server.ask("n8n_run", { name: "deploy the website", input: { branch: via }, via });
  expect(preview).toContain(via === "mcp" ? "by n8n's MCP server" : "by its POST webhook");
  expect(deployed).toEqual([]);
  const result = await server.homelab.call("n8n_confirm", planIn(preview));
  expect(result.text).toContain("a person must approve");
  expect(deployed).toEqual([]);
  const approved = await server.change("n8n_run", { name: "deploy the website", input: { branch: via }, via });
  expect(steady(approved.result)).toMatchInlineSnapshot(`
    "Execution N of Deploy the website succeeded; started T (webhook), took T.
    node | type | took (in every row, result: 1 item)
    Webhook | webhook | T
    Pause | wait | T
    Deploy | httpRequest | T
    This cannot be undone."
  `);
  expect(deployed).toEqual([{ branch: via }]);
});

test("a failed run is explained without its secrets, and is a problem until one succeeds", async () => {
  const assignments = [{ id: "1", name: "apiKey", value: "canary-in-a-set-node", type: "string" }];
  const nodes = [
    webhook({ responseMode: "lastNode" }),
    node("Configure", "set", 3.4, { assignments: { assignments } }),
    post("Upload", "/refuse", "={{ { key: $json.apiKey } }}"),
  ];
  const id = await publish(chain("Upload the backup", nodes));
  const server = await start();
  const result = await server.fail("n8n_confirm", planIn(await server.ask("n8n_run", { name: "Upload the backup" })));
  const explained = await server.ask("n8n_execution", { name: "upload" });
  expect(steady(explained)).toMatchInlineSnapshot(`
    "Execution N of Upload the backup failed at node "Upload" (403): "Forbidden - perhaps check your credentials?"; started T (webhook), took T.
    Detail (quoted data):
    > [redacted] has expired
    node | type | result | took
    Webhook | webhook | 1 item | T
    Configure | set | 1 item | T
    Upload | httpRequest | failed | T"
  `);
  expect(steady(result)).toContain(steady(explained));
  expect(steady(await server.ask("n8n_overview"))).toMatchInlineSnapshot(`
    "1 problem. n8n: 2 published workflows.
    - Upload the backup (n8n): failed T at node "Upload" (403): "Forbidden - perhaps check your credentials?""
  `);
  expect(steady(await server.ask("n8n_workflows"))).toMatchInlineSnapshot(`
    "Workflows: 2, 1 with problems.
    name | state | triggers | latest run
    Upload the backup | published | webhook | error T
    Deploy the website | published | webhook | success T
    Next: n8n_execution name=N"
  `);
  expect(await server.ask("n8n_executions", { status: "error" })).toContain("Upload the backup | error | webhook");

  const stale = planIn(await server.ask("n8n_run", { name: "Upload the backup" }));
  await real.api(
    "PUT",
    `/workflows/${id}`,
    chain("Upload the backup", [...nodes.slice(0, 2), post("Upload", "/deploy", "{}")]),
  );
  expect(await server.fail("n8n_confirm", stale)).toContain("the target has changed");
  await expect
    .poll(async () => (await server.change("n8n_run", { name: id }).catch(() => undefined))?.result, {
      timeout: 60_000,
    })
    .toContain('> {"release":1}');
  expect(await server.ask("n8n_overview")).toMatch(/^No problems/);
});

test("simultaneous calls of one webhook each follow their own execution", async () => {
  const server = await start();
  const results = await Promise.all(
    ["a", "b", "c"].map((branch) =>
      server.change("n8n_run", { name: "Deploy the website", input: { branch }, via: "webhook" }),
    ),
  );
  for (const [index, { result }] of results.entries()) {
    const { data } = await real.api("GET", `/executions/${/^Execution (\d+)/.exec(result)![1]}?includeData=true`);
    const { body, headers } = data.resultData.runData.Webhook[0].data.main[0][0].json;
    expect(body).toEqual({ branch: "abc"[index] });
    expect(JSON.stringify(headers)).not.toContain(real.token);
  }
});

test("a GET webhook with header authentication gets its input in the query, and a long wait is reported", async () => {
  const data = { name: "x-hook-key", value: "canary-hook-key" };
  const { id } = await real.api("POST", "/credentials", { name: "hook", type: "httpHeaderAuth", data });
  const trigger = webhook(
    { httpMethod: "GET", authentication: "headerAuth" },
    { credentials: { httpHeaderAuth: { id, name: "hook" } } },
  );
  await publish(chain("Water the garden", [trigger, post("Water", "/deploy", "={{ $json.query }}"), pause(3600)]));
  const args = { name: "Water the garden", input: { bed: "a&b", minutes: 5 } };
  expect(await (await start()).fail("n8n_run", args)).toContain("asks for headerAuth");
  const wrong = await start({ env: { N8N_WEBHOOK_HEADERS: "x-hook-key=not-the-key-0001" } });
  expect(await wrong.fail("n8n_confirm", planIn(await wrong.ask("n8n_run", args)))).toMatch(/^Failed: .* 403/);
  const server = await start({ env: { N8N_WEBHOOK_HEADERS: "x-hook-key=canary-hook-key" } });
  expect((await server.change("n8n_run", args)).result).toMatch(/is waiting; .* It resumes in 5\dm/);
  expect(deployed).toEqual([{ bed: "a&b", minutes: "5" }]);
});

test("n8n's own MCP client node calls our server over HTTP", async () => {
  const server = await start({ env: { HOMELAB_TOKEN: "a-token-for-n8n-0001" } });
  const service = await serveOverHttp(server.homelab, { name: "homelab", version: "0" }, "0");
  onTestFinished(() => service.close());
  const credential = { name: "homelab", type: "httpBearerAuth", data: { token: "a-token-for-n8n-0001" } };
  const { id } = await real.api("POST", "/credentials", credential);
  const parameters = {
    serverTransport: "httpStreamable",
    endpointUrl: `${service.url}/mcp`,
    authentication: "bearerAuth",
    tool: { __rl: true, mode: "id", value: "n8n_workflows" },
    inputMode: "json",
    jsonInput: '{"search":"website"}',
  };
  const client = node("Ask the lab", "@n8n/n8n-nodes-langchain.mcpClient", 1, parameters, {
    credentials: { httpBearerAuth: { id, name: "homelab" } },
  });
  const nodes = [node("Start", "manualTrigger", 1), client, post("Report", "/deploy", "={{ $json }}")];
  await real.api("POST", "/workflows", chain("Morning report", nodes, MCP));
  const { preview, result } = await server.change("n8n_run", { name: "Morning report" });
  expect(preview).toContain("its draft runs as a test");
  expect(result).toContain("succeeded");
  expect(deployed).toEqual([
    { content: [{ type: "text", text: expect.stringContaining("Deploy the website | published") }] },
  ]);
});
