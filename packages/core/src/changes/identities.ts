import type { Target } from "../plugin/tool.js";
import type { Planned } from "./plan.js";

/** Which thing a target's name stood for. Without an identity, the run has removed it and any successor will do. */
export type Pin = Pick<Target, "name" | "ref" | "identity">;

export function pinsOf({ targets }: Pick<Planned, "targets">): Pin[] {
  return targets.flatMap(({ name, ref, identity }) => (identity === undefined ? [] : { name, ref, identity }));
}

export function isSameName(a: Pin, b: Pin): boolean {
  return (a.ref ?? a.name) === (b.ref ?? b.name);
}

function identityIn(targets: Pin[], pin: Pin): string | undefined {
  return targets.find((target) => target.identity !== undefined && isSameName(target, pin))?.identity;
}

/** The names that now stand for another thing. */
export function replacedAmong(pins: Pin[], { targets }: Planned): string[] {
  const isReplaced = (pin: Pin): boolean => (identityIn(targets, pin) ?? pin.identity) !== pin.identity;
  return pins.filter((pin) => pin.identity !== undefined && isReplaced(pin)).map(({ name }) => name);
}

/** A change may replace its own targets. One that cannot say what it touches, as a playbook cannot, may replace any. */
export function mayReplace({ targets, risk }: Planned, pin: Pin): boolean {
  if (targets.some((target) => isSameName(target, pin))) return true;
  const isPrecise = risk === "routine" || targets.some(({ ref, identity }) => ref && identity !== undefined);
  return !isPrecise && pin.ref !== undefined;
}

/** A pin after a change, given its step's targets just before and after it. What was replaced earlier stays refused. */
export function followed(pin: Pin, change: Planned, before: Pin[], after: Pin[]): Pin {
  const wasIntact = pin.identity === undefined || identityIn([...before, ...change.targets], pin) === pin.identity;
  return wasIntact && mayReplace(change, pin) ? { ...pin, identity: identityIn(after, pin) } : pin;
}
