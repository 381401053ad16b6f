import { quote } from "../answer/format.js";
import { explain, isLabError, LabError } from "../errors.js";
import type { Arguments } from "../input/arguments.js";
import type { Call, Entry, Result } from "../lab/call.js";
import { discoverOne } from "../lab/discovered.js";
import { type Change, follow, start } from "./apply.js";
import { declined, seekConsent } from "./consent.js";
import { requestOf } from "./plan.js";
import { makePlan } from "./steps.js";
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
async function recheck(plan: StoredPlan, call: Call): Promise<Change> {
  const { lab, catalogue } = call;
  const again = `Call ${plan.tool} again for a new preview.`;
  const decision = lab.plans.read(plan.id, "decision");
  if (decision && !decision.isApproved) throw declined(plan, decision.via);
  const input = lab.plans.read(plan.id, "input");
  if (isExpired(plan) || !input) throw refusal(`plan ${plan.id} has expired`, again);

  const entry = catalogue.get(plan.tool) ?? (await discoverOne(lab, plan.tool).catch(refuseUnchecked));
  const isHere = lab.instances.some(({ plugin, name }) => plugin === entry?.plugin && name === plan.instance);
  const request = entry && isHere ? requestOf(lab, entry, argumentsFor(entry, plan, input.args)) : undefined;
  if (!request) throw refusal("another server made this plan", "Confirm it there.");

  const fresh = await makePlan(request, call, input).catch(refuseUnchecked);
  if ("nothingToDo" in fresh) throw refusal(`the target has changed since the preview. ${fresh.nothingToDo}`);
  if (fresh.digest !== plan.fingerprint) throw refusal("the target has changed since the preview", again);
  const { tool, instance, audited } = request;
  return { tool, instance, subject: fresh.subject, args: audited, steps: fresh.shownSteps };
}

/** The plan names its instance even if the server that made it had no other. */
function argumentsFor(entry: Entry, { instance }: StoredPlan, given: Arguments): Arguments {
  return "instance" in entry.schema.shape ? { ...given, instance } : given;
}

function refuseUnchecked(error: unknown): never {
  throw isLabError(error, "refused") ? error : refusal(`the target could not be checked again. ${explain(error)}`);
}

function refusal(why: string, fix?: string): LabError {
  return new LabError("refused", `Nothing has changed: ${why}`, { fix });
}
