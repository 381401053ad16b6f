import { LabError, nearest, quote, some } from "@homelab/mcp-core";
import { type Home, type HomeEntity, memberIdsOf } from "../entities.js";
import { areaNamesOf, describeAreas, wordsOf } from "../search.js";

/**
 * What a name means in a change, with no guessing: entity ids, one entity's whole name, a kind in an area
 * ("office lights"), or every one of a kind ("all lights"). `canDo` settles a name that several entities share.
 */
export function targetsFor(
  name: string,
  home: Home,
  canDo: (entity: HomeEntity) => boolean,
  domain?: string,
): HomeEntity[] {
  const ids = name.split(",").map((id) => id.trim());
  if (ids.every((id) => /^[a-z_]+\.\w+$/.test(id)))
    return [...new Set(ids)].map((id) => home.byId.get(id) ?? miss(id, home));

  const wanted = phraseOf(name);
  const isAll = /^(?:all|every)\b/i.test(name.trim());
  const inAreas = home.entities.filter((entity) => {
    if (entity.isSecondary) return false;
    const places = isAll ? ["", ...areaNamesOf(entity)] : areaNamesOf(entity);
    // A service such as light.turn_off already says which kind is meant.
    const kinds = entity.domain === domain ? ["", ...kindsOf(entity)] : kindsOf(entity);
    return places.some((place) => kinds.some((kind) => wanted !== "" && phraseOf(`${place} ${kind}`) === wanted));
  });
  // "Office light" may be one lamp's name while "office lights" means the room, so plurals count here.
  const spelling = (text: string): string => text.trim().toLowerCase().replace(/^the /, "");
  const named = home.entities.filter((entity) => spelling(entity.name) === spelling(name));
  const able = named.filter(canDo);
  if (able.length > 1) {
    throw new LabError(
      "ambiguous",
      `${quote(name)} matches ${able.length}: ${some(
        able.map(({ id }) => id),
        10,
      )}`,
      {
        fix: "Give entity ids, parted by commas.",
      },
    );
  }
  return [able, inAreas, named.slice(0, 1)].find((found) => found.length > 0) ?? miss(name, home);
}

function phraseOf(text: string): string {
  return wordsOf(text).sort().join(" ");
}

/** Only exact kinds: a garage door is a cover too, but nobody means it by "blinds". */
function kindsOf({ domain, attributes: { device_class: deviceClass } }: HomeEntity): string[] {
  const isNarrowed = typeof deviceClass === "string" && (domain === "cover" || domain === "media_player");
  return isNarrowed ? [domain, deviceClass] : [domain];
}

function miss(name: string, home: Home): never {
  const near = nearest(
    name,
    home.entities.flatMap((entity) => [entity.id, entity.name]),
  );
  const hint = near.length > 0 ? `Did you mean ${near.join(" or ")}? ` : "";
  const fix = `${hint}For an area, add the kind, such as "<area> lights". ${describeAreas(home)}`;
  throw new LabError("not-found", `No entity, or kind of entity in an area, named ${quote(name)}`, { fix });
}

/** The entities' ids and those of all that their groups and scenes hold, at any depth. */
export function reachOf(entities: HomeEntity[], home: Home): string[] {
  const reached = new Set(entities.map(({ id }) => id));
  for (const id of reached) {
    const entity = home.byId.get(id);
    for (const member of entity ? memberIdsOf(entity) : []) reached.add(member);
  }
  return [...reached];
}
