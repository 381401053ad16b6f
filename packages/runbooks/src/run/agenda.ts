import { type Arguments, duration, LabError, type LabView, parseDuration, quote, type Step } from "@homelab/mcp-core";
import { fill, fillText } from "../format/placeholders.js";
import type { Runbook, RunbookStep } from "../format/schema.js";
import { isSystemOff } from "../library.js";
import type { Run } from "./journal.js";

/** A step with its values filled in, and the form in which core previews and guards it. */
export interface Item {
  step: RunbookStep;
  isCleanup: boolean;
  shown: Step;
  /** How long it waits, or how long its check may take to pass. */
  milliseconds: number;
  contains: string[];
  lacks: string[];
}

export interface Agenda {
  items: Item[];
  /** What is left out, and why. */
  warnings: string[];
}

const LONGEST_PAUSE = 6 * 3_600_000;

/** What one approval is to cover: of the steps that are `wanted`, those that can and need to run. */
export function agendaOf(runbook: Runbook, wanted: RunbookStep[], run: Run, lab?: LabView): Agenda {
  const all = [...runbook.steps, ...runbook.cleanup];
  const agenda: Agenda = { items: [], warnings: [] };
  for (const step of wanted) {
    if (step.ifConfigured && isSystemOff(step, lab)) {
      agenda.warnings.push(`Step ${step.id} is left out: the system of ${step.call ?? step.check} is not on.`);
      continue;
    }
    const first = agenda.items.findIndex((item) => item.step.id === (step.undoes ?? step.after));
    const undone = step.undoes ? run.steps[step.undoes] : undefined;
    const takesUndo = Boolean(step.undoes) && !step.with;
    const earlierUndo =
      undone?.effect === "standing" && undone.undo?.tool === step.call ? undone.undo?.args : undefined;
    if (step.undoes && first < 0) {
      if (undone?.effect !== "standing") continue;
      if (takesUndo && !earlierUndo) {
        agenda.warnings.push(
          `Step ${step.id} is left out: ${step.undoes} did not say how to undo it. See to that yourself.`,
        );
        continue;
      }
    }
    const item = itemOf(step, runbook.cleanup.includes(step), run.values);
    item.shown.label = `${all.indexOf(step) + 1}. ${step.id}`;
    if (takesUndo) item.shown.args = earlierUndo;
    if (first >= 0) item.shown.after = { step: first, risk: step.risk ?? "disruptive", takesUndo };
    agenda.items.push(item);
  }
  return agenda;
}

function itemOf(step: RunbookStep, isCleanup: boolean, values: Arguments): Item {
  const milliseconds = lengthOf(step, values);
  const [contains = [], lacks = []] = [step.contains, step.lacks].map((texts) =>
    texts?.map((text) => fillText(text, values)),
  );
  const notes = [
    step.wait && `wait ${duration(milliseconds)}`,
    step.check &&
      `must ${expectationOf({ contains, lacks })}${milliseconds ? ` within ${duration(milliseconds)}` : ""}`,
    isCleanup && `${step.when === "failure" ? "only" : "also"} after a failure`,
  ];
  const shown: Step = {
    label: step.id,
    tool: step.call ?? step.check,
    isRead: Boolean(step.check),
    args: fill(step.with ?? {}, values) as Arguments,
    note: notes.filter(Boolean).join(", "),
  };
  return { step, isCleanup, shown, milliseconds, contains, lacks };
}

export function expectationOf({ contains, lacks }: Pick<Item, "contains" | "lacks">): string {
  const parts = [...contains.map((text) => `say ${quote(text)}`), ...lacks.map((text) => `not say ${quote(text)}`)];
  return parts.join(" and ") || "answer";
}

function lengthOf({ id, wait, within }: RunbookStep, values: Arguments): number {
  const text = fillText(wait ?? within ?? "0s", values);
  const length = parseDuration(text);
  if (length !== undefined && length <= LONGEST_PAUSE) return length;
  throw new LabError("input", `Step ${id}: ${quote(text)} is not a duration of at most ${duration(LONGEST_PAUSE)}`);
}

/** The steps that a stopped run still needs. */
export function remainingOf({ steps, cleanup }: Runbook, run: Run): RunbookStep[] {
  const isDone = ({ id }: RunbookStep): boolean => ["done", "skipped"].includes(run.steps[id]?.status ?? "");
  if (steps.every(isDone)) return cleanup.filter((step) => !isDone(step) && step.when !== "failure");
  const isNeeded = (step: RunbookStep): boolean => !isDone(step) || Boolean(run.steps[step.id]?.isCleanedUp);
  const main = steps.filter((step, index) => {
    // A wait or a check belongs to the change before it or, at the start, to the first.
    const change = steps.slice(0, index + 1).findLast(({ call }) => call) ?? steps.find(({ call }) => call);
    return isNeeded(step) || (change !== undefined && isNeeded(change));
  });
  return [...main, ...cleanup];
}
