import { groupBy } from "@homelab/mcp-core";
import type { Rules } from "./client.js";
import { type Home, type HomeEntity, isUnavailable, memberIdsOf } from "./entities.js";

/** A physical device with its entities, or an entity that belongs to none. */
export interface Unit {
  ref: string;
  name: string;
  area?: string;
  entities: HomeEntity[];
}

export interface Troubles {
  /** Newest first. */
  unavailable: (Unit & { since: number })[];
  /** Flattest first. */
  flat: (Unit & { level: string })[];
}

export function unitsOf({ entities }: Home): Unit[] {
  // A group only repeats its members, and a restored entity without a device is the remains of a deleted one.
  const real = entities.filter(
    (entity) => memberIdsOf(entity).length === 0 && (entity.device || !entity.attributes.restored),
  );
  return [...groupBy(real, ({ device, id }) => device?.id ?? id)].map(([id, members]) => {
    const [{ device, name, area }] = members as [HomeEntity];
    return { ref: `home-assistant:device/${id}`, name: device?.name ?? name, area: area?.name, entities: members };
  });
}

/** Devices often have a few entities that never report, so one counts only when its main ones are all gone. */
export function isUnitUnavailable({ entities }: Unit): boolean {
  const main = entities.filter(({ isSecondary }) => !isSecondary);
  return (main.length > 0 ? main : entities).every(isUnavailable);
}

export function troublesIn(home: Home, { isIgnored, lowBattery }: Rules): Troubles {
  const watched = unitsOf(home).filter(
    ({ name, entities }) => !isIgnored(name) && !entities.some(({ id }) => isIgnored(id)),
  );
  // Televisions and speakers are unavailable whenever they are switched off.
  const unavailable = watched
    .filter((unit) => isUnitUnavailable(unit) && !unit.entities.some(({ domain }) => domain === "media_player"))
    .map((unit) => ({
      ...unit,
      since: Math.max(...unit.entities.filter(isUnavailable).map(({ changedAt }) => Date.parse(changedAt))),
    }));
  const flat = watched.flatMap((unit) => {
    const [level] = unit.entities.flatMap((entity) => flatLevelOf(entity, lowBattery) ?? []).sort();
    return level ? { ...unit, level } : [];
  });
  return {
    unavailable: unavailable.sort((a, b) => b.since - a.since),
    flat: flat.sort((a, b) => a.level.localeCompare(b.level, "en", { numeric: true })),
  };
}

function flatLevelOf({ domain, state, attributes, platform }: HomeEntity, threshold: number): string | undefined {
  // A phone is charged daily.
  if (platform === "mobile_app" || domain === "person" || domain === "device_tracker") return undefined;
  const isBattery = attributes.device_class === "battery";
  if (isBattery && domain === "binary_sensor") return state === "on" ? "low" : undefined;
  const level = Number.parseFloat(
    isBattery && attributes.unit_of_measurement === "%" ? state : String(attributes.battery_level),
  );
  return level <= threshold ? `${Math.round(level)}%` : undefined;
}
