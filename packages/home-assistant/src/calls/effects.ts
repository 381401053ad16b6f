import { callOf } from "@homelab/mcp-core";
import type { HomeEntity } from "../entities.js";

interface Effect {
  /** The states that show it has worked, or is under way. */
  states: RegExp;
  opposite?: string;
}

const OFF = /^(?:off|standby)$/;
const EFFECTS: Record<string, Effect> = {
  // A thermostat that is on says "heat", and a player "idle".
  turn_on: { states: /^(?!(?:off|standby|unavailable|unknown)$)/, opposite: "turn_off" },
  turn_off: { states: OFF, opposite: "turn_on" },
  lock: { states: /^locked$/, opposite: "unlock" },
  unlock: { states: /^(?:unlocked|open)$/, opposite: "lock" },
  open_cover: { states: /^(?:open|opening)$/, opposite: "close_cover" },
  close_cover: { states: /^(?:closed|closing)$/, opposite: "open_cover" },
  open_valve: { states: /^(?:open|opening)$/, opposite: "close_valve" },
  close_valve: { states: /^(?:closed|closing)$/, opposite: "open_valve" },
  media_play: { states: /^playing$/, opposite: "media_pause" },
  media_pause: { states: /^(?:paused|idle)$/, opposite: "media_play" },
};

/** Where a field of a call shows afterwards, if not in the attribute of its own name. */
const SHOWS_IN: Record<string, (entity: HomeEntity) => unknown> = {
  brightness_pct: ({ attributes: { brightness } }) =>
    typeof brightness === "number" ? Math.round(brightness / 2.55) : undefined,
  position: ({ attributes }) => attributes.current_position,
  hvac_mode: ({ state }) => state,
  option: ({ state }) => state,
  value: ({ state }) => (Number.isFinite(Number(state)) ? Number(state) : undefined),
};

export interface Call {
  verb: string;
  data: Record<string, unknown>;
}

/** These act and are done, so no state of theirs says that they worked. */
export function isMomentary({ domain }: HomeEntity): boolean {
  return ["scene", "script", "button", "input_button"].includes(domain);
}

function effectOn(before: HomeEntity, { verb, data }: Call): Effect | undefined {
  if (isMomentary(before)) return undefined;
  if (verb === "turn_on" && (data.brightness === 0 || data.brightness_pct === 0)) return EFFECTS.turn_off;
  if (verb !== "toggle") return EFFECTS[verb];
  if (before.domain === "cover" || before.domain === "valve") return undefined;
  return OFF.test(before.state) ? EFFECTS.turn_on : EFFECTS.turn_off;
}

export function isNeedless(entity: HomeEntity, call: Call): boolean {
  // An assumed state is only the last command sent, and a cover that is "open" may be open a crack.
  if (entity.attributes.assumed_state || call.verb.startsWith("open_") || Object.keys(call.data).length > 0)
    return false;
  return effectOn(entity, call)?.states.test(entity.state) ?? false;
}

/** Whether the entity shows the call's effect. Undefined when its state cannot tell. */
export function hasFollowed(before: HomeEntity, now: HomeEntity, call: Call): boolean | undefined {
  const effect = effectOn(before, call);
  if (effect && !effect.states.test(now.state)) return false;
  const readable = Object.entries(call.data).filter(([field]) => valueOf(field, now) !== undefined);
  // Devices round what they are given, so any movement counts.
  const isSet = ([field, value]: [string, unknown]): boolean =>
    String(valueOf(field, now)) === String(value) || valueOf(field, now) !== valueOf(field, before);
  if (readable.length > 0) return readable.every(isSet);
  return effect || now.updatedAt !== before.updatedAt ? true : undefined;
}

function valueOf(field: string, entity: HomeEntity): unknown {
  const value = SHOWS_IN[field] ? SHOWS_IN[field](entity) : entity.attributes[field];
  return typeof value === "object" ? undefined : value;
}

/** The calls that put the entities back as they were, as far as their states tell. */
export function undoOf(entities: HomeEntity[], call: Call): string | false {
  const byCall = new Map<string, string[]>();
  for (const entity of entities) {
    const reversal = reversalOf(entity, call);
    const key = JSON.stringify(reversal);
    if (reversal) byCall.set(key, [...(byCall.get(key) ?? []), entity.id]);
  }
  const calls = [...byCall].map(([key, ids]) =>
    callOf("home_assistant_call", { name: ids.join(","), ...JSON.parse(key) }),
  );
  return calls.join("; ") || false;
}

function reversalOf(before: HomeEntity, call: Call): { service: string; data?: string } | undefined {
  const effect = effectOn(before, call);
  if (effect?.opposite && !effect.states.test(before.state)) return { service: effect.opposite };
  if (call.verb === "toggle") return { service: "toggle" };
  const earlier = Object.keys(call.data)
    .map((field) => [field, valueOf(field, before)])
    .filter(([, value]) => value !== undefined);
  return earlier.length > 0 ? { service: call.verb, data: JSON.stringify(Object.fromEntries(earlier)) } : undefined;
}
