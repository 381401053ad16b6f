import type { Instance } from "../lab/instance.js";
import { type Entity, type Identity, LAYERS, type Link } from "../plugin/facets.js";
import { type Key, KEY_TYPES, keysInText, keysOf, type KeyType, typeOfKey } from "./keys.js";

/** One system's view of one thing. Views are linked, never merged. */
export interface Thing {
  entity: Entity;
  instance: Instance;
  keys: Key[];
  needs: Edge[];
  neededBy: Edge[];
}

export interface Edge {
  from: Thing;
  to: Thing;
  relation: Link["relation"];
  /** Set between two views of one machine: the key that matched. */
  matchedBy?: KeyType;
}

/** Every system's inventory, joined by identity keys. */
export class Graph {
  readonly things: Thing[] = [];
  private readonly byKey = new Map<Key, Thing[]>();
  private readonly aliasOf = new Map<Key, Key>();

  constructor(inventories: { instance: Instance; value: Entity[] }[], aliases: Record<string, string[]> = {}) {
    for (const [name, others] of Object.entries(aliases)) {
      for (const key of [name, ...others].flatMap(keysInText)) this.aliasOf.set(key, `alias ${name}`);
    }
    for (const { instance, value } of inventories) for (const entity of value) this.add(entity, instance);
    for (const thing of this.things) {
      if (thing.entity.layer) this.linkToLowerLayers(thing);
      for (const { relation, to } of thing.entity.needs ?? []) {
        for (const target of this.targetsOf(to, thing)) connect({ from: thing, to: target, relation });
      }
    }
  }

  /** The things that share the identity's strongest known key. */
  resolve(identity: Identity, near?: Instance): Thing[] {
    return this.withFirstKey(keysOf(identity), near);
  }

  /** What a finding or event is about. Several refs mean several things; other keys all describe one. */
  subjectsOf(about: Identity, near?: Instance): Thing[] {
    const each = Array.isArray(about.ref) ? about.ref.flatMap((ref) => this.resolve({ ref }, near)) : [];
    return each.length > 0 ? each : this.resolve(about, near);
  }

  withFirstKey(keys: Key[], near?: Instance): Thing[] {
    for (const key of keys) {
      const found = this.byKey.get(this.aliasOf.get(key) ?? key);
      if (!found) continue;
      // Refs repeat between instances of a system, and one never means another's.
      const meant =
        near && key.startsWith("ref ")
          ? found.filter(({ instance }) => instance === near || instance.plugin !== near.plugin)
          : found;
      if (meant.length > 0) return meant;
    }
    return [];
  }

  private add(entity: Entity, instance: Instance): void {
    const own = entity.identity ? keysOf(entity.identity) : [];
    const aliases = own.flatMap((key) => this.aliasOf.get(key) ?? []);
    const thing: Thing = { entity, instance, keys: [...new Set([...aliases, ...own])], needs: [], neededBy: [] };
    this.things.push(thing);
    for (const key of [`ref ${entity.ref}` as const, ...thing.keys]) {
      const others = this.byKey.get(key);
      if (others) others.push(thing);
      else this.byKey.set(key, [thing]);
    }
  }

  private targetsOf(identity: Identity, from: Thing): Thing[] {
    const found = this.resolve(identity, from.instance).filter((thing) => thing !== from);
    if (identity.ref || found.length < 2) return found;
    // What is reached at a machine's address needs that machine, not the cluster or engine on it.
    const below = found.filter(({ entity }) => entity.layer !== "platform");
    return preferRunning(below.length > 0 ? below : found);
  }

  private linkToLowerLayers(thing: Thing): void {
    for (const layer of LAYERS.slice(LAYERS.findIndex((name) => name === thing.entity.layer) + 1)) {
      for (const type of KEY_TYPES) {
        const sharing = thing.keys.filter((key) => typeOfKey(key) === type).flatMap((key) => this.byKey.get(key) ?? []);
        const views = [...new Set(sharing)].filter(
          (other) => other.entity.layer === layer && (type === "alias" || !haveOtherUuids(thing, other)),
        );
        for (const to of preferRunning(views)) connect({ from: thing, to, relation: "runs on", matchedBy: type });
        if (views.length > 0) break;
      }
    }
  }
}

function connect(edge: Edge): void {
  edge.from.needs.push(edge);
  edge.to.neededBy.push(edge);
}

/** A stopped clone often keeps the name and address of the machine that replaced it. */
function preferRunning(things: Thing[]): Thing[] {
  return things.filter(
    ({ entity }) =>
      !entity.isDown || !things.some((other) => other.entity.layer === entity.layer && !other.entity.isDown),
  );
}

function haveOtherUuids(a: Thing, b: Thing): boolean {
  const [ours, theirs] = [a, b].map(({ keys }) => keys.find((key) => typeOfKey(key) === "uuid"));
  return ours !== undefined && theirs !== undefined && ours !== theirs;
}

/** The starting things and all that can be reached from them, nearest first. */
export function reach(starts: Iterable<Thing>, step: (thing: Thing) => Thing[]): Set<Thing> {
  const reached = new Set(starts);
  for (const thing of reached) for (const next of step(thing)) reached.add(next);
  return reached;
}

export function dependenciesOf(thing: Thing): Thing[] {
  return thing.needs.map(({ to }) => to);
}

export function dependentsOf(thing: Thing): Thing[] {
  return thing.neededBy.map(({ from }) => from);
}

/** The same machine as other systems see it. */
export function otherViewsOf(thing: Thing): Thing[] {
  return [...thing.needs, ...thing.neededBy]
    .filter((edge) => edge.matchedBy)
    .map(({ from, to }) => (from === thing ? to : from));
}

/** One that works is enough. */
export function isRedundant({ relation }: Edge): boolean {
  return relation === "has" || relation === "routes to";
}

export function isReplica({ relation, to }: Edge): boolean {
  return (
    relation === "has" &&
    !to.needs.some((edge) => edge.relation === "has") &&
    to.needs.some((edge) => edge.relation === "runs on")
  );
}

export function ownersOf(thing: Thing): Thing[] {
  // A replica that waits for a place runs on nothing yet.
  const isUnplaced = thing.entity.isDown && !thing.needs.some(({ relation }) => relation === "has");
  return thing.neededBy
    .filter((edge) => isReplica(edge) || (isUnplaced && edge.relation === "has"))
    .map(({ from }) => from);
}
