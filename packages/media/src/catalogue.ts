import type { Title } from "./apps/arr-schemas.js";
import type { Arr } from "./apps/arr.js";
import { type Asked, askEach } from "./apps/ask.js";

/** A title as one *arr knows it. */
export interface Hit {
  arr: Arr;
  title: Title;
  /** "tmdb:19", which names it beyond doubt. */
  id: string;
}

/** Lookups go to the internet. */
const LOOKUP_LIMIT = 15_000;

/** Looks a title up in each *arr that could know it. `refine` can fetch more within the same deadline. */
export function lookUp(arrs: Arr[], text: string, refine = async (hits: Hit[]) => hits): Promise<Asked<Hit[]>> {
  const catalogue = /^(tvdb|tmdb):\d+$/i.exec(text)?.[1]?.toLowerCase();
  const able = arrs.filter((arr) => !catalogue || arr.catalogue === catalogue);
  const ask = async (arr: Arr): Promise<Hit[]> => {
    // Radarr reads a year at the end; Sonarr would search for it as a word.
    const titles = await arr.lookup(arr.kind === "series" ? withoutYear(text) : text);
    return refine(titles.map((title) => ({ arr, title, id: `${arr.catalogue}:${title[`${arr.catalogue}Id`]}` })));
  };
  return askEach(able, ask, LOOKUP_LIMIT);
}

export function withoutYear(text: string): string {
  return text.replace(/(?<=\S) \(\d{4}\)$/, "");
}

/** A lookup does not count a title's files. */
export async function withFiles(hit: Hit): Promise<Hit> {
  return hit.title.id ? { ...hit, title: await hit.arr.title(hit.title.id) } : hit;
}

/** How much of a title in the library is on disk. */
export function holdingOf({ arr, title }: Hit): { text: string; isLacking: boolean } {
  const unmonitored = title.monitored ? "" : ", not monitored";
  if (arr.kind === "series") {
    const [have, wanted] = [title.statistics?.episodeFileCount ?? 0, title.statistics?.episodeCount ?? 0];
    return { text: `${have}/${wanted} episodes${unmonitored}`, isLacking: have < wanted };
  }
  if (title.hasFile) return { text: "downloaded", isLacking: false };
  if (title.isAvailable === false) return { text: `not out yet${unmonitored}`, isLacking: false };
  return { text: `missing${unmonitored}`, isLacking: true };
}
