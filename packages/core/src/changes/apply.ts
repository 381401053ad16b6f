import { hostname } from "node:os";
import type { Answer } from "../answer/answer.js";
import { ago, clip } from "../answer/format.js";
import type { FullAnswer } from "../answer/pages.js";
import type { AuditOutcome } from "../audit/trail.js";
import { explain, isLabError, LabError, messageOf } from "../errors.js";
import type { Arguments } from "../input/arguments.js";
import type { Call, Result } from "../lab/call.js";
import type { Instance } from "../lab/instance.js";
import type { ChangeTool } from "../plugin/tool.js";
import { currentScope, withDeadline, within } from "../scope.js";
import { codeOf } from "../upstream/failures.js";
import { waitUntil } from "../wait.js";
import type { PlanStore, StoredPlan } from "./store.js";

export interface Change {
  tool: ChangeTool<unknown>;
  instance: Instance;
  subject: unknown;
  /** Redacted, for the audit trail. */
  args: Arguments;
}

interface UnderWay {
  finished: Promise<unknown>;
  progress?: string;
  listeners: Set<(message: string) => void>;
}

const APPLY_SECONDS = 600;
const HEARTBEAT = 2000;
const SILENCE_MEANS_DEAD = 30_000;
/** Most clients give a call a minute. */
const LONGEST_FOLLOW = 45_000;

/** What this process knows of the changes that it is applying, by plan id. */
const underWay = new Map<string, UnderWay>();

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
    lab.audit.commit({ ...record, outcome: "started" });
  } catch (error) {
    lab.plans.remove(plan.id, "claim");
    throw new LabError("refused", `Nothing has changed: the audit trail cannot be written (${messageOf(error)})`);
  }

  const heartbeat = setInterval(() => lab.plans.beat(plan.id), HEARTBEAT);
  const progress = (message: string): void => {
    state.progress = clip(message);
    for (const listener of state.listeners) listener(message);
  };
  // A client that leaves does not stop a change half way.
  const finished = within({ signal: lab.closing, deadline: Infinity, exactNames: true, progress }, async () => {
    const { outcome, answer } = await apply(plan, change);
    lab.audit.note({ ...record, outcome, detail: clip(answer.summary, 300), durationMs: Date.now() - startedAt });
    const labelled = lab.isDemo ? { ...answer, summary: `(demo data) ${answer.summary}` } : answer;
    const { text } = await lab.pages.first(labelled, currentScope().redactor, call.reader);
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

async function apply(
  plan: StoredPlan,
  { tool, instance, subject }: Change,
): Promise<{ outcome: AuditOutcome; answer: FullAnswer }> {
  try {
    const limit = (tool.applyTimeout ?? APPLY_SECONDS) * 1000;
    const { undo, failed, ...answer } = await withDeadline(instance.label, limit, async () =>
      tool.apply(subject, await instance.context()),
    );
    return {
      outcome: failed ? "failed" : "applied",
      answer: { ...answer, closing: closingFor(undo, failed) },
    };
  } catch (error) {
    const wasAnswered =
      isLabError(error) && error.kind !== "unreachable" && (error.kind !== "upstream" || error.status !== undefined);
    if (!wasAnswered) return { outcome: "unknown", answer: unknownOutcome(plan, messageOf(error)) };
    return { outcome: "failed", answer: { summary: `Failed: ${plan.summary}. ${explain(error)}`, next: [plan.check] } };
  }
}

function closingFor(undo: string | false, failed?: boolean): string[] {
  if (undo) return [`Undo: ${undo}`];
  return failed ? [] : ["This cannot be undone."];
}

function unknownOutcome(plan: StoredPlan, why: string): Answer {
  return {
    summary: `Outcome unknown: ${plan.summary}. ${why}. It will not be repeated; check with ${plan.check} before planning it again.`,
  };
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

function isAlive(plans: PlanStore, id: string): boolean {
  if (underWay.has(id)) return true;
  const claim = plans.read(id, "claim");
  if (!claim || Date.now() - plans.lastBeat(id) > SILENCE_MEANS_DEAD) return false;
  if (claim.host !== hostname()) return true;
  try {
    // A restarted container gives the new server the old one's process id.
    return claim.pid !== process.pid && process.kill(claim.pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
