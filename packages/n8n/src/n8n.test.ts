import { planIn, serveStandIn, startTestServer, withoutIds } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { CREDENTIALS, standIn } from "./demo/server.js";
import { demoState, execute, nodeOf, workflowOf } from "./demo/story.js";
import { n8n } from "./index.js";

type Intercept = (request: Request, pass: () => Promise<Response>) => Promise<Response>;
const steady = (text: string) => withoutIds(text).replace(/\d+[dhms](?:\d+[hm])? ago|just now/g, "T ago");

async function start(env = {}, intercept: Intercept = (_, pass) => pass()) {
  const state = demoState();
  const app = standIn(state);
  const stop = new AbortController();
  const url = await serveStandIn(
    { fetch: (request) => intercept(request, async () => app.fetch(request)) },
    stop.signal,
  );
  const server = await startTestServer({
    plugins: [n8n],
    env: {
      N8N_URL: url,
      N8N_TOKEN: CREDENTIALS.token,
      N8N_MCP_TOKEN: CREDENTIALS.mcpToken,
      HOMELAB_WRITES: "all",
      ...env,
    },
  });
  onTestFinished(async () => {
    await server.close();
    stop.abort();
  });
  const ask = async (tool: string, args = {}) => steady(await server.ask(tool, args)).replace(url, "URL");
  const run = async (args: object) =>
    server.homelab.call("n8n_confirm", planIn(await server.ask("n8n_run", { ...args })));
  return { state, server, ask, run, deploy: state.workflows[0]!, mirror: state.workflows[1]! };
}

const DEPLOY = { name: "Deploy the website" };
const ROUTINE = { N8N_ROUTINE: "Deploy the website" };

test("the overview, the lists and the explanation of a failure", async () => {
  const { ask } = await start();
  expect(await ask("n8n_overview")).toMatchInlineSnapshot(`
    "1 problem. n8n: 2 published workflows.
    - Mirror repositories (n8n): failed x3, last T ago at node "List repositories" (503): "Service unavailable""
  `);
  expect(await ask("n8n_workflows")).toMatchInlineSnapshot(`
    "Workflows: 3, 1 with problems.
    name | state | triggers | latest run
    Mirror repositories | published | schedule | error T ago
    Deploy the website | published | webhook | success T ago
    Sort scanned mail | unpublished | manual | -
    Next: n8n_execution name=4104"
  `);
  expect(await ask("n8n_executions", { name: "mirror", limit: 2 })).toMatchInlineSnapshot(`
    "Newest executions of Mirror repositories: 2.
    id | status | mode | started | took
    4104 | error | trigger | T ago | 120ms
    4103 | error | trigger | T ago | 120ms
    Next: n8n_execution name=4104"
  `);
  expect(await ask("n8n_execution", { name: "mirror" })).toMatchInlineSnapshot(`
    "Execution 4104 of Mirror repositories failed at node "List repositories" (503): "Service unavailable"; started T ago (trigger), took 120ms.
    Detail (quoted data):
    > no available server for [redacted]
    node | type | result | took
    Every 15 minutes | scheduleTrigger | 1 item | 0s
    List repositories | httpRequest | failed | 120ms"
  `);
  expect(await ask("n8n_diagnose", { name: "Mirror repositories" })).toMatchInlineSnapshot(`
    "Mirror repositories: first broken link is Mirror repositories (n8n): failed x3, last T ago at node "List repositories" (503): "Service unavailable"
    Next: n8n_execution name=4104"
  `);
});

test("misses and empty answers say what was searched", async () => {
  const { server, ask } = await start();
  expect(await server.fail("n8n_executions", { name: "Miror repositories" })).toContain(
    "Did you mean Mirror repositories?",
  );
  expect(await server.fail("n8n_execution", { name: 7 })).toMatch(/^No execution 7/);
  expect(await server.fail("n8n_run", { name: "Deploy" })).toMatch(/^No workflow named/);
  expect(await ask("n8n_workflows", { search: "tax" })).toBe('No workflows named like "tax" (of 3).');
});

test("a nightly failure is found behind a page of other runs and workflows", async () => {
  const { state, ask, deploy } = await start();
  for (let index = 0; index < 300; index++) {
    execute(state, deploy, { mode: "webhook" });
    state.workflows.unshift(workflowOf(`w${index}`, `Draft ${index}`, [], { active: false }));
  }
  expect(await ask("n8n_overview")).toContain("Mirror repositories (n8n): failed x3");
});

test("a failed test, a mended workflow and an old failure where only failures are saved are no problem", async () => {
  const { state, ask, deploy, mirror } = await start();
  state.faults = { [deploy.id]: { ...state.faults[mirror.id]!, node: "Build" } };
  execute(state, deploy, { mode: "manual" });
  execute(state, mirror, { mode: "trigger" });
  const quiet = workflowOf("q", "Quiet", [nodeOf("Build", "ssh")], { settings: { saveDataSuccessExecution: "none" } });
  state.workflows.push(quiet);
  state.faults.q = state.faults[deploy.id]!;
  execute(state, quiet, { mode: "trigger", minutes: 3000 });
  expect(await ask("n8n_overview")).toMatch(/^No problems/);
  expect(await ask("n8n_execution", { name: "mirror" })).toMatch(/succeeded.* An earlier run failed/);
});

test("a run is previewed, approved and followed", async () => {
  const { state, server, ask } = await start();
  const args = { ...DEPLOY, input: { branch: "main", password: "canary-input" } };
  expect(await ask("n8n_run", args)).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on n8n, URL; risk: disruptive.
    starts: at node Webhook, by n8n's MCP server
    nodes: Build (ssh), Upload (ftp)
    Input (quoted data):
    > {"branch":"main","password":"[redacted]"}
    To apply, call n8n_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Run workflow Deploy the website with {"branch":"main","password":"[redacted]"}"
  `);
  expect(state.executions).toHaveLength(5);
  expect(steady((await server.change("n8n_run", args)).result)).toMatchInlineSnapshot(`
    "Execution 4105 of Deploy the website succeeded; started T ago (webhook), took 360ms.
    node | type | took (in every row, result: 1 item)
    Webhook | webhook | 0s
    Build | ssh | 120ms
    Upload | ftp | 240ms
    This cannot be undone."
  `);
  expect(JSON.stringify(state.executions.slice(5))).toContain('"body":{"branch":"main","password":"canary-input"}');
});

test("an unpublished edit keeps a plan valid, and a published one does not", async () => {
  const { state, server, deploy } = await start();
  const first = planIn(await server.ask("n8n_run", DEPLOY));
  const second = planIn(await server.ask("n8n_run", DEPLOY));
  Object.assign(deploy, { versionId: "v2", nodes: [...deploy.nodes, nodeOf("Wipe", "ssh")] });
  await server.ask("n8n_confirm", first);
  deploy.activeVersion = { nodes: deploy.nodes, connections: {} };
  expect(await server.fail("n8n_confirm", second)).toContain("the target has changed");
  expect(state.executions).toHaveLength(6);
});

test.each([
  [{ N8N_ROUTINE: "deploy the website" }, "routine"],
  [{ ...ROUTINE, N8N_IRREVERSIBLE: "kQ3vX8mTz1LpR5aB" }, "irreversible"],
])("with %j the risk is %s", async (env, risk) => {
  expect(await (await start(env)).ask("n8n_run", DEPLOY)).toContain(`risk: ${risk}`);
});

test("a workflow that cannot be started says what it lacks", async () => {
  const { state, server } = await start();
  const hook = (name: string, path: string) => nodeOf(name, "webhook", { path });
  state.workflows.push(workflowOf("two", "Two", [hook("A", "a"), hook("B", "users/:id")]));
  expect(await server.fail("n8n_run", { name: "Mirror repositories" })).toContain("has no published webhook");
  expect(await server.fail("n8n_run", { name: "Two", via: "mcp" })).toContain("does not allow MCP access");
  expect(await server.fail("n8n_run", { name: "Two" })).toContain("several triggers: A, B");
  expect(await server.fail("n8n_run", { name: "Two", trigger: "B" })).toContain("variable parts");
  expect(await server.fail("n8n_run", { ...DEPLOY, input: "[1]" })).toContain("not a JSON object");
});

test("a webhook whose proxy gives up is followed, not called again", async () => {
  const { state, run } = await start(ROUTINE, async (request, pass) => {
    const response = await pass();
    return request.url.includes("/webhook/") ? new Response(null, { status: 504 }) : response;
  });
  expect((await run({ ...DEPLOY, via: "webhook" })).text).toMatch(/^Execution 4105 of Deploy the website succeeded/);
  expect(state.executions).toHaveLength(6);
  expect(JSON.stringify(state.executions[5])).not.toContain(CREDENTIALS.token);
});

test("trouble while following is not reported as a refusal", async () => {
  const { run } = await start(ROUTINE, async (request, pass) =>
    request.url.includes("/executions/") ? Response.json({ message: "Forbidden" }, { status: 403 }) : pass(),
  );
  expect((await run(DEPLOY)).text).toMatch(/^Deploy the website was started, but its outcome is not known: .*403/);
});

test("the aggregator finds the tool that deploys, and lists edits", async () => {
  const plugins = [n8n, { ...n8n, id: "other", tools: [], demo: undefined }];
  const server = await startTestServer({ plugins, demo: true });
  onTestFinished(() => server.close());
  expect(await server.ask("lab_find", { search: "Deploy the website" })).toContain("- n8n_run(");
  expect(steady(await server.ask("lab_changes", { since: "1d" }))).toMatchInlineSnapshot(`
    "(demo data) 1 change since T ago, newest first.
    T ago Deploy the website (n8n): workflow edited, published
    How far back each source reaches: n8n: each workflow's latest edit; this server: its audit trail."
  `);
});

function crowd(state: ReturnType<typeof demoState>, failing: (index: number) => boolean) {
  for (let index = 0; index < 400; index++) {
    const workflow = workflowOf(`w${index}`, `Nightly ${index}`, [nodeOf("Build", "ssh")]);
    if (failing(index)) state.faults[workflow.id] = { ...Object.values(state.faults)[0]!, node: "Build" };
    state.workflows.push(workflow);
    execute(state, workflow, { mode: "trigger" });
  }
  for (let index = 0; index < 300; index++) execute(state, state.workflows[0]!, { mode: "webhook" });
}

test("among hundreds of workflows, only those that have failed are looked up", async () => {
  const lookups: string[] = [];
  const { state, ask } = await start({}, (request, pass) => {
    lookups.push(...new URL(request.url).searchParams.getAll("workflowId"));
    return pass();
  });
  crowd(state, (index) => index >= 398);
  delete state.faults.w398;
  execute(state, state.workflows.at(-2)!, { mode: "trigger" });
  const overview = await ask("n8n_overview");
  expect(overview).toMatch(/^2 problems.*\n- Mirror repositories .*\n- Nightly 399 .*$/);
  expect(lookups.sort()).toEqual([state.workflows[1]!.id, "w399"]);
  expect(await ask("n8n_workflows", { search: "Nightly 39" })).toContain("Nightly 39 | success T ago");
});

test("the list of workflows says how many it could not check", async () => {
  const { state, ask } = await start();
  crowd(state, (index) => index < 100);
  expect(await ask("n8n_workflows")).toMatch(/^Workflows: 403, 96 with problems.\nNot checked: the latest run of 5 /);
});

test("failures too many to list clear no workflow", async () => {
  const { state, ask, mirror } = await start();
  crowd(state, () => false);
  for (let index = 0; index < 1001; index++) execute(state, mirror, { mode: "trigger" });
  expect(await ask("n8n_overview")).toContain("Not checked: n8n: the latest run of 305 workflows");
});
