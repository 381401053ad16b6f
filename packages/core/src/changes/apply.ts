import { hostname } from "node:os";
import { ago, clip } from "../answer/format.js";
import { messageOf } from "../errors.js";
import type { Arguments } from "../input/arguments.js";
import type { Call, Result } from "../lab/call.js";
import type { Instance } from "../lab/instance.js";
import type { ChangeTool } from "../plugin/tool.js";
import { currentScope, within } from "../scope.js";
import { waitUntil } from "../wait.js";
import { isAlive, type UnderWay, underWay } from "./alive.js";
import { attempt, recordIntent, unknownOutcome } from "./attempt.js";
import { StepRunner } from "./step-runner.js";
import type { ShownStep } from "./steps.js";
import type { StoredPlan } from "./store.js";

export interface Change {
  tool: ChangeTool<unknown>;
  instance: Instance;
  subject: unknown;
  /** Redacted, for the audit trail. */
  args: Arguments;
  steps: ShownStep[];
}

const HEARTBEAT = 2000;
/** Most clients give a call a minute. */
const LONGEST_FOLLOW = 45_000;

/** Claims the plan, records the intent and starts the change. False if another confirmation claimed it first. */
export function start(plan: StoredPlan, change: Change, approval: string, call: Call): boolean {
  const { lab } = call;
  currentScope().signal.throwIfAborted();
  const startedAt = Date.now();
  if (!lab.plans.write(plan.id, "claim", { pid: process.pid, host: hostname(), startedAt })) return false;
  const record = {
    caller: plan.caller,
    tool: plan.tool,
    args: change.args,
    plan: plan.id,
    summary: plan.summary,
    refs: plan.refs,
    approval,
  };
  try {
    recordIntent(lab, record);
  } catch (error) {
    lab.plans.remove(plan.id, "claim");
    throw error;
  }

  const heartbeat = setInterval(() => lab.plans.beat(plan.id), HEARTBEAT);
  const progress = (message: string): void => {
    state.progress = clip(message);
    for (const listener of state.listeners) listener(message);
  };
  // A client that leaves does not stop a change half way.
  const finished = within({ signal: lab.closing, deadline: Infinity, exactNames: true, progress }, async () => {
    const steps = change.steps.length > 0 ? new StepRunner(plan.id, approval, change.steps, call) : undefined;
    const { summary, check } = plan;
    const { outcome, answer } = await attempt(lab, { ...change, summary, check, steps }, record);
    steps?.end();
    const { text } = await lab.pages.first(answer, currentScope().redactor, call.reader);
    lab.plans.write(plan.id, "result", { text, isError: outcome !== "applied" });
    lab.plans.remove(plan.id, "input");
  })
    .catch((error: unknown) => lab.log("error", `Cannot record the result of plan ${plan.id}: ${messageOf(error)}`))
    .finally(() => {
      clearInterval(heartbeat);
      underWay.delete(plan.id);
      lab.running.delete(finished);
    });
  const state: UnderWay = { finished, listeners: new Set() };
  underWay.set(plan.id, state);
  lab.running.add(finished);
  return true;
}

/** Waits for a started plan, wherever it runs, and gives its one result. */
export async function follow(plan: StoredPlan, { lab, options, notes }: Call, isFirst: boolean): Promise<Result> {
  const { plans } = lab;
  const { progress } = currentScope();
  const own = underWay.get(plan.id);
  own?.listeners.add(progress);
  const wasOver = !isFirst && plans.read(plan.id, "result") !== undefined;
  const isOver = async (): Promise<boolean> => plans.read(plan.id, "result") !== undefined || !isAlive(plans, plan.id);
  const { done } = await waitUntil(
    isOver,
    Boolean,
    options.isPatient ? Infinity : LONGEST_FOLLOW,
    own?.finished,
  ).finally(() => own?.listeners.delete(progress));

  const result = plans.read(plan.id, "result");
  if (result) {
    if (result.isError) notes.outcome = "error";
    return {
      ...result,
      text: wasOver ? `This plan has already run, and was not repeated. Its result:\n${result.text}` : result.text,
    };
  }
  if (done) {
    notes.outcome = "unknown";
    plans.remove(plan.id, "input");
    return { ...unknownOutcome(plan, "The server stopped while applying it"), isError: true };
  }
  notes.outcome = "waiting";
  return {
    summary:
      `Still running, started ${ago(plans.read(plan.id, "claim")?.startedAt ?? Date.now())}. ${own?.progress ?? ""}`.trim(),
    closing: [
      `To follow it, call ${lab.prefix}_confirm again; that does not repeat it.`,
      `plan: ${plan.id}`,
      `summary: ${plan.summary}`,
    ],
  };
}
