import { createHash } from "node:crypto";
import { auditedArguments } from "../audit/arguments.js";
import { alikeInEveryDemo } from "../demo/alike.js";
import { LabError } from "../errors.js";
import { type Arguments, validateArguments } from "../input/arguments.js";
import type { Call, Entry } from "../lab/call.js";
import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import { viewOf } from "../lab/view.js";
import { type ChangeTool, isChangeTool, type NothingToDo, type Plan } from "../plugin/tool.js";
import { withDeadline, within } from "../scope.js";
import { refuseProtected } from "./policy.js";

/** A change tool, where it is to run, and its valid arguments. */
export interface Request {
  tool: ChangeTool<unknown>;
  instance: Instance;
  args: Arguments;
}

export interface Planned extends Plan<unknown> {
  /** The system and where it points. */
  place: string;
  /** Of everything that must be the same when the plan is confirmed. */
  digest: string;
}

/** What an entry and its coerced arguments ask for, if policy allows it. Undefined if that is no change here. */
export function requestOf(lab: Lab, entry: Entry, given: Arguments): (Request & { audited: Arguments }) | undefined {
  const tool = entry.discovered?.tool ?? entry.plugin?.tools.find(({ name }) => name === entry.name);
  if (!tool || !isChangeTool(tool)) return undefined;
  if (entry.refusal) throw new LabError("refused", entry.refusal);
  const { instance: name, ...args } = validateArguments(entry.name, entry.schema, given);
  const instance =
    entry.discovered?.instance ??
    lab.instances.find((other) => other.plugin === entry.plugin && (name === undefined || other.name === name));
  const audited = auditedArguments(entry.schema, given);
  return instance && { tool, instance, args: entry.discovered ? given : args, audited };
}

/** Runs a tool's `plan` with exact names only, and holds the result to policy. */
export async function planChange(
  { tool, instance, args }: Request,
  { lab, reader }: Call,
  kept?: unknown,
): Promise<Planned | NothingToDo> {
  const limit = Math.max(tool.timeout ?? 0, lab.settings.timeout) * 1000;
  const plan = await within({ exactNames: true }, () =>
    withDeadline(instance.label, limit, async () =>
      tool.plan(args, { ...(await instance.context()), kept, lab: viewOf(lab, reader.caller) }),
    ),
  );
  if ("nothingToDo" in plan) return plan;
  await refuseProtected(plan.targets, instance.settings.protected);
  const where = lab.isDemo ? "demo lab" : await instance.where();
  const place = where ? `${instance.label}, ${where}` : instance.label;
  const fingerprint = lab.isDemo ? JSON.stringify(plan.fingerprint, alikeInEveryDemo) : plan.fingerprint;
  return { ...plan, place, digest: digestOf([place, plan.risk, namesOf(plan), fingerprint]) };
}

export function digestOf(facts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}

export function namesOf({ targets }: Pick<Planned, "targets">): string[] {
  return targets.map(({ name }) => name);
}

export function refsOf({ targets }: Pick<Planned, "targets">): string[] {
  return targets.flatMap(({ ref }) => ref ?? []).slice(0, 50);
}
