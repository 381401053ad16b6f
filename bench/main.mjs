// Runs inside the lab, which only grows: so the parts run in order of the cluster's size.
import { cpus, loadavg, totalmem } from "node:os";
import { crowd, onePod, podLists } from "./cluster.mjs";
import { printTable, shown } from "./measure.mjs";
import { sizes } from "./sizes.mjs";
import { startUp } from "./start.mjs";
import { tenfold } from "./tenfold/index.mjs";
import { storedState } from "./stored.mjs";
import { memoryTogether, smallCalls } from "./upstreams.mjs";
import { everyFace, everyLabTool, printGrowth } from "./wide.mjs";

const PARTS = {
  start: startUp,
  async small() {
    const pods = crowd(150);
    const rows = [await podLists(pods, { repeated: 10 }), await onePod(), await smallCalls()];
    return [...rows.flat(), ...(await memoryTogether(pods))];
  },
  sizes,
  faces: everyFace,
  tenfold,
  stored: storedState,
  growth: () => everyLabTool(crowd(150)),
  async large() {
    const pods = crowd(1500);
    await everyLabTool(pods);
    return podLists(pods, { repeated: 25, cold: 1, overview: true });
  },
  async huge() {
    const pods = crowd(15_000);
    await everyLabTool(pods);
    return podLists(pods, { repeated: 100, cold: 2, memory: 3 });
  },
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`No part is named ${unknown}. The parts: ${Object.keys(PARTS).join(", ")}.`);

const targets = [];
const loads = [];
for (const [name, run] of Object.entries(PARTS).filter(([part]) => asked.includes(part))) {
  try {
    targets.push(...((await run()) ?? []));
  } catch (error) {
    process.stdout.write(`\nThe part ${name} failed: ${error.message}\n`);
    process.exitCode = 1;
  }
  loads.push(`${name} ${shown(loadavg()[0])}`);
}
printGrowth();
if (targets.length > 0) printTable("Targets", targets);
const machine = `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
process.stdout.write(`\n${machine}. Load average after each part: ${loads.join(", ")}.\n`);
