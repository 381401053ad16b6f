import { ago, callOf, LabError, type NothingToDo, type Plan } from "@homelab/mcp-core";
import * as z from "zod";
import type { Runbook, RunbookStep } from "../format/schema.js";
import { changeTool, runbookIn } from "../library.js";
import { agendaOf, remainingOf } from "../run/agenda.js";
import type { Run } from "../run/journal.js";
import { applyRun, LONGEST_RUN, planOf, type Subject } from "../run/plan.js";
import { findRun, runName } from "./runs.js";

export const resume = changeTool({
  name: "runbooks_resume",
  description: "Go on with a runbook's run that failed or was interrupted, or only clean up after it.",
  keywords: "continue retry finish stopped abandon abort",
  input: {
    name: runName,
    unknown: z.enum(["repeat", "skip"]).optional().describe("What to do with a step whose outcome is unknown"),
    cleanup: z.boolean().optional().describe("Give the run up, and run only its clean-up steps"),
  },
  applyTimeout: LONGEST_RUN,
  async plan({ name, unknown, cleanup }, { client, lab }): Promise<Plan<Subject> | NothingToDo> {
    const run = findRun(name, client.journal.runsOf(lab?.caller));
    if (run.ending === "finished" || run.ending === "abandoned")
      return { nothingToDo: `run ${run.id} was ${run.ending} ${ago(run.updatedAt)}.` };
    if (!run.ending && lab?.isRunning(run.id)) throw refusal(`run ${run.id} is still running`);
    const file = await client.find(run.runbook);
    if (file.digest !== run.digest) {
      const fix = `Start it anew; ${callOf("runbooks_runs", { name: run.id })} shows what this run did.`;
      throw refusal(`${file.origin} has been edited since that run`, fix);
    }

    const runbook = runbookIn(file);
    const inDoubt = (cleanup ? runbook.cleanup : [...runbook.steps, ...runbook.cleanup]).filter(
      ({ id }) => run.steps[id]?.status === "unknown",
    );
    const warnings = inDoubt.map((step) => settle(step, runbook, run, unknown));
    const agenda = agendaOf(runbook, cleanup ? cleanupOf(runbook, run) : remainingOf(runbook, run), run, lab);
    agenda.warnings.unshift(...warnings);
    const plan = planOf(cleanup ? "Clean up after" : "Resume", run, agenda);
    return { ...plan, subject: { ...plan.subject, isAbandoned: cleanup } };
  },
  apply: applyRun,
});

/** Takes the caller's word on a step that may or may not have happened, and gives the warning that the approver sees. */
function settle(step: RunbookStep, runbook: Runbook, run: Run, choice?: "repeat" | "skip"): string {
  const record = run.steps[step.id];
  if (!choice || !record) {
    const fix = `Look${record?.check ? ` with ${record.check}` : " at its target"}, then add unknown=repeat or unknown=skip.`;
    throw refusal(`the outcome of step ${step.id} (${step.call}) is unknown`, fix);
  }
  if (choice === "repeat") return `Step ${step.id} may have happened already, and is repeated.`;
  Object.assign(record, { status: "skipped", summary: "Its outcome was unknown.", isCleanedUp: false });
  const first = step.undoes && run.steps[step.undoes];
  if (first) Object.assign(first, { effect: "undone", isCleanedUp: runbook.cleanup.includes(step) });
  return `Step ${step.id} may not have happened, and is taken as done.`;
}

/** A step that undoes another is needed while that one stands. Any other is needed until it has been done. */
function cleanupOf({ cleanup }: Runbook, run: Run): RunbookStep[] {
  return cleanup.filter(({ id, undoes }) => undoes || !["done", "skipped"].includes(run.steps[id]?.status ?? ""));
}

function refusal(why: string, fix?: string): LabError {
  return new LabError("refused", `Nothing has changed: ${why}`, { fix });
}
