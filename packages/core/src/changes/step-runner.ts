import { clip, some } from "../answer/format.js";
import { explain, LabError } from "../errors.js";
import type { Call, Entry } from "../lab/call.js";
import type { ApprovedSteps, StepResult } from "../plugin/steps.js";
import type { NothingToDo } from "../plugin/tool.js";
import { currentScope } from "../scope.js";
import { attempt, type ChangeRecord, recordIntent } from "./attempt.js";
import { followed, mayReplace, type Pin, pinsOf, replacedAmong } from "./identities.js";
import { namesOf, type Planned, refsOf } from "./plan.js";
import { highest, planStep, type PlannedStep, type ShownStep } from "./steps.js";

type Undo = NonNullable<StepResult["undo"]>;

const LONGEST_SUMMARY = 400;

/** The one way to make a step's change. The gate creates it for an approved plan, and ends it with that plan. */
export class StepRunner implements ApprovedSteps {
  private next = 0;
  private hasEnded = false;
  private readonly undos = new Map<number, Undo | undefined>();
  /** Of the steps whose targets this run may have replaced. */
  private readonly pins = new Map<ShownStep, Pin[]>();

  constructor(
    readonly plan: string,
    private readonly approval: string,
    private readonly steps: ShownStep[],
    private readonly call: Call,
  ) {}

  end(): void {
    this.hasEnded = true;
  }

  async read(index: number): Promise<{ text: string; isError: boolean }> {
    const { step, entry } = this.approved(index, "read");
    return this.call.alsoCall(entry.name, step.args ?? {});
  }

  async change(index: number): Promise<StepResult> {
    const { step, entry } = this.approved(index, "plan");
    if (index < this.next) throw new LabError("refused", `Step ${step.label} has had its turn`);
    this.next = index + 1;
    const { lab, reader } = this.call;
    const { plan, approval } = this;
    const who = { caller: reader.caller, tool: entry.name, plan: `${plan}.${index + 1}`, approval };

    let fresh: PlannedStep | NothingToDo;
    let record: ChangeRecord;
    let before: Map<ShownStep, Pin[]>;
    try {
      fresh = await this.replan(step, entry);
      if ("nothingToDo" in fresh) return { outcome: "unneeded", summary: clip(fresh.nothingToDo, LONGEST_SUMMARY) };
      before = await this.look(this.laterStepsOn(fresh, index));
      this.requireRunning();
      record = { ...who, args: fresh.audited, summary: clip(fresh.summary, 300), refs: refsOf(fresh) };
      recordIntent(lab, record);
    } catch (error) {
      const summary = clip(explain(error).replace(/^Nothing has changed[:.] /, ""), LONGEST_SUMMARY);
      lab.audit.note({ ...who, outcome: "refused", detail: summary });
      return { outcome: "refused", summary };
    }

    const { outcome, answer, undo: text } = await attempt(lab, { ...fresh, steps: undefined }, record);
    const undo = text ? this.callIn(text, fresh.instance.name) : undefined;
    this.undos.set(index, undo);
    await this.follow(fresh, before);
    return { outcome, summary: clip(answer.summary, LONGEST_SUMMARY), check: fresh.check, undo };
  }

  /** Earlier steps have changed the lab, so the plan need not be the same, but it must stay within its bounds. */
  private async replan(step: ShownStep, entry: Entry): Promise<PlannedStep | NothingToDo> {
    const undo = this.undoFor(step);
    if (undo && undo.tool !== entry.name) throw new LabError("refused", `That step is undone by ${undo.tool}.`);
    const fresh = await planStep(entry, undo?.args ?? step.args ?? {}, this.call, step.kept);
    if (!("nothingToDo" in fresh)) refuseBeyond(step, fresh, this.pinsFor(step), undo);
    return fresh;
  }

  private undoFor({ after }: ShownStep): Undo | undefined {
    return after?.takesUndo ? this.undos.get(after.step) : undefined;
  }

  private pinsFor(step: ShownStep): Pin[] {
    return this.pins.get(step) ?? step.bounds?.pins ?? [];
  }

  private laterStepsOn(change: Planned, index: number): ShownStep[] {
    return this.steps.slice(index + 1).filter((step) => this.pinsFor(step).some((pin) => mayReplace(change, pin)));
  }

  /** What these steps' targets are now. Of a step that cannot be planned now, nothing is known. */
  private async look(steps: ShownStep[]): Promise<Map<ShownStep, Pin[]>> {
    const seen = steps.map(async (step): Promise<[ShownStep, Pin[]]> => {
      const args = this.undoFor(step)?.args ?? step.args ?? {};
      const plan = step.entry && (await planStep(step.entry, args, this.call, step.kept).catch(() => undefined));
      return [step, plan && "digest" in plan ? pinsOf(plan) : []];
    });
    return new Map(await Promise.all(seen));
  }

  /** What a step has put in a target's place is what later steps were approved for, and nothing after that. */
  private async follow(change: Planned, before: Map<ShownStep, Pin[]>): Promise<void> {
    for (const [step, after] of await this.look([...before.keys()])) {
      this.pins.set(
        step,
        this.pinsFor(step).map((pin) => followed(pin, change, before.get(step) ?? [], after)),
      );
    }
  }

  private approved(index: number, effect: Entry["effect"]): { step: ShownStep; entry: Entry } {
    this.requireRunning();
    const step = this.steps[index];
    if (step?.entry?.effect !== effect) throw new LabError("refused", `Plan ${this.plan} has no such step`);
    return { step, entry: step.entry };
  }

  private requireRunning(): void {
    if (this.hasEnded) throw new LabError("refused", `Plan ${this.plan} has ended`);
    currentScope().signal.throwIfAborted();
  }

  /** Reads back what `callOf` wrote, up to any remark that follows it. An undo may also be mere words. */
  private callIn(text: string, instance?: string): Undo | undefined {
    const [tool = ""] = text.split(" ");
    const entry = this.call.catalogue.get(tool);
    if (!entry) return undefined;
    const pairs = [...text.slice(tool.length).matchAll(/ (\w+)=("(?:[^"\\]|\\.)*"|[^\s"]+)/gy)];
    const args = Object.fromEntries(
      pairs.map(([, name, value = ""]) => [name, value.startsWith('"') ? JSON.parse(value) : value]),
    );
    return { tool, args: "instance" in entry.schema.shape ? { ...args, instance } : args };
  }
}

function refuseBeyond({ bounds, planned }: ShownStep, fresh: Planned, pins: Pin[], undo?: Undo): void {
  const refusal = (why: string): LabError => new LabError("refused", `${fresh.summary}: ${why}.`);
  if (!bounds) throw refusal("the preview showed nothing to do here");
  if (highest([bounds.risk, fresh.risk]) !== bounds.risk)
    throw refusal(`that is ${fresh.risk}, and the step was approved as ${bounds.risk}`);
  if (planned && planned.place !== fresh.place) throw refusal(`it was approved on ${planned.place}`);
  const allowed = [...bounds.targets, ...Object.values(undo?.args ?? {})];
  const others = namesOf(fresh).filter((name) => !allowed.includes(name));
  if (others.length > 0) throw refusal(`it would touch ${some(others)}, which the preview did not show`);
  const replaced = replacedAmong(pins, fresh);
  if (replaced.length > 0) throw refusal(`${some(replaced)} was replaced since the approval, and not by this run`);
}
