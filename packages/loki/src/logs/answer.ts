import {
  ago,
  type Answer,
  count,
  explain,
  groupBy,
  levelOf,
  type LogQuery,
  type LogSource,
  quote,
  readLogs,
} from "@homelab/mcp-core";
import type { Entry, LokiClient } from "../client.js";
import { escapeRegex, lineFilter } from "../logql.js";
import { describeWindow, milliseconds, type Window } from "../window.js";
import { type Reading, readBackwards, readRefined } from "./pages.js";
import { APP_LABELS, MACHINE_LABELS } from "./streams.js";
import { CONTEXT_PATTERNS, visible } from "./visible.js";

export interface LogRequest extends Pick<LogQuery, "search" | "lines"> {
  subject: string;
  /** Log queries that share no line. */
  queries: string[];
  window: Window;
  /** A caller's LogQL, which runs here: `keep` masks what Loki sent, and `refine` runs the stages on that. */
  stages?: Record<"keep" | "refine", (entries: Entry[]) => Entry[]>;
}

const MOST_LINES = 10_000;
const MOST_OLDER_ERRORS = 2000;
const MOST_SOURCES = 12;
/** A coarse net for Loki to cast. `levelOf` decides about what it catches. */
const ERROR_PATTERNS = [
  "err|fatal|ftl|crit|panic|emerg|severe|exception|traceback|fail|segfault|denied|refused",
  "cannot|unable to|could not|no space left|out of memory|timed out",
  String.raw`^[EF]\d{4} |[ =:]5\d\d\b`,
];

/** Reads the newest lines of a window and, if there are more, has Loki look through the rest for errors. */
export async function answerLogs(client: LokiClient, request: LogRequest): Promise<Answer & { isEmpty: boolean }> {
  const { subject, search, lines, window } = request;
  const terms = (search ?? "").split("|").flatMap((term) => term.trim() || []);
  const queries = terms.length > 0 ? filtered(request.queries, terms.map(escapeRegex)) : request.queries;
  // Loki also finds a term inside a secret. Such lines go before anything is counted, or the count would confirm a guess.
  const keep = request.stages?.keep ?? ((entries: Entry[]) => visible(entries, terms.join("|") || undefined));
  const refine = request.stages?.refine ?? ((entries: Entry[]) => entries);
  const newest = await readRefined(client, queries, window, { most: lines ?? MOST_LINES, keep }, refine);

  const oldest = newest.reach ?? newest.entries[0]?.time ?? window.end;
  const isWorthLooking = !newest.isComplete && !lines && oldest > window.start;
  const older = isWorthLooking
    ? await readErrors(client, queries, { ...window, end: oldest }, (all) => refine(keep(all)))
    : undefined;
  const entries = [...(older?.entries ?? []), ...newest.entries];
  const { sections = [], more } = await readLogs(subject, sourcesOf(entries), { lines });

  const found = `${describeAmount(newest)}${terms.length > 0 ? ` with ${quote(terms.join("|"))}` : ""}`;
  const newestReach = newest.isComplete || oldest === window.end ? "" : `, back to ${ago(milliseconds(oldest))}`;
  const notes = [
    newest.interruption && `Older lines were not read: ${newest.interruption}`,
    older && describeErrors(older),
    newest.hasSkipped &&
      `At least ${client.settings.pageSize} lines share one timestamp; any more of them were not read.`,
  ];
  return {
    summary: `${subject}: ${found} ${describeWindow(window)}${newestReach}.`,
    sections: [{ lines: notes.flatMap((note) => note || []) }, ...sections],
    more,
    isEmpty: entries.length === 0 && newest.isComplete,
  };
}

/** The newest lines of a window that look like errors. */
export async function readErrors(
  client: LokiClient,
  queries: string[],
  window: Window,
  keep: (entries: Entry[]) => Entry[] = visible,
): Promise<Reading> {
  const wanted = {
    most: MOST_OLDER_ERRORS,
    keep: (entries: Entry[]) => keep(entries).filter(({ text }) => levelOf(text) === "error"),
  };
  return readBackwards(client, filtered(queries, ERROR_PATTERNS), window, wanted).catch((error: unknown) => ({
    entries: [],
    isComplete: false,
    interruption: explain(error),
  }));
}

function filtered(queries: string[], patterns: string[]): string[] {
  return queries.map((query) => `${query}\n${lineFilter([...patterns, ...CONTEXT_PATTERNS])}`);
}

function describeAmount({ entries, isComplete, hasSkipped }: Reading): string {
  if (entries.length === 0) return isComplete ? "no lines" : "no lines so far";
  const amount = count(entries.length, "line");
  if (!isComplete) return `read the newest ${amount}`;
  return hasSkipped ? `read ${amount}` : `read all ${amount}`;
}

function describeErrors({ entries, isComplete, interruption }: Reading): string {
  const [oldest] = entries;
  if (isComplete) return `The rest was searched for errors only: ${entries.length || "none"} found.`;
  if (!oldest) return `The rest could not be searched for errors: ${interruption}`;
  return `Before that, only errors were read: ${entries.length}, back to ${ago(milliseconds(oldest.time))}. For older ones, set until.`;
}

/** Lines are told apart by the first label that differs among them. */
function sourcesOf(entries: Entry[]): LogSource[] {
  const streams = [...new Set(entries.map(({ labels }) => labels))];
  const telling = [...APP_LABELS, ...MACHINE_LABELS, "namespace"].find((label) => {
    const values = new Set(streams.map((stream) => stream[label]));
    const isPerPod = label.includes("pod");
    return !values.has(undefined) && values.size > 1 && (!isPerPod || values.size <= MOST_SOURCES);
  });
  return [...groupBy(entries, ({ labels }) => (telling && labels[telling]) ?? "")].map(([label, own]) => ({
    label,
    async *read({ tail }) {
      yield own.slice(-tail).map(({ text, time }) => ({ text, time: milliseconds(time) }));
    },
  }));
}
