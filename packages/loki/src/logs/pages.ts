import { currentScope, explain, withDeadline } from "@homelab/mcp-core";
import type { Entry, LokiClient } from "../client.js";
import { HOUR, nanoseconds, type Window } from "../window.js";

export interface Reading {
  /** Oldest first. */
  entries: Entry[];
  /** Nothing older is left in the window. */
  isComplete: boolean;
  /** Why reading ended before it had enough. */
  interruption?: string;
  /** More lines than a page holds share one timestamp, and Loki has no way to ask for the rest of them. */
  hasSkipped?: boolean;
  /** How far back lines were read, if that is further than the oldest entry. */
  reach?: bigint;
}

export interface Wanted {
  most: number;
  /** Of the entries so far, oldest first, those that count. */
  keep(entries: Entry[]): Entry[];
}

/** The most lines that are read for stages that Loki is not given. */
export const MOST_SCANNED = 50_000;
/** The share of the call's remaining time that pages after the first may take. */
const TIME_SHARE = 0.5;
/**
 * Loki runs a query an hour at a time, and cancels the older hours once a page is full. Each cancelled worker pauses
 * for up to five seconds, so a page that follows a full one stays within its hour.
 */
const SPLIT = nanoseconds(HOUR);

/** The newest entries of several queries together. Loki has no cursor, so each page moves the window's end back. */
export async function readBackwards(
  client: LokiClient,
  queries: string[],
  { start, end }: Window,
  { most, keep }: Wanted,
): Promise<Reading> {
  const { pageSize } = client.settings;
  const readPage = async (part: Window): Promise<Entry[]> => {
    const pages = await Promise.all(queries.map((query) => client.entries(query, part, pageSize)));
    return pages.flat().sort(newestFirst).slice(0, pageSize).reverse();
  };
  let entries: Entry[] = [];
  let hasSkipped = false;
  const result = (rest: Omit<Reading, "entries">): Reading => {
    const kept = keep(entries);
    return { ...rest, hasSkipped, entries: kept.slice(-most), isComplete: rest.isComplete && kept.length <= most };
  };

  /** Adds the page's entries, and gives the part of the window to read next. */
  const take = (page: Entry[], part: Window): Window => {
    if (page.length < pageSize) {
      entries = page.concat(entries);
      return { start, end: part.start };
    }
    // A full page may hold only some of the lines at its oldest timestamp, so the next one reads them all again.
    const boundary = page[0]?.time ?? start;
    const newer = page.filter(({ time }) => time > boundary);
    const isOneInstant = newer.length === 0;
    hasSkipped ||= isOneInstant;
    entries = (isOneInstant ? page : newer).concat(entries);
    const before = isOneInstant ? boundary : boundary + 1n;
    const hourBegan = ((before - 1n) / SPLIT) * SPLIT;
    return { start: hourBegan > start ? hourBegan : start, end: before };
  };

  let next = take(await readPage({ start, end }), { start, end });
  const stopAt = Date.now() + Math.min(60_000, (currentScope().deadline - Date.now()) * TIME_SHARE);
  while (next.end > start) {
    if (entries.length > most && keep(entries).length > most) return result({ isComplete: false });
    try {
      const part = next;
      next = take(await withDeadline("Loki", Math.max(0, stopAt - Date.now()), () => readPage(part)), part);
    } catch (error) {
      currentScope().signal.throwIfAborted();
      return result({ isComplete: false, interruption: Date.now() >= stopAt ? "time ran out" : explain(error) });
    }
  }
  return result({ isComplete: true });
}

/** Like `readBackwards`, for stages that may drop most of what is kept: it reads further while too few are left. */
export async function readRefined(
  client: LokiClient,
  queries: string[],
  window: Window,
  { most, keep }: Wanted,
  refine: (entries: Entry[]) => Entry[],
): Promise<Reading> {
  let best: Reading = { entries: [], isComplete: false };
  for (const amount of new Set([most, Math.min(most * 20, MOST_SCANNED), MOST_SCANNED])) {
    const reading = await readBackwards(client, queries, window, { most: amount, keep });
    const refined = refine(reading.entries);
    if (refined.length < best.entries.length) return { ...best, interruption: reading.interruption };
    if (refined.length > most) return { ...reading, entries: refined.slice(-most), isComplete: false };
    best = { ...reading, entries: refined, reach: reading.entries[0]?.time };
    if (reading.isComplete || reading.interruption || refined.length === most) break;
  }
  return best;
}

function newestFirst(a: Entry, b: Entry): number {
  return Number(b.time - a.time);
}
