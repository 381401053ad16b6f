import { clip, diffFields, isRecord, mapValues, some } from "@homelab/mcp-core";
import { managedBy } from "./managed.js";
import { type Change, changedOutputs, type PlanData, type Step, stepsOf } from "./plan.js";
import { markAt, Secrets } from "./secrets.js";

const UNKNOWN = "(known after apply)";
const DRIFT_WORDS: Record<string, string> = { destroy: "gone", update: "changed", move: "moved" };

/** Every attribute that has a value, a line each. */
export function attributeLines(value: unknown, hidden: unknown): string[] {
  return diffFields<unknown>(undefined, value, (data) => data && hidden)
    .filter((line) => !line.endsWith(': ""'))
    .map((line) => line.slice("+ ".length));
}

/** What a plan would do. `most` limits the attribute lines of each resource. */
export function planLines(plan: PlanData, most = Infinity): string[] {
  const secrets = Secrets.inPlan(plan);
  const steps = stepsOf(plan.resource_changes).flatMap((step) => stepLines(step.verb, step, secrets, most));
  const outputs = changedOutputs(plan).flatMap(([name, change]) => changeLines(keyedBy(name, change), secrets));
  return [...steps, ...(outputs.length > 0 ? ["outputs", ...indent(outputs, most)] : [])];
}

/** What has changed outside Terraform since the state was written. */
export function driftLines(plan: PlanData, most = Infinity): string[] {
  const secrets = Secrets.inPlan(plan);
  return driftOf(plan).flatMap((step) => stepLines(DRIFT_WORDS[step.verb] ?? step.verb, step, secrets, most));
}

/** Providers turn null into an empty list or text on the first refresh, which is no change. */
export function driftOf(plan: PlanData): Step[] {
  return stepsOf(plan.resource_drift).filter(
    ({ verb, change }) =>
      verb !== "update" || diffFields(change.before, change.after).some((line) => !/^[+-] .*: ""$/.test(line)),
  );
}

function stepLines(word: string, step: Step, secrets: Secrets, most: number): string[] {
  const { address, type, verb, change, previous_address, action_reason } = step;
  const forcing = change.replace_paths?.map((path) => path.join("."));
  const notes = [
    managedBy(type, secrets.hide(change.before ?? change.after, change.before_sensitive, change.after_sensitive))
      ?.label,
    previous_address && `was ${previous_address}`,
    forcing?.length ? `forced by ${some(forcing)}` : action_reason?.replace(/^\w+_because_/, "").replaceAll("_", " "),
  ].filter(Boolean);
  const heading = clip(`${word} ${address}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`, 400);
  const hasDiff = verb === "update" || verb === "replace" || verb === "create";
  return [heading, ...indent(hasDiff ? changeLines(change, secrets) : [], most)];
}

function changeLines(change: Change, secrets: Secrets): string[] {
  // Marks of both sides apply to both, since a value that has just become sensitive may be the same value.
  const hide = (data: unknown): unknown => secrets.hide(data, change.before_sensitive, change.after_sensitive);
  const [before, after] = [change.before, change.after].map((side) =>
    known(side, change.after_unknown, [change.before_sensitive, change.after_sensitive]),
  );
  const unknown = change.before == null ? [] : unknownPaths(change.after_unknown);
  const lines = diffFields(before, after, hide).filter((line) => !/^[+-] .*: ""$/.test(line));
  return unknown.length > 0 ? [...lines, `${some(unknown, 8)}: ${UNKNOWN}`] : lines;
}

/** Without what is not known yet, and with each sensitive part as one text, so that its keys stay out of the diff. */
function known(value: unknown, unknown: unknown, sensitive: unknown[]): unknown {
  if (unknown === true || value == null) return undefined;
  if (sensitive.includes(true)) return JSON.stringify(value);
  const at = (field: unknown, key: string | number): unknown =>
    known(
      field,
      markAt(unknown, key),
      sensitive.map((marks) => markAt(marks, key)),
    );
  if (Array.isArray(value)) return value.map(at);
  if (!isRecord(value)) return value;
  return mapValues(value, at);
}

/** A value ready for `attributeLines`. */
export function withSensitiveFolded(value: unknown, marks: unknown): unknown {
  return known(value, false, [marks]);
}

function unknownPaths(marks: unknown, path: string[] = []): string[] {
  if (marks === true) return [path.join(".")];
  if (typeof marks !== "object" || marks === null) return [];
  return Object.entries(marks).flatMap(([key, inner]) => unknownPaths(inner, [...path, key]));
}

/** An output's change as that of an object with one attribute. */
function keyedBy(name: string, change: Change): Change {
  return {
    actions: change.actions,
    before: { [name]: change.before },
    after: { [name]: change.after },
    after_unknown: { [name]: change.after_unknown },
    before_sensitive: { [name]: change.before_sensitive },
    after_sensitive: { [name]: change.after_sensitive },
  };
}

function indent(lines: string[], most: number): string[] {
  const rest = lines.length > most ? [`and ${lines.length - most} more`] : [];
  return [...lines.slice(0, most), ...rest].map((line) => `  ${line}`);
}
