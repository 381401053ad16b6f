import { quote } from "../answer/format.js";
import { auditedArguments } from "../audit/arguments.js";
import { explain, isLabError, LabError } from "../errors.js";
import { validateArguments } from "../input/arguments.js";
import type { Call, Result } from "../lab/call.js";
import { discoverOne } from "../lab/discovered.js";
import { isChangeTool } from "../plugin/tool.js";
import { type Change, follow, start } from "./apply.js";
import { declined, seekConsent } from "./consent.js";
import { makePlan } from "./propose.js";
import { isExpired, type StoredPlan } from "./store.js";

/** The gate: the only path by which anything is changed. */
export async function confirm(id: string, summary: string, call: Call): Promise<Result> {
  const { lab, notes, reader } = call;
  const plan = lab.plans.read(id, "plan");
  // Another caller's plan looks like none at all.
  if (plan?.caller !== reader.caller)
    throw refusal(`you have no plan ${quote(id, 40)}`, "Call the change tool to make one.");
  Object.assign(notes, { plan: id, summary: plan.summary });
  if (summary.replace(/\s+/g, " ") !== plan.summary) {
    throw refusal("the summary is not this plan's", "Repeat the preview's summary line exactly.");
  }
  const hasStarted = (): boolean => lab.plans.read(id, "claim") !== undefined;
  if (hasStarted()) return follow(plan, call, false);

  try {
    const change = await recheck(plan, call);
    const consent = seekConsent(plan, call);
    if ("question" in consent) {
      notes.outcome = "waiting";
      return { text: "Waiting for a person's approval.", isError: false, question: consent.question };
    }
    notes.approval = consent.via;
    return follow(plan, call, start(plan, change, consent.via, call));
  } catch (error) {
    // A simultaneous confirmation may be what changed the target.
    if (hasStarted()) return follow(plan, call, false);
    throw error;
  }
}

/** Plans afresh, under today's policy, and insists on the same result. */
async function recheck(plan: StoredPlan, { lab, catalogue }: Call): Promise<Change> {
  const again = `Call ${plan.tool} again for a new preview.`;
  const decision = lab.plans.read(plan.id, "decision");
  if (decision && !decision.isApproved) throw declined(plan, decision.via);
  const input = lab.plans.read(plan.id, "input");
  if (isExpired(plan) || !input) throw refusal(`plan ${plan.id} has expired`, again);

  const entry = catalogue.get(plan.tool) ?? (await discoverOne(lab, plan.tool).catch(refuseUnchecked));
  const tool = entry?.discovered?.tool ?? entry?.plugin?.tools.find(({ name }) => name === plan.tool);
  const instance = lab.instances.find(({ plugin, name }) => plugin === entry?.plugin && name === plan.instance);
  if (!entry || !tool || !isChangeTool(tool) || !instance)
    throw refusal("another server made this plan", "Confirm it there.");
  if (entry.refusal) throw new LabError("refused", entry.refusal);

  const { instance: _, ...args } = validateArguments(entry.name, entry.schema, input.args);
  const own = entry.discovered ? input.args : args;
  const fresh = await makePlan(lab, tool, instance, own, input.kept).catch(refuseUnchecked);
  if ("nothingToDo" in fresh) throw refusal(`the target has changed since the preview. ${fresh.nothingToDo}`);
  if (fresh.digest !== plan.fingerprint) throw refusal("the target has changed since the preview", again);
  return { tool, instance, subject: fresh.subject, args: auditedArguments(entry.schema, input.args) };
}

function refuseUnchecked(error: unknown): never {
  throw isLabError(error, "refused") ? error : refusal(`the target could not be checked again. ${explain(error)}`);
}

function refusal(why: string, fix?: string): LabError {
  return new LabError("refused", `Nothing has changed: ${why}`, { fix });
}
