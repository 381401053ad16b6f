import { count } from "@homelab/mcp-core";
import type { Subject, Title } from "./apps/arr-schemas.js";
import type { Item } from "./apps/jellyfin.js";
import { named } from "./apps/text.js";

/** "Metropolis (1927)". Some series carry their year in the title already. */
export function withYear({ title, year }: Pick<Title, "title" | "year">): string {
  return named(year && !title.endsWith(`(${year})`) ? `${title} (${year})` : title);
}

/** One name for records of one title: "Nosferatu (1922)", "Harbour Lights S02E03", "Harbour Lights S02 (8 episodes)". */
export function titleOf(subjects: Subject[]): string | undefined {
  const { series, movie } = subjects[0] ?? {};
  if (movie) return withYear(movie);
  if (!series) return undefined;
  const episodes = subjects.flatMap(({ episode }) => episode ?? []);
  const seasons = distinct(episodes.map(({ seasonNumber }) => `S${twoDigits(seasonNumber)}`));
  const numbers = distinct(episodes.map((one) => `S${twoDigits(one.seasonNumber)}E${twoDigits(one.episodeNumber)}`));
  const which = numbers.length > 2 ? `${seasons.join(", ")} (${count(numbers.length, "episode")})` : numbers.join(", ");
  return `${named(series.title)} ${which}`.trim();
}

/** A Jellyfin item in the terms of Sonarr and Radarr. */
export function subjectOfItem(item: Item): Subject {
  const { Name, SeriesName, AlbumArtist, ProductionYear, ParentIndexNumber: season, IndexNumber: number } = item;
  if (!SeriesName) return { movie: { title: [AlbumArtist, Name].filter(Boolean).join(": "), year: ProductionYear } };
  const isNumbered = season != null && number != null;
  return {
    series: { title: SeriesName },
    episode: isNumbered ? { seasonNumber: season, episodeNumber: number } : null,
  };
}

function twoDigits(number: number): string {
  return String(number).padStart(2, "0");
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts)].sort();
}
