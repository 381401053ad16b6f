// Every tool: through each way of calling it, and as the cluster grows.
import { argumentsFor, COMES_AFTER, HAS_NOTHING_TO_DO } from "../apps/homelab/test/demo-calls.js";
import { kubectl } from "./cluster.mjs";
import { FACES, serverOn } from "./faces.mjs";
import { median, printTable, shown, timed } from "./measure.mjs";
import { planIn } from "./session.mjs";

const WORST_SHOWN = 12;
const [WARM_UPS, ROUNDS] = [2, 5];
const ON_EVERY_FACE = ["k8s_list_pods", "lab_overview", "lab_diagnose"];
/** In place of the demo's arguments. */
const ON_THE_LAB = {
  k8s_cordon: { name: "worker-0" },
  k8s_uncordon: { name: "worker-1" },
  k8s_drain: { name: "worker-0", force: true, deleteEmptyDirData: true },
  k8s_delete: { name: "apps-0", kind: "namespace" },
  k8s_rollback: { name: "default/spare" },
};
/** It can be made again and again, and planned in one demo process and confirmed in the next. */
const CONFIRMED = "grafana_add_annotation";

/** These take their arguments from another call, which is not timed. */
const PREPARED = {
  lab_confirm: async (call) => planIn(await call(CONFIRMED, argumentsFor(CONFIRMED))),
  lab_more: async (call) => ({ page: /page=(\S+)/.exec(await call("k8s_top", {}))[1] }),
};

/** A median in milliseconds. An error, a missing plan or a system that did not answer gives no time. */
export async function timeTool({ call, startsAnew }, { name, isPlan, args }) {
  const times = [];
  try {
    for (let round = 0; round < (startsAnew ? 1 : WARM_UPS + ROUNDS); round++) {
      const given = args ?? (await PREPARED[name]?.(call)) ?? argumentsFor(name);
      const { ms, value: answer } = await timed(() => call(name, given));
      if (isPlan && !HAS_NOTHING_TO_DO.includes(name)) planIn(answer);
      if (/^Not checked: \S/m.test(answer)) throw new Error(answer.slice(answer.indexOf("Not checked: ")));
      times.push(ms);
    }
    return median(times.slice(-ROUNDS));
  } catch (error) {
    process.stdout.write(`\n${name} failed: ${error.message.slice(0, 400)}\n`);
    process.exitCode = 1;
    return "**failed**";
  }
}

function toolsIn(listed) {
  return listed.map(({ name, description }) => ({ name, isPlan: description.includes("Only plans") }));
}

/** On the demo lab, whose stand-ins run in the server's process and are part of each time. */
export async function everyFace() {
  const tools = toolsIn(await FACES.library(serverOn({ demo: true }), ({ homelab }) => homelab.listTools()));
  // Last, so that what is changed for their sake alters no other tool's time.
  tools.sort((a, b) => (a.name in COMES_AFTER) - (b.name in COMES_AFTER));
  const notByCommand = ["lab_more", ...Object.keys(COMES_AFTER)];
  const rows = tools.map(({ name }) => ({ Tool: name, library: "", stdio: "", HTTP: "", CLI: "" }));
  for (const [face, open] of Object.entries(FACES)) {
    await open(serverOn({ demo: true }), async (session) => {
      for (const [index, tool] of tools.entries()) {
        if (session.startsAnew && notByCommand.includes(tool.name)) continue;
        if (tool.name in COMES_AFTER) await attempt(session, ...COMES_AFTER[tool.name]);
        rows[index][face] = await timeTool(session, tool);
      }
    });
  }
  const medians = (title, some) => ({
    Tool: `Median of ${some.length} ${title}`,
    ...Object.fromEntries(
      Object.keys(FACES).map((face) => [face, median(some.map((row) => row[face]).filter(Number))]),
    ),
  });
  const slowest = rows.toSorted((a, b) => b.stdio - a.stdio).slice(0, WORST_SHOWN);
  const [plans, reads] = [true, false].map((wanted) =>
    rows.filter(({ Tool }, index) => tools[index].isPlan === wanted && Tool !== "lab_confirm"),
  );
  printTable(`${tools.length} tools on the demo lab, the slowest first (ms; the CLI starts anew each time)`, [
    ...new Set([...slowest, rows.find(({ Tool }) => Tool === "lab_confirm")]),
    medians("reads", reads),
    medians("plans", plans),
  ]);
  process.stdout.write(
    `\nlab_confirm applies ${CONFIRMED}. With nothing to plan in the demo: ${HAS_NOTHING_TO_DO.join(", ")}. ` +
      `Not timed through the CLI, as they need an earlier call to the same process: ${notByCommand.join(", ")}.\n`,
  );
}

/** The change may be one that is meant to fail. */
async function attempt({ call }, name, args) {
  await call("lab_confirm", planIn(await call(name, args))).catch(() => {});
}

const growth = new Map();

/** On the real lab at its present size. Nothing is confirmed there. */
export async function everyLabTool(pods) {
  const record = (name, figure) => growth.set(name, { ...growth.get(name), [`${shown(pods)} pods`]: figure });
  const isTimed = ({ name }) => /^(?:lab|k8s)_/.test(name) && !(name in PREPARED);
  const { stdio, ...otherFaces } = FACES;
  await stdio(serverOn({ demo: false }), async (session) => {
    await session.call("k8s_list_pods");
    const tools = toolsIn(session.tools).filter(isTimed);
    const timeAll = async (some) => {
      for (const tool of some) record(tool.name, await timeTool(session, { ...tool, args: ON_THE_LAB[tool.name] }));
    };
    await timeAll(tools.filter(({ isPlan }) => !isPlan));
    await withSpares(() => timeAll(tools.filter(({ isPlan }) => isPlan)));
    record("Peak MiB after all of these", session.peakMemory());
  });
  for (const [face, open] of Object.entries(otherFaces)) {
    await open(serverOn({ demo: false }), async (session) => {
      for (const name of ON_EVERY_FACE) record(`${name}, ${face}`, await timeTool(session, { name }));
    });
  }
}

/** Something to uncordon and something to roll back, which the other parts must not find. */
async function withSpares(work) {
  kubectl("cordon", "worker-1");
  kubectl("create", "deployment", "spare", "--image=example/spare:1", "--replicas=0");
  kubectl("set", "image", "deployment/spare", "*=example/spare:2");
  kubectl("rollout", "status", "deployment/spare");
  await work();
  kubectl("delete", "deployment", "spare");
  kubectl("uncordon", "worker-1");
}

export function printGrowth() {
  const rows = [...growth].map(([name, figures]) => ({ Tool: name, ...figures }));
  const title = "As the cluster grows (ms; repeated calls, over stdio unless named; the CLI starts anew each time)";
  if (rows.length > 0) printTable(title, rows);
}
