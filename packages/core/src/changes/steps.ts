import { callOf, type Row } from "../answer/answer.js";
import { some } from "../answer/format.js";
import { auditedArguments } from "../audit/arguments.js";
import { isLabError, LabError } from "../errors.js";
import { type Arguments, coerceArguments, validateArguments } from "../input/arguments.js";
import type { Call, Entry } from "../lab/call.js";
import type { Instance } from "../lab/instance.js";
import type { Step } from "../plugin/steps.js";
import { type NothingToDo, type Risk, RISKS } from "../plugin/tool.js";
import { notConfigured } from "../settings/systems.js";
import { isSameName, type Pin, pinsOf } from "./identities.js";
import { digestOf, namesOf, planChange, type Planned, type Request, requestOf } from "./plan.js";
import { refuseMaskedArguments } from "./policy.js";
import type { Kept } from "./store.js";

/** A step as a person sees it, and the bounds that their approval puts on it. */
export interface ShownStep extends Step {
  entry?: Entry;
  /** What it will do, in words. */
  text?: string;
  nothingToDo?: string;
  /** Absent if the step may change nothing. */
  bounds?: { risk: Risk; targets: string[]; pins: Pin[] };
  /** Its plan, as far as it can be made before the run. */
  planned?: Planned & { instance: Instance };
  /** What its tool kept from the preview, such as a saved plan, and gets back each time that it plans again. */
  kept?: unknown;
}

export type PlannedStep = Planned & Request & { audited: Arguments };

export interface WholePlan extends Planned {
  shownSteps: ShownStep[];
}

/** Plans a change and each of its steps. The whole has the highest risk among them, and all their facts. */
export async function makePlan(request: Request, call: Call, stored: Kept = {}): Promise<WholePlan | NothingToDo> {
  const plan = await planChange(request, call, stored.kept);
  if ("nothingToDo" in plan) return plan;
  if (!plan.steps) return { ...plan, shownSteps: [] };

  const shownSteps: ShownStep[] = [];
  for (const [index, step] of plan.steps.entries()) {
    const kept = stored.keptBySteps?.[index] ?? undefined;
    shownSteps.push(await showStep({ ...step, kept }, shownSteps, call).catch((error: unknown) => blame(step, error)));
  }
  const changes = shownSteps.filter(({ entry }) => entry?.effect === "plan");
  if (plan.needsChange && changes.length > 0 && changes.every(({ bounds }) => !bounds))
    return { nothingToDo: changes.flatMap(({ nothingToDo }) => nothingToDo ?? []).join(" ") };

  const risk = highest([plan.risk, ...shownSteps.flatMap(({ bounds }) => bounds?.risk ?? [])]);
  // A person types the first target's name, so it is that of the riskiest step.
  const [name] = shownSteps.find(({ bounds }) => bounds?.risk === risk)?.bounds?.targets ?? [];
  const facts = shownSteps.map(({ tool, args, after, bounds, planned }) => [
    tool,
    args,
    after,
    bounds,
    planned?.digest,
  ]);
  return {
    ...plan,
    risk,
    targets: name ? [{ name }, ...plan.targets] : plan.targets,
    shownSteps,
    digest: digestOf([plan.digest, facts]),
  };
}

/** Plans one step's change under the same policy as a call of its own. */
export async function planStep(
  entry: Entry,
  args: Arguments,
  call: Call,
  kept?: unknown,
): Promise<PlannedStep | NothingToDo> {
  const given = givenTo(entry, args);
  refuseMaskedArguments(given);
  const request = requestOf(call.lab, entry, given);
  if (!request) throw new LabError("input", `${entry.name} is no change that this server can make`);
  const plan = await planChange(request, call, kept);
  if ("nothingToDo" in plan) return plan;
  if (plan.steps) throw new LabError("refused", `${entry.name} has steps of its own, so it cannot be a step`);
  return { ...plan, ...request };
}

async function showStep(step: ShownStep, earlier: ShownStep[], call: Call): Promise<ShownStep> {
  if (!step.tool) return step;
  const { lab } = call;
  const entry = await call.entryNamed(step.tool);
  if (entry.refusal) throw new LabError("refused", entry.refusal);
  if (entry.plugin && !lab.instances.some(({ plugin }) => plugin === entry.plugin)) throw notConfigured(entry.plugin);
  if (entry.effect === "confirm" || entry.name === `${lab.prefix}_call`)
    throw new LabError("refused", `${entry.name} cannot be a step`);
  if ((entry.effect === "read") !== Boolean(step.isRead))
    throw new LabError("input", `${entry.name} ${step.isRead ? "is a change, not a read" : "only reads"}`);
  const args = step.args ?? {};
  if (entry.effect === "read") {
    validateArguments(entry.name, entry.schema, givenTo(entry, args));
    return { ...step, entry, text: writtenCall(entry, args) };
  }
  if (step.after) return showLateStep(step, step.after, entry, earlier, call);
  const planned = await planStep(entry, args, call, step.kept);
  if ("nothingToDo" in planned) return { ...step, ...planned, entry, text: `nothing to do: ${planned.nothingToDo}` };
  const bounds = { risk: planned.risk, targets: namesOf(planned), pins: pinsOf(planned) };
  const kept = step.kept ?? planned.keep;
  return { ...step, entry, planned, kept, bounds, text: `${planned.summary} (${planned.risk})` };
}

/** Its effect cannot be shown, so the person approves the call itself, with a limit on its risk and its targets. */
async function showLateStep(
  step: Step,
  after: NonNullable<Step["after"]>,
  entry: Entry,
  earlier: ShownStep[],
  call: Call,
): Promise<ShownStep> {
  const first = earlier[after.step];
  if (first?.entry?.effect !== "plan") throw new LabError("input", "It must come after a step that changes something");
  const given = givenTo(entry, step.args ?? {});
  if (!after.takesUndo) validateArguments(entry.name, entry.schema, given);
  if (JSON.stringify(auditedArguments(entry.schema, given)) !== JSON.stringify(given))
    throw new LabError("refused", "It is planned late, so it cannot take a document or a secret, which are not shown");

  // That it cannot be planned yet is expected. Where it can, as in a run that was cut short, its own targets count too.
  const hasArguments = !after.takesUndo || step.args !== undefined;
  const now = hasArguments ? await planStep(entry, given, call).catch(() => undefined) : undefined;
  const planned = now && "digest" in now ? now : undefined;
  if (!planned && !first.bounds) return { ...step, entry, text: `nothing to do, since ${first.label} has none` };
  const risk = highest([after.risk, planned?.risk ?? "routine"]);
  const inherited = first.bounds?.targets ?? [];
  const own = planned ? namesOf(planned).filter((name) => !inherited.includes(name)) : [];
  const targets = [...inherited, ...own];
  const ownPins = planned ? pinsOf(planned) : [];
  const pins = [
    ...ownPins,
    ...(first.bounds?.pins ?? []).filter((pin) => !ownPins.some((one) => isSameName(one, pin))),
  ];
  const what = after.takesUndo ? `${entry.name} to undo ${first.label}` : writtenCall(entry, given);
  const reach = `what ${first.label} touches${own.length > 0 ? `, and ${some(own, 20)}` : ""}`;
  const text = `${what} (planned at its turn; at most ${risk}; only on ${reach})`;
  return { ...step, entry, bounds: { risk, targets, pins }, text };
}

function givenTo(entry: Entry, args: Arguments): Arguments {
  return entry.discovered ? args : coerceArguments(entry.name, entry.schema, args);
}

function writtenCall(entry: Entry, args: Arguments): string {
  const cells = Object.entries(auditedArguments(entry.schema, givenTo(entry, args))).map(([name, value]) => [
    name,
    typeof value === "object" ? JSON.stringify(value) : value,
  ]);
  return callOf(entry.name, Object.fromEntries(cells) as Row);
}

export function highest(risks: Risk[]): Risk {
  return RISKS.findLast((risk) => risks.includes(risk)) ?? "routine";
}

function blame({ label }: Step, error: unknown): never {
  if (!isLabError(error)) throw error;
  throw new LabError(error.kind, `Step ${label}: ${error.message}`, { fix: error.fix, cause: error });
}
