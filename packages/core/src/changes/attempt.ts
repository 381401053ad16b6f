import type { Answer } from "../answer/answer.js";
import { clip } from "../answer/format.js";
import type { FullAnswer } from "../answer/pages.js";
import type { AuditNotes } from "../audit/trail.js";
import { explain, isLabError, LabError, messageOf } from "../errors.js";
import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import type { ApprovedSteps } from "../plugin/steps.js";
import type { ChangeTool } from "../plugin/tool.js";
import { withDeadline } from "../scope.js";

/** A planned change that may be made. */
export interface Attempt {
  tool: ChangeTool<unknown>;
  instance: Instance;
  subject: unknown;
  summary: string;
  check: string;
  steps?: ApprovedSteps;
}

export interface Attempted {
  outcome: "applied" | "failed" | "unknown";
  answer: FullAnswer;
  undo?: string | false;
}

/** What the audit trail says of a change, before it and after it. */
export type ChangeRecord = Omit<AuditNotes, "outcome"> & { caller: string };

const APPLY_SECONDS = 600;

/** Throws unless the intent is on disk. */
export function recordIntent(lab: Lab, record: ChangeRecord): void {
  try {
    lab.audit.commit({ ...record, outcome: "started" });
  } catch (error) {
    throw new LabError("refused", `Nothing has changed: the audit trail cannot be written (${messageOf(error)})`);
  }
}

/** Makes a change whose intent has been recorded, and records how it ended. It never throws. */
export async function attempt(lab: Lab, change: Attempt, record: ChangeRecord): Promise<Attempted> {
  const startedAt = Date.now();
  const ended = await apply(change);
  const detail = clip(ended.answer.summary, 300);
  lab.audit.note({ ...record, outcome: ended.outcome, detail, durationMs: Date.now() - startedAt });
  return ended;
}

async function apply(change: Attempt): Promise<Attempted> {
  const { tool, instance, subject, summary, check, steps } = change;
  try {
    const limit = (tool.applyTimeout ?? APPLY_SECONDS) * 1000;
    const { undo, failed, ...answer } = await withDeadline(instance.label, limit, async () =>
      tool.apply(subject, { ...(await instance.context()), steps }),
    );
    return { outcome: failed ? "failed" : "applied", answer: { ...answer, closing: closingFor(undo, failed) }, undo };
  } catch (error) {
    const wasAnswered =
      isLabError(error) && error.kind !== "unreachable" && (error.kind !== "upstream" || error.status !== undefined);
    if (!wasAnswered) return { outcome: "unknown", answer: unknownOutcome(change, messageOf(error)) };
    return { outcome: "failed", answer: { summary: `Failed: ${summary}. ${explain(error)}`, next: [check] } };
  }
}

function closingFor(undo: string | false, failed?: boolean): string[] {
  if (undo) return [`Undo: ${undo}`];
  return failed ? [] : ["This cannot be undone."];
}

export function unknownOutcome({ summary, check }: Pick<Attempt, "summary" | "check">, why: string): Answer {
  return {
    summary: `Outcome unknown: ${summary}. ${why}. It will not be repeated; check with ${check} before planning it again.`,
  };
}
