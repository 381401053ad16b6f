// Every system but Kubernetes, at a usual size and at ten times that; then all of them in one lab.
// It needs no lab: `node bench/tenfold/index.mjs [SYSTEM...|all]` runs it alone, and prints every call.
import { setMaxListeners } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "rolldown";
import { plugins } from "../../apps/homelab/dist/index.js";
import { printTable, shown, timed } from "../measure.mjs";
import { planIn, withSession } from "../session.mjs";

const BIN = join(import.meta.dirname, "../../apps/homelab/dist/bin/homelab-mcp.js");
const SCALES = [1, 10];
const CHANGES = plugins.flatMap(({ tools }) => tools.filter(({ plan }) => plan).map(({ name }) => name));
const FACETS = { lab_overview: {}, lab_changes: {} };
const ACROSS = { ...FACETS, lab_diagnose: { name: "app-7" }, lab_lookup: { name: "vm-7" }, lab_backups: {} };

/** The packages do not export their stand-ins, so these are bundled from source. */
async function loadUpstreams(dir) {
  await build({
    input: join(import.meta.dirname, "upstreams.mjs"),
    platform: "node",
    logLevel: "silent",
    resolve: { conditionNames: ["@homelab/source", "node", "default"] },
    // Only charts load these.
    external: /\?inline$/,
    output: { dir, entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" },
  });
  return import(join(dir, "upstreams.mjs"));
}

function callsOf(id, { args = {}, calls, plans }) {
  const reads = plugins.find((plugin) => plugin.id === id).tools.filter((tool) => !tool.plan);
  const required = ({ input }) => Object.keys(input).filter((name) => !input[name].safeParse(undefined).success);
  const usual = reads.map((tool) => [tool.name, Object.fromEntries(required(tool).map((name) => [name, args[name]]))]);
  return { ...FACETS, ...Object.fromEntries(usual), ...calls, ...plans };
}

/** Milliseconds that a process's threads have run, which leaves out its waits for an upstream or a busy machine. */
function cpuOf(pid) {
  const ofThread = (thread) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8")) / 1e6;
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + ofThread(thread), 0);
}

/** Makes each call twice in a fresh server. The overview is first, and so finds every cache empty. */
function measure(systems, calls, { folder, traffic }) {
  const home = mkdtempSync(join(folder, "home-"));
  const off = plugins.map(({ id }) => id).filter((id) => !systems[id]);
  writeFileSync(join(home, "settings.yaml"), JSON.stringify({ systems, off }));
  const env = {
    HOME: home,
    PATH: join(folder, "bin"),
    KUBECONFIG: join(home, "no-kubeconfig"),
    DOCKER_HOST: systems.docker?.host ?? `unix://${home}/no-socket`,
    HOMELAB_CONFIG: join(home, "settings.yaml"),
    HOMELAB_WRITES: ["all", ...CHANGES].join(),
  };
  const command = ["/bin/sh", "-c", 'echo $$ >"$HOME/pid"; exec "$@"', "sh", process.execPath, BIN];
  return withSession({ name: "homelab-mcp", command, env }, async (session) => {
    const [pid, memory] = [Number(readFileSync(join(home, "pid"), "utf8")), session.memory()];
    const results = {};
    for (const [name, args] of Object.entries(calls)) {
      const call = () =>
        name.startsWith("lab_") ? session.call(name, args) : session.call("lab_call", { name, args });
      Object.assign(traffic, { requests: 0, atOnce: 0 });
      const cpu = cpuOf(pid);
      try {
        const { ms, value: text } = await timed(call);
        if (CHANGES.includes(name)) planIn(text);
        results[name] = { ms, text, cpu: cpuOf(pid) - cpu, ...traffic };
        results[name].again = (await timed(call)).ms;
      } catch (error) {
        results[name] = { ms: Infinity, text: error.message, hasFailed: true };
      }
    }
    return { results, added: session.peakMemory() - memory };
  });
}

async function atScale({ SYSTEMS, equipment }, ids, scale, folder) {
  mkdirSync(folder);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const lab = { folder, traffic: { open: 0 } };
  const lent = equipment(folder, lab.traffic, closing.signal);
  const sizeOf = (id) => SYSTEMS[id].usual[0] * scale;
  const idsIn = (id) => (id === "all" ? Object.keys(SYSTEMS) : [id, SYSTEMS[id].beside].filter(Boolean));
  const runs = {};
  try {
    const starting = [...new Set(ids.flatMap(idsIn))].map(async (id) => [
      id,
      await SYSTEMS[id].start(sizeOf(id), lent),
    ]);
    const started = await Promise.all(starting);
    for (const id of ids) {
      const systems = Object.fromEntries(started.filter(([other]) => idsIn(id).includes(other)));
      runs[id] = await measure(systems, id === "all" ? ACROSS : callsOf(id, SYSTEMS[id]), lab);
      if (id === "all") continue;
      const { proof, shown: expected = String } = SYSTEMS[id];
      const size = expected(sizeOf(id));
      if (!new RegExp(`\\b${size}\\b`).test(runs[id].results[proof].text.split("\n")[0]))
        throw new Error(`${proof} does not show ${size}: ${runs[id].results[proof].text.slice(0, 300)}`);
    }
    return runs;
  } finally {
    closing.abort();
  }
}

function rowOf(tool, usual, large) {
  const [small, big] = [usual.results[tool], large.results[tool]];
  const failure = [small, big].find(({ hasFailed }) => hasFailed);
  if (failure) {
    process.exitCode = 1;
    return { Tool: tool, "First, ms": `**failed**: ${failure.text}` };
  }
  const both = (figure) => `${shown(small[figure])} / ${shown(big[figure])}`;
  return {
    Tool: tool,
    "First, ms": both("ms"),
    Growth: `${shown(big.ms / small.ms)}x`,
    "Our CPU, ms": both("cpu"),
    "Again, ms": both("again"),
    Requests: both("requests"),
    "At once": big.atOnce,
    "MiB added": `${shown(usual.added)} / ${shown(large.added)}`,
  };
}

/** `only` names systems, whose every call is then shown. With TENFOLD_ANSWERS set, so are the larger answers. */
export async function tenfold(only = []) {
  const folder = mkdtempSync(join(tmpdir(), "tenfold-"));
  try {
    const upstreams = await loadUpstreams(folder);
    const ids = only.length > 0 ? only : [...Object.keys(upstreams.SYSTEMS), "all"];
    const runs = [];
    for (const scale of SCALES) runs.push(await atScale(upstreams, ids, scale, join(folder, `x${scale}`)));
    const [usual, large] = runs;
    const gaps = [];
    const rows = ids.flatMap((id) => {
      const results = Object.entries(large[id].results).sort(([, a], [, b]) => b.ms - a.ms);
      for (const [tool, { text }] of results) {
        if (process.env.TENFOLD_ANSWERS) process.stdout.write(`\n#### ${id}: ${tool}\n${text}\n`);
        const [gap] = /Not checked:.*/.exec(text) ?? [];
        if (gap) gaps.push(`- ${id}, ${tool}: ${gap}`);
      }
      const [size, unit] = upstreams.SYSTEMS[id]?.usual ?? [];
      const named = { System: id, Sizes: size && `${SCALES.map((scale) => shown(size * scale)).join(" / ")} ${unit}` };
      const chosen = id === "all" || only.length > 0 ? results : results.slice(0, 1);
      return chosen.map(([tool]) => ({ ...named, ...rowOf(tool, usual[id], large[id]) }));
    });
    printTable("Usual size / ten times that: each system's slowest tool", rows);
    const planned = Object.values(upstreams.SYSTEMS).flatMap(({ plans = {} }) => Object.keys(plans));
    const unplanned = CHANGES.filter((name) => !planned.includes(name) && !name.startsWith("k8s_"));
    process.stdout.write(`\nChange tools without a case here: ${unplanned.join(", ")}.\n`);
    process.stdout.write(`\nLarger answers that are incomplete: ${gaps.length}.\n${gaps.join("\n")}\n`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

if (process.argv[1] === import.meta.filename) await tenfold(process.argv.slice(2));
