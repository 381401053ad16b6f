// What a server keeps: with nothing stored, at a heavy user's size, and at ten times that.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FACES, serverOn } from "./faces.mjs";
import { printTable, shown } from "./measure.mjs";
import { timeTool } from "./wide.mjs";

const HEAVY_USER = { recordsAYear: 60_000, plansADay: 300, tokens: 50 };
const [DAY, YEAR] = [86_400_000, 365 * 86_400_000];
const RECORDS_A_FILE = 30_000;

const CASES = {
  "lab_audit, the newest": { name: "lab_audit" },
  "lab_audit, a search that finds nothing": { name: "lab_audit", args: { search: "no-such-thing" } },
  "lab_audit, 2,000 changes": { name: "lab_audit", args: { changes: true, limit: 2000 } },
  "lab_changes, 30 days": { name: "lab_changes", args: { since: "30d" } },
  "A plan": { name: "notify_send", isPlan: true },
  "A confirmation": { name: "lab_confirm" },
};

function writeTrail(folder, total) {
  for (let first = 0; first < total; first += RECORDS_A_FILE) {
    const lines = Array.from({ length: Math.min(RECORDS_A_FILE, total - first) }, (_, offset) => {
      const index = first + offset;
      const time = new Date(Date.now() - YEAR * (1 - index / total)).toISOString();
      const read = { tool: "k8s_logs", args: { name: `app-${index}`, since: "1h" }, outcome: "ok", durationMs: 12 };
      const change = { tool: "k8s_restart", plan: index.toString(16), summary: `Restart ${index}`, outcome: "applied" };
      return `${JSON.stringify({ v: 1, time, caller: "token phone", ...(index % 200 ? read : change) })}\n`;
    });
    const name = first + RECORDS_A_FILE < total ? `audit-${String(first).padStart(9, "0")}` : "audit";
    writeFileSync(join(folder, `${name}.jsonl`), lines.join(""));
  }
}

function writePlans(folder, total) {
  for (let index = 0; index < total; index++) {
    const id = index.toString(16).padStart(10, "0");
    const plan = { v: 1, id, createdAt: Date.now() - DAY / 2, risk: "disruptive", preview: ["A line. ".repeat(50)] };
    for (const [part, content] of Object.entries({ plan, decision: {}, claim: {}, result: {} }))
      writeFileSync(join(folder, `${id}.${part}`), JSON.stringify(content));
  }
}

function writeTokens(folder, total) {
  for (let index = 0; index <= total; index++) {
    const name = `client-${index}`;
    const sha256 = createHash("sha256").update(`hlmcp_${name}`).digest("hex");
    writeFileSync(join(folder, `${name}.json`), JSON.stringify({ v: 1, name, sha256, createdAt: "", writes: [] }));
  }
}

function serverWithState(times) {
  const server = serverOn({ demo: true });
  const folder = (name) => {
    const path = join(server.env.HOMELAB_STATE_DIR, "demo", name);
    mkdirSync(path, { recursive: true });
    return path;
  };
  writeTrail(folder(""), HEAVY_USER.recordsAYear * times);
  writePlans(folder("plans"), HEAVY_USER.plansADay * times);
  writeTokens(folder("tokens"), HEAVY_USER.tokens * times);
  return server;
}

export async function storedState() {
  const rows = new Map();
  for (const [column, times] of Object.entries({ Empty: 0, "Heavy use": 1, "Ten times that": 10 })) {
    const record = (name, figure) => rows.set(name, { Case: name, ...rows.get(name), [column]: figure });
    const server = serverWithState(times);
    await FACES.stdio(server, async (session) => {
      for (const [title, tool] of Object.entries(CASES)) record(title, await timeTool(session, tool));
      record("Peak MiB after these", session.peakMemory());
    });
    await FACES.HTTP({ ...server, bearer: "hlmcp_client-0" }, async (session) =>
      record("A call with a named token", await timeTool(session, { name: "k8s_list_pods" })),
    );
  }
  const { recordsAYear, plansADay, tokens } = HEAVY_USER;
  const heavy = `${shown(recordsAYear)} audit records, ${plansADay} finished plans and ${tokens} tokens`;
  printTable(`Stored state (ms; heavy use is ${heavy})`, [...rows.values()]);
  await longRun();
}

/** On the real lab. Each answer of the last case leaves a further page, which the server holds. */
async function longRun() {
  const small = ["k8s_list_pods", { namespace: "monitoring" }];
  const query = ["prometheus_query", { query: "up" }];
  const paged = ["prometheus_query", { query: '{__name__=~".+"}' }];
  const stages = [
    ["2,000 small calls", 1000, [small, query]],
    ["20,000 small calls", 9000, [small, query]],
    ["Then 200 queries over every series", 200, [paged]],
  ];
  const rows = await FACES.stdio(serverOn({ demo: false }), async ({ call, memory }) => {
    const measured = [];
    for (const [title, rounds, calls] of stages) {
      for (let round = 0; round < rounds; round++) for (const [name, args] of calls) await call(name, args);
      measured.push({ After: title, MiB: memory() });
    }
    return measured;
  });
  printTable("Memory of a server that keeps running", rows);
}
