import { clip, isRecord, percent } from "@homelab/mcp-core";
import * as z from "zod";
import { shownState } from "./privacy.js";
import type { Area, Placement } from "./registry.js";

export const stateObject = z.object({
  entity_id: z.string(),
  state: z.string(),
  // A record would be copied key by key, for each of thousands of entities.
  attributes: z.custom<Record<string, unknown>>(isRecord),
  last_changed: z.string(),
  last_updated: z.string().optional(),
});

export type StateObject = z.output<typeof stateObject>;

export interface HomeEntity extends Placement {
  id: string;
  domain: string;
  name: string;
  state: string;
  /** Unfiltered: show them only through `shownAttributes`. */
  attributes: Record<string, unknown>;
  changedAt: string;
  updatedAt?: string;
}

export interface Home {
  entities: HomeEntity[];
  byId: Map<string, HomeEntity>;
  areas: Area[];
  /** Why areas and devices are unknown, if they are. */
  gap?: string;
}

export function entityOf(object: StateObject, placement?: Placement): HomeEntity {
  const { entity_id: id, attributes } = object;
  return {
    area: placement?.area,
    device: placement?.device,
    platform: placement?.platform,
    isSecondary: placement?.isSecondary,
    id,
    domain: domainOf(id),
    name: String(attributes.friendly_name ?? id),
    state: shownState(id, object.state, attributes),
    attributes,
    changedAt: object.last_changed,
    updatedAt: object.last_updated,
  };
}

export function domainOf(id: string): string {
  return id.slice(0, id.indexOf("."));
}

export function isUnavailable({ state }: HomeEntity): boolean {
  return state === "unavailable";
}

/** What a group or scene lists. Those that live on a hub, such as Hue scenes, list nothing. */
export function memberIdsOf({ attributes }: HomeEntity): string[] {
  return Array.isArray(attributes.entity_id) ? attributes.entity_id.map(String) : [];
}

const WORDS_FOR_ON_AND_OFF: [deviceClass: RegExp, on: string, off: string][] = [
  [/^(?:door|garage_door|window|opening)$/, "open", "closed"],
  [/^lock$/, "unlocked", "locked"],
  [/^battery$/, "low", "normal"],
  [/^moisture$/, "wet", "dry"],
  [/^(?:motion|occupancy|smoke|gas|carbon_monoxide)$/, "detected", "clear"],
];

/** A state in the dashboard's words: "open" for a door that is "on", and a number with its unit. */
export function wordFor({ domain, attributes }: HomeEntity, state: string): string {
  const words = WORDS_FOR_ON_AND_OFF.find(([deviceClass]) => deviceClass.test(String(attributes.device_class)));
  if (domain === "binary_sensor" && words && /^(?:on|off)$/.test(state)) return state === "on" ? words[1] : words[2];
  const unit = Number.isFinite(Number.parseFloat(state)) ? attributes.unit_of_measurement : undefined;
  return clip(unit ? `${state} ${unit}` : state, 80);
}

/** The state, with the one or two attributes that people mean by it. */
export function describeState(entity: HomeEntity): string {
  const {
    brightness,
    current_temperature: now,
    temperature,
    current_position: position,
    percentage,
  } = entity.attributes;
  const level = position ?? percentage;
  const details = [
    typeof brightness === "number" && percent(brightness, 255),
    typeof level === "number" && `${level}%`,
    typeof now === "number" && `now ${now}°`,
    typeof temperature === "number" && `${now === undefined ? "" : "set to "}${temperature}°`,
  ];
  return [wordFor(entity, entity.state), ...details].filter(Boolean).join(", ");
}
