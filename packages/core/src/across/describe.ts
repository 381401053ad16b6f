import { count, some } from "../answer/format.js";
import { groupBy } from "../collections.js";
import { findAll } from "../input/names.js";
import type { Graph, Thing } from "./graph.js";
import { keysInText, typeOfKey } from "./keys.js";

export function fullNameOf({ entity: { name, namespace } }: Thing): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** "pod media/plex-0", with its instance where a system has several. */
export function labelOf(thing: Thing): string {
  return `${thing.entity.kind} ${fullNameOf(thing)}${thing.instance.name ? ` [${thing.instance.name}]` : ""}`;
}

export function labelWithState(thing: Thing): string {
  return thing.entity.state ? `${labelOf(thing)} (${thing.entity.state})` : labelOf(thing);
}

/** "node k3s-2", "14 pods (a, b and 12 more)": one phrase for each kind. */
export function tally(things: Iterable<Thing>, namesShown: number): string[] {
  return [...groupBy(things, ({ entity }) => entity.kind)].map(([kind, members]) => {
    if (members.length === 1 && members[0]) return labelOf(members[0]);
    const counted = count(members.length, kind, pluralOf(kind));
    return namesShown > 0 ? `${counted} (${some(members.map(fullNameOf), namesShown)})` : counted;
  });
}

function pluralOf(kind: string): string {
  if (/[^aeiou]y$/.test(kind)) return `${kind.slice(0, -1)}ies`;
  return /(?:s|x|ch)$/.test(kind) ? `${kind}es` : `${kind}s`;
}

export function valuesOf({ keys }: Thing, type: "url" | "ip" | "endpoint"): string[] {
  return keys.filter((key) => typeOfKey(key) === type).map((key) => key.slice(type.length + 1));
}

/** What a person means by a name, an address or a URL. A miss is an error that suggests near names. */
export function thingsCalled(text: string, graph: Graph): Thing[] {
  const named = graph.things.filter(({ entity }) => entity.name === text || entity.privateIps?.includes(text));
  const found = new Set([...graph.withFirstKey([`ref ${text}`, ...keysInText(text)]), ...named]);
  if (found.size > 0) return [...found];
  return findAll(text, graph.things, {
    what: "app, machine, address or URL",
    names: (thing) => [
      thing.entity.name,
      thing.entity.namespace && fullNameOf(thing),
      ...valuesOf(thing, "url"),
      idOf(thing),
    ],
  });
}

/** Some systems number their things, and people use the numbers. */
function idOf({ entity }: Thing): string | undefined {
  return /\/(\d+)$/.exec(entity.ref)?.[1];
}
