import { didYouMean, LabError, quote, some } from "@homelab/mcp-core";
import { type Home, type HomeEntity, wordFor } from "./entities.js";

const FILLERS = new Set(["the", "in", "my", "of", "all", "every"]);
const OTHER_WORDS: Record<string, string[]> = {
  light: ["lamp"],
  climate: ["thermostat", "heating"],
  cover: ["blind", "shutter", "curtain"],
  switch: ["plug"],
  media_player: ["speaker"],
};

/** Lower case, singular, without accents or fillers, so that "the Office Lights" equals "office light". */
export function wordsOf(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .filter((word) => !FILLERS.has(word))
    .map((word) => word.replace(/ies$/, "y").replace(/(?<=ch)es$|(?<=\w\w[^s])s$/, ""));
}

export function areaNamesOf({ area }: HomeEntity): string[] {
  return area ? [area.name, ...area.aliases] : [];
}

/** The entities that have every word in their name, area, device, kind or state. */
export function search(text: string, home: Home): HomeEntity[] {
  const exact = home.byId.get(text.trim());
  if (exact) return [exact];
  const wanted = wordsOf(text);
  const indexed = home.entities.map((entity) => ({ entity, words: searchedWordsOf(entity) }));
  const matchers = [
    (word: string, words: string[]): boolean => words.includes(word),
    (word: string, words: string[]): boolean => words.some((other) => other.startsWith(word)),
  ];
  for (const has of matchers) {
    const hits = indexed.filter(({ words }) => wanted.every((word) => has(word, words)));
    if (hits.length > 0) return hits.map(({ entity }) => entity);
  }
  // "Doors open" may rightly match nothing; a word that nothing goes by is a slip.
  const known = new Set([...indexed.flatMap(({ words }) => words), ...USUAL_STATES]);
  const unknown = wanted.find((word) => !known.has(word));
  if (!unknown) return [];
  const fix = didYouMean(unknown, [...known]).trim() || describeAreas(home);
  throw new LabError("not-found", `No entity has ${quote(unknown)} in its name, area, kind or state`, { fix });
}

const USUAL_STATES = ["on", "off", "open", "closed", "locked", "unlocked", "unavailable", "playing", "wet", "detected"];

export function describeAreas({ areas, gap }: Home): string {
  return gap
    ? `Not checked: ${gap}.`
    : `Areas: ${
        some(
          areas.map(({ name }) => name),
          20,
        ) || "none"
      }.`;
}

function searchedWordsOf(entity: HomeEntity): string[] {
  const { id, name, domain, device, attributes, state } = entity;
  const kinds = [attributes.device_class, ...(OTHER_WORDS[domain] ?? [])];
  return wordsOf([id, name, device?.name, ...areaNamesOf(entity), ...kinds, state, wordFor(entity, state)].join(" "));
}
