import { randomBytes, randomUUID } from "node:crypto";
import { impactOf } from "../across/impact.js";
import type { Section } from "../answer/answer.js";
import { clip } from "../answer/format.js";
import { renderSection } from "../answer/render.js";
import type { Arguments } from "../input/arguments.js";
import type { Call, Result } from "../lab/call.js";
import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import type { ChangeTool } from "../plugin/tool.js";
import { currentScope } from "../scope.js";
import { needsPerson } from "./consent.js";
import { type Planned, refsOf } from "./plan.js";
import { refuseMaskedArguments } from "./policy.js";
import { makePlan, type ShownStep } from "./steps.js";
import { PLAN_FORMAT, type StoredPlan } from "./store.js";

/** What calling a change tool does: it previews the change and stores the plan. */
export async function propose(
  tool: ChangeTool<unknown>,
  instance: Instance,
  args: Arguments,
  call: Call,
): Promise<Result> {
  const { lab, given, notes, reader } = call;
  refuseMaskedArguments(given);
  const plan = await makePlan({ tool, instance, args }, call);
  if ("nothingToDo" in plan) return { summary: `Nothing to do: ${plan.nothingToDo}` };

  const sections = [...(await describe(lab, instance, plan)), ...(await describeSteps(lab, plan.shownSteps))];
  const stored: StoredPlan = {
    v: PLAN_FORMAT,
    id: randomBytes(5).toString("hex"),
    caller: reader.caller,
    createdAt: Date.now(),
    tool: tool.name,
    instance: instance.name,
    summary: clip(instance.name ? `${plan.summary} (${instance.name})` : plan.summary, 300),
    risk: plan.risk,
    target: clip(plan.targets[0]?.name ?? instance.label),
    refs: refsOf(plan),
    preview: [{ lines: [`On ${plan.place}. Risk: ${plan.risk}.`] }, ...sections]
      .flatMap((section) => renderSection(section, currentScope().redactor))
      .map((line) => line.text()),
    fingerprint: plan.digest,
    check: clip(plan.check, 300),
    questionId: randomUUID(),
  };
  lab.plans.sweep();
  const keptBySteps = plan.shownSteps.map(({ kept }) => kept);
  lab.plans.write(stored.id, "input", { args: given, kept: plan.keep, keptBySteps });
  lab.plans.write(stored.id, "plan", stored);
  Object.assign(notes, { plan: stored.id, summary: stored.summary, outcome: "planned" });

  const consent = needsPerson(plan.risk, lab.settings.approval) ? "; a person must approve it" : "";
  return {
    summary: `Nothing has changed yet. Preview on ${plan.place}; risk: ${plan.risk}.`,
    sections,
    closing: [
      `To apply, call ${lab.prefix}_confirm with these two within 10m${consent}.`,
      `plan: ${stored.id}`,
      `summary: ${stored.summary}`,
    ],
  };
}

async function describe(lab: Lab, instance: Instance, plan: Planned): Promise<Section[]> {
  const impact = await impactOf(lab, instance, plan);
  const warnings = [...(plan.warnings ?? []), ...impact.warnings].map((warning) => `Warning: ${warning}`);
  return [{ lines: [...warnings, ...impact.lines] }, ...(plan.preview ?? [])];
}

/** Every step comes before any detail, because a prompt shows only the start of a long preview. */
async function describeSteps(lab: Lab, steps: ShownStep[]): Promise<Section[]> {
  const lines = steps.map(({ label, text, note }) => `${label}: ${[text, note].filter(Boolean).join(", ")}`);
  const details = steps.map(async ({ label, planned }): Promise<Section[]> => {
    if (!planned) return [];
    const heading = { lines: [`Step ${label} is on ${planned.place}.`] };
    return [heading, ...(await describe(lab, planned.instance, planned))];
  });
  return [{ lines }, ...(await Promise.all(details)).flat()];
}
