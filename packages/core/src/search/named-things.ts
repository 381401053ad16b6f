import { survey } from "../across/survey.js";
import type { Thing } from "../across/graph.js";
import { cached } from "../cached.js";
import { groupBy } from "../collections.js";
import type { Lab } from "../lab/lab.js";

/** Names only improve the order, so a slow system is not waited for, and old ones will do. */
const [LIMIT, KEPT_FOR] = [1500, 60_000];

const loaders = new WeakMap<Lab, () => Promise<Map<string, Thing[]>>>();

/** The things in the lab that go by any of these words, by word. */
export async function thingsNamed(lab: Lab, words: string[]): Promise<Map<string, Thing[]>> {
  const load = loaders.get(lab) ?? cached(lab.closing, KEPT_FOR, () => thingsByName(lab));
  loaders.set(lab, load);
  const all = await load();
  return new Map(words.filter((word) => all.has(word)).map((word) => [word, all.get(word) ?? []]));
}

async function thingsByName(lab: Lab): Promise<Map<string, Thing[]>> {
  const { graph } = await survey(lab, LIMIT);
  return groupBy(graph.things, ({ entity }) => entity.name.toLowerCase());
}
