import {
  type ApplyContext,
  callOf,
  count,
  LabError,
  type Outcome,
  type Plan,
  type Row,
  type Step,
} from "@homelab/mcp-core";
import type { Library } from "../library.js";
import type { Agenda, Item } from "./agenda.js";
import { type Executed, Execution, isTrouble } from "./execute.js";
import type { Run, StepRecord } from "./journal.js";

export interface Subject {
  /** Its id is empty until a plan has worked on it. */
  run: Run;
  items: Item[];
  isAbandoned?: boolean;
}

/** Seconds. Each step has its own limit too. */
export const LONGEST_RUN = 24 * 3600;

const NO_STEP: Step = { label: "No step is left", note: "this only marks the run as ended" };

/** Core raises the risk to that of the riskiest step, and adds each step's own facts to the fingerprint. */
export function planOf(verb: string, run: Run, { items, warnings }: Agenda): Plan<Subject> {
  return {
    summary: `${verb} ${run.title}: ${count(items.length, "step")}`,
    risk: "routine",
    targets: [{ name: run.runbook }],
    warnings,
    steps: items.length > 0 ? items.map(({ shown }) => shown) : [NO_STEP],
    fingerprint: [run.id, run.digest, run.values, run.steps],
    subject: { run, items },
    check: "runbooks_runs",
  };
}

export async function applyRun(subject: Subject, { client, steps }: ApplyContext<Library>): Promise<Outcome> {
  if (!steps) throw new LabError("refused", "No step was approved");
  const { journal } = client;
  const run: Run = { ...subject.run, id: steps.plan, ending: undefined };
  journal.sweep();
  if (subject.run.id) journal.takeOver(subject.run.id, run.id);
  journal.save(run);
  const executed = await new Execution(run, steps, journal).of(subject.items);
  const trouble = executed.find(({ record }) => isTrouble(record));
  const goodEnding = subject.isAbandoned ? "abandoned" : "finished";
  journal.save({ ...run, ending: trouble ? "failed" : goodEnding });

  const notRun = subject.items.filter((item) => !item.isCleanup && !executed.some((done) => done.item === item));
  const lines = executed.map(({ item, record }) => lineOf(item.shown.label, record));
  const rest = { facts: { "Not run": notRun.map(({ step }) => step.id).join(", ") } };
  const finished = subject.isAbandoned ? "Cleaned up after" : "Finished";
  return {
    summary: trouble
      ? `Run ${run.id} of ${run.title} failed at step ${trouble.item.shown.label}.`
      : `${finished} ${run.title}.`,
    sections: [{ lines }, rest],
    failed: trouble !== undefined,
    undo: undoOf(executed),
    next: trouble && [callOf("runbooks_resume", { name: run.id })],
  };
}

export function lineOf(label: string, { status, summary }: StepRecord): string {
  return `${label}${status === "done" ? "" : ` (${status})`}: ${summary}`;
}

/** Last first, for the changes that still stand. */
function undoOf(executed: Executed[]): string | false {
  const standing = executed.filter(({ item, record }) => record.effect === "standing" && !item.step.undoes).reverse();
  const calls = standing.flatMap(({ record: { undo } }) => (undo ? callOf(undo.tool, undo.args as Row) : []));
  const lasting = standing.filter(({ record }) => !record.undo).map(({ item }) => item.step.id);
  if (standing.length === 0) return "none of these steps left a change standing.";
  return (
    calls.length > 0 && `${calls.join("; ")}${lasting.length > 0 ? ` (no call undoes ${lasting.join(", ")})` : ""}`
  );
}
