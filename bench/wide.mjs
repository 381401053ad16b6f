// Every read tool: through each way of calling it, and as the cluster grows.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { plugins } from "../apps/homelab/dist/index.js";
import { createHomelab } from "../packages/core/dist/index.js";
import { median, printTable, repeated, shown, timed } from "./measure.mjs";
import { aggregator, anyTool, labEnv } from "./servers.mjs";
import { HELLO, withSession } from "./session.mjs";

const WORST_SHOWN = 12;
const PORT = 8931;
const TOKEN = "bench-token-for-the-lab-loopback-only";
/** Tried in order, until a tool answers. */
const ARGUMENTS = [
  {},
  ...["grafana", "pihole", "pve1", "nas", "gitea", "sonarr", "k3s-1", "Storage"].map((name) => ({ name })),
  ...["up", "pods", '{namespace=~".+"}'].map((query) => ({ query })),
  ...["deployments", "images"].map((kind) => ({ kind })),
  { dashboard: "Storage", panel: "1" },
];

/** Each read tool with arguments that it answers, and the tools for which none were found. */
async function answerableCalls(homelab) {
  const calls = [];
  const skipped = [];
  for (const { name, effect, plugin, schema } of homelab.catalogue.values()) {
    const isOn = !plugin || homelab.lab.instances.some((instance) => instance.plugin === plugin);
    if (effect !== "read" || !isOn || /_(?:more|call)$/.test(name)) continue;
    let answered;
    for (const args of ARGUMENTS.filter((each) => schema.strict().safeParse(each).success)) {
      if (!answered && !(await homelab.call(name, args)).isError) answered = args;
    }
    if (answered) calls.push({ name, args: answered });
    else skipped.push(name);
  }
  return { calls, skipped };
}

async function withHomelab(options, work) {
  const homelab = await createHomelab({ plugins, env: labEnv, ...options });
  return work(homelab).finally(() => homelab.close());
}

async function withHttp({ command: [node, bin], env }, work) {
  const child = spawn(node, [bin, "--demo", "--http", String(PORT)], { env: { ...env, HOMELAB_TOKEN: TOKEN } });
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  const post = async (message) => {
    const sent = request(`http://127.0.0.1:${PORT}/mcp`, { method: "POST", headers });
    const [response] = await once(sent.end(JSON.stringify({ jsonrpc: "2.0", ...message })), "response");
    const body = await text(response);
    if (response.statusCode >= 300) throw new Error(`HTTP ${response.statusCode}: ${body}`);
    if (response.headers["mcp-session-id"]) headers["mcp-session-id"] = response.headers["mcp-session-id"];
  };
  try {
    await once(child.stderr, "data");
    await post({ id: 0, method: "initialize", params: HELLO });
    await post({ method: "notifications/initialized" });
    let id = 0;
    await work((name, args) => post({ id: ++id, method: "tools/call", params: { name, arguments: args } }));
  } finally {
    child.kill();
  }
}

/** On the demo lab, whose stand-ins run in the server's process and are part of each time. */
export async function everyFace() {
  const [node, bin] = aggregator.command;
  const demo = { name: "demo", command: [node, bin, "--demo"], env: { ...labEnv, HOMELAB_TOOLS: "all" } };
  const { calls, skipped } = await withHomelab({ demo: true }, answerableCalls);
  const rows = calls.map(({ name }) => ({ Tool: name }));
  const timeAll = async (face, call) => {
    for (const [index, { name, args }] of calls.entries())
      rows[index][face] = (await repeated(() => call(name, args), 5)).ms;
  };
  await withHomelab({ demo: true }, (homelab) => timeAll("library", (name, args) => homelab.call(name, args)));
  await withSession(demo, ({ call }) => timeAll("stdio", call));
  await withHttp(demo, (call) => timeAll("HTTP", call));
  for (const [index, { name, args }] of calls.entries()) {
    const words = [bin, "call", name, ...Object.entries(args).map((pair) => pair.join("=")), "--demo"];
    rows[index].CLI = (await timed(() => promisify(execFile)(node, words, { env: demo.env }))).ms;
  }
  const faces = ["library", "stdio", "HTTP", "CLI"].map((face) => [face, median(rows.map((row) => row[face]))]);
  printTable(`${calls.length} read tools on the demo lab, the slowest first (ms; the CLI starts anew each time)`, [
    ...rows.sort((a, b) => b.stdio - a.stdio).slice(0, WORST_SHOWN),
    { Tool: "Median of all", ...Object.fromEntries(faces) },
  ]);
  process.stdout.write(`\nNot timed, for want of arguments: ${skipped.join(", ") || "none"}.\n`);
}

const growth = new Map();
let labCalls;

/** Repeated calls over stdio, on the real lab at its present size. */
export async function everyLabTool(pods) {
  labCalls ??= (await withHomelab({}, answerableCalls)).calls.filter(({ name }) => /^(?:lab|k8s)_/.test(name));
  await withSession(aggregator, async (session) => {
    const record = (name, figure) => growth.set(name, { ...growth.get(name), [`${shown(pods)} pods`]: figure });
    await session.call("k8s_list_pods");
    for (const { name, args } of labCalls) record(name, (await repeated(() => anyTool(session)(name, args), 5)).ms);
    record("Peak MiB after all of these", session.peakMemory());
  });
}

export function printGrowth() {
  const rows = [...growth].map(([name, figures]) => ({ Tool: name, ...figures }));
  if (rows.length > 0) printTable("As the cluster grows (ms, repeated calls over stdio)", rows);
}
