import type { DemoEntity } from "./story.js";

const SWITCHING = ["turn_on", "turn_off", "toggle"];
const VERBS: Record<string, string[]> = {
  homeassistant: SWITCHING,
  light: SWITCHING,
  switch: SWITCHING,
  script: SWITCHING,
  media_player: SWITCHING,
  scene: ["turn_on"],
  lock: ["lock", "unlock"],
  climate: ["set_temperature"],
};
const STATE_AFTER: Record<string, string> = { turn_on: "on", turn_off: "off", lock: "locked", unlock: "unlocked" };

export const SERVICE_LIST = Object.entries(VERBS).map(([domain, verbs]) => ({
  domain,
  services: Object.fromEntries(verbs.map((verb) => [verb, { fields: {}, target: { entity: [{ domain: [domain] }] } }])),
}));

export function hasService(domain: string, verb: string): boolean {
  return VERBS[domain]?.includes(verb) ?? false;
}

/** Ids that do not exist, or are unavailable, are passed over without a word. */
export function perform(all: DemoEntity[], verb: string, ids: string[], data: Record<string, unknown>): void {
  for (const entity of all.filter(({ id, state, isDeaf }) => ids.includes(id) && state !== "unavailable" && !isDeaf)) {
    const { attributes } = entity;
    if (Array.isArray(attributes.entity_id)) perform(all, verb, attributes.entity_id, data);
    const toggled = entity.state === "on" ? "off" : "on";
    const state = verb === "toggle" ? toggled : (STATE_AFTER[verb] ?? entity.state);
    if (entity.id.startsWith("light.")) {
      const brightness = data.brightness_pct ? Math.round(Number(data.brightness_pct) * 2.55) : attributes.brightness;
      attributes.brightness = state === "on" ? (brightness ?? 255) : null;
    }
    if (data.temperature) attributes.temperature = data.temperature;
    entity.past = [...(entity.past ?? []), [(Date.now() - entity.changedAt) / 60_000, entity.state]];
    entity.changedAt = Date.now();
    if (entity.id.startsWith("scene.")) entity.state = new Date().toISOString();
    else if (!entity.id.startsWith("script.")) entity.state = state;
  }
}
