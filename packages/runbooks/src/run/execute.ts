import { setTimeout as sleep } from "node:timers/promises";
import { type ApprovedSteps, currentScope, duration, progress, quote } from "@homelab/mcp-core";
import { expectationOf, type Item } from "./agenda.js";
import type { Journal, Run, StepRecord } from "./journal.js";

const BETWEEN_CHECKS = 5000;

export interface Executed {
  item: Item;
  record: StepRecord;
}

export function isTrouble({ status }: StepRecord): boolean {
  return status !== "done" && status !== "skipped";
}

/** Takes a run through its approved steps. It stops at a failure, except that every clean-up step has its turn. */
export class Execution {
  constructor(
    private readonly run: Run,
    private readonly steps: ApprovedSteps,
    private readonly journal: Journal,
  ) {}

  async of(items: Item[]): Promise<Executed[]> {
    const executed: Executed[] = [];
    // With no step of its own, this is the clean-up of an earlier failure.
    let hasFailed = items.every(({ isCleanup }) => isCleanup);
    for (const [index, item] of items.entries()) {
      if (item.isCleanup ? item.step.when === "failure" && !hasFailed : hasFailed) continue;
      progress(`Step ${item.shown.label}`);
      const record = await this.perform(item, index);
      this.note(item, record);
      executed.push({ item, record });
      hasFailed ||= !item.isCleanup && isTrouble(record);
    }
    return executed;
  }

  private async perform(item: Item, index: number): Promise<StepRecord> {
    if (item.step.call) return this.change(item, index);
    if (item.step.check) return this.check(item, index);
    await pause(item.milliseconds);
    return { status: "done", summary: `Waited ${duration(item.milliseconds)}.` };
  }

  private async change(item: Item, index: number): Promise<StepRecord> {
    const { id, undoes, with: args } = item.step;
    const first = undoes ? this.run.steps[undoes] : undefined;
    if (undoes && first?.effect !== "standing") return { status: "skipped", summary: `${undoes} changed nothing.` };
    if (first && !args && !first.undo) {
      return first.status === "unknown"
        ? { status: "refused", summary: `What ${undoes} did is unknown, so it cannot be undone.` }
        : { status: "skipped", summary: `${undoes} left nothing to undo.` };
    }

    const before = this.run.steps[id];
    const kept = before?.effect === "standing" ? { effect: before.effect, undo: before.undo } : {};
    this.note(item, { ...kept, status: "unknown", summary: "It has started, and has no result.", effect: "standing" });
    const { outcome, summary, check, undo = kept.undo } = await this.steps.change(index);
    if (outcome === "refused") return { ...kept, status: outcome, summary };
    if (outcome === "failed" || outcome === "unknown")
      return { status: outcome, summary, check, undo, effect: "standing" };
    if (first) Object.assign(first, { effect: "undone", isCleanedUp: item.isCleanup });
    if (outcome === "unneeded") return { ...kept, status: "done", summary: `Nothing to do: ${summary}` };
    return { status: "done", summary, undo, effect: "standing" };
  }

  private async check(item: Item, index: number): Promise<StepRecord> {
    const end = Date.now() + item.milliseconds;
    for (;;) {
      const { text, isError } = await this.steps.read(index);
      const holds =
        item.contains.every((part) => text.includes(part)) && !item.lacks.some((part) => text.includes(part));
      const expectation = expectationOf(item);
      if (holds && !isError) return { status: "done", summary: `${item.step.check} did ${expectation}.` };
      if (Date.now() >= end) {
        const answered = `${isError ? "failed" : "said"}: ${quote(text, 300)}`;
        return { status: "failed", summary: `${item.step.check} had to ${expectation}, but ${answered}` };
      }
      progress(`Step ${item.shown.label}: not yet, ${duration(end - Date.now())} left`);
      await pause(Math.min(BETWEEN_CHECKS, end - Date.now()));
    }
  }

  private note({ step }: Item, record: StepRecord): void {
    this.run.steps[step.id] = record;
    this.journal.save(this.run);
  }
}

function pause(milliseconds: number): Promise<void> {
  return sleep(Math.max(0, milliseconds), undefined, { signal: currentScope().signal });
}
