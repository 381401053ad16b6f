import { ago, callOf, findAll, type LabView, list } from "@homelab/mcp-core";
import * as z from "zod";
import { readTool } from "../library.js";
import { isTrouble } from "../run/execute.js";
import type { Run } from "../run/journal.js";
import { lineOf } from "../run/plan.js";

export const runName = z.string().describe("A run's id, or a runbook for its latest run");

export const runs = readTool({
  name: "runbooks_runs",
  description: "Your runbook runs of the last 30 days, or how far one has come, step by step.",
  keywords: "progress history interrupted",
  input: { name: runName.optional() },
  async run({ name }, { client, lab }) {
    const all = client.journal.runsOf(lab?.caller);
    const needsResuming = (run: Run): boolean => ["failed", "interrupted"].includes(stateOf(run, lab));
    if (!name) {
      const toRow = (run: Run): Record<string, string | undefined> => ({
        run: run.id,
        runbook: run.title,
        state: stateOf(run, lab),
        at: Object.entries(run.steps).find(([, record]) => record && isTrouble(record))?.[0],
        when: ago(run.updatedAt),
      });
      return list("runs of yours in the last 30 days", all, toRow, { isProblem: needsResuming });
    }
    const run = findRun(name, all);
    return {
      summary: `Run ${run.id} of ${run.title}: ${stateOf(run, lab)}; its last step was ${ago(run.updatedAt)}.`,
      sections: [{ lines: Object.entries(run.steps).flatMap(([id, record]) => (record ? lineOf(id, record) : [])) }],
      next: needsResuming(run) ? [callOf("runbooks_resume", { name: run.id })] : undefined,
    };
  },
});

/** `runs` are newest first. */
export function findRun(name: string, runs: Run[]): Run {
  return findAll(name, runs, { what: "run", names: ({ id, runbook }) => [id, runbook] })[0] as Run;
}

function stateOf({ id, ending }: Run, lab?: LabView): string {
  return ending ?? (lab?.isRunning(id) ? "running" : "interrupted");
}
