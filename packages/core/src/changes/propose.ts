import { createHash, randomBytes, randomUUID } from "node:crypto";
import { impactOf } from "../across/impact.js";
import type { Section } from "../answer/answer.js";
import { clip } from "../answer/format.js";
import { renderSection } from "../answer/render.js";
import type { Arguments } from "../input/arguments.js";
import type { Call, Result } from "../lab/call.js";
import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import type { ChangeTool, NothingToDo, Plan } from "../plugin/tool.js";
import { currentScope, withDeadline, within } from "../scope.js";
import { needsPerson } from "./consent.js";
import { refuseMaskedArguments, refuseProtected } from "./policy.js";
import { PLAN_FORMAT, type StoredPlan } from "./store.js";

export interface Planned extends Plan<unknown> {
  /** The system and where it points. */
  place: string;
  /** Of everything that must be the same when the plan is confirmed. */
  digest: string;
}

/** Runs a tool's `plan` with exact names only, and holds the result to policy. */
export async function makePlan(
  lab: Lab,
  tool: ChangeTool<unknown>,
  instance: Instance,
  args: Arguments,
  kept?: unknown,
): Promise<Planned | NothingToDo> {
  const limit = Math.max(tool.timeout ?? 0, lab.settings.timeout) * 1000;
  const plan = await within({ exactNames: true }, () =>
    withDeadline(instance.label, limit, async () => tool.plan(args, { ...(await instance.context()), kept })),
  );
  if ("nothingToDo" in plan) return plan;
  await refuseProtected(plan.targets, instance.settings.protected);
  const where = lab.isDemo ? "demo lab" : await instance.where();
  const place = where ? `${instance.label}, ${where}` : instance.label;
  const facts = [place, plan.risk, plan.targets.map(({ name }) => name), plan.fingerprint];
  return { ...plan, place, digest: createHash("sha256").update(JSON.stringify(facts)).digest("hex") };
}

/** What calling a change tool does: it previews the change and stores the plan. */
export async function propose(
  tool: ChangeTool<unknown>,
  instance: Instance,
  args: Arguments,
  call: Call,
): Promise<Result> {
  const { lab, given, notes, reader } = call;
  refuseMaskedArguments(given);
  const plan = await makePlan(lab, tool, instance, args);
  if ("nothingToDo" in plan) return { summary: `Nothing to do: ${plan.nothingToDo}` };

  const impact = await impactOf(lab, instance, plan);
  const warnings = [...(plan.warnings ?? []), ...impact.warnings].map((warning) => `Warning: ${warning}`);
  const sections: Section[] = [{ lines: [...warnings, ...impact.lines] }, ...(plan.preview ?? [])];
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
    refs: plan.targets.flatMap(({ ref }) => ref ?? []).slice(0, 50),
    preview: [{ lines: [`On ${plan.place}. Risk: ${plan.risk}.`] }, ...sections]
      .flatMap((section) => renderSection(section, currentScope().redactor))
      .map((line) => line.text()),
    fingerprint: plan.digest,
    check: clip(plan.check, 300),
    questionId: randomUUID(),
  };
  lab.plans.sweep();
  lab.plans.write(stored.id, "input", { args: given, kept: plan.keep });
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
