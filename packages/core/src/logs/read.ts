import * as z from "zod";
import type { Answer, Section } from "../answer/answer.js";
import { ago, bytes, clip, count, quote } from "../answer/format.js";
import { explain } from "../errors.js";
import { timeArgument } from "../input/time.js";
import { redact } from "../scope.js";
import { Fold, type Pattern } from "./fold.js";
import { type Level, shortened } from "./level.js";
import type { LogLine } from "./lines.js";

export interface LogQuery {
  search?: string;
  since?: Date;
  lines?: number;
}

/** The arguments that every logs tool shares. */
export const logArguments = {
  search: z.string().optional().describe("Text to look for, any case; a|b for either"),
  since: timeArgument().optional().describe("Such as 15m or 2h"),
  lines: z.int().min(1).max(5000).optional().describe("A plain tail instead of patterns"),
};

export interface LogSource {
  /** Tells several sources apart: a pod's or container's name. */
  label: string;
  /** The newest `tail` lines since `since`, oldest first, in batches. */
  read(window: { since?: Date; tail: number }): AsyncIterable<LogLine[]>;
}

export interface LogAnswer extends Answer {
  /** The time of the oldest line that was read. */
  oldest?: number;
}

const WINDOW_BYTES = 32 * 1024 * 1024;
/** Upstreams count in lines, so a first read of this many measures how many fill the window. */
const FIRST_READ_LINES = 10_000;
/** A log this short is shown as it is. */
const FEW_LINES = 25;
const LAST_LINES = 3;
const PATTERNS_SHOWN: Record<Level, number> = { error: 12, warning: 5, routine: 6 };
const TITLES: Record<Level, string> = { error: "Errors", warning: "Warnings", routine: "Other lines" };

const LOOKS_LIKE_PATTERN = /\*|\.\+|\\[dswb.]|^\^|\$$|\(\?i\)|\[\w-\w/;

interface Read {
  fold: Fold;
  prefix: string;
  isPartial: boolean;
}

/** Searches logs as streams, and answers with their errors and patterns, or with a plain tail. */
export async function readLogs(subject: string, sources: LogSource[], query: LogQuery): Promise<LogAnswer> {
  const results = await Promise.allSettled(sources.map((source) => readSource(source, query, sources.length)));
  const reads = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const failures = results.flatMap((result, index) =>
    result.status === "rejected" ? [{ label: sources[index]?.label, error: result.reason }] : [],
  );
  if (reads.length === 0 && failures[0]) throw failures[0].error;

  const oldest = Math.min(...reads.map(({ fold }) => fold.oldest ?? Infinity));
  const body =
    query.lines || total(reads, "matches") <= FEW_LINES ? plainTail(reads, query.lines ?? FEW_LINES) : folded(reads);
  const unread = { title: "Not read", lines: failures.map(({ label, error }) => `${label}: ${explain(error)}`) };
  return {
    ...body,
    summary: `${subject}: ${describeReading(reads, query, oldest)}`,
    sections: [unread, ...(body.sections ?? [])],
    oldest: Number.isFinite(oldest) ? oldest : undefined,
  };
}

async function readSource(source: LogSource, query: LogQuery, sourceCount: number): Promise<Read> {
  const readTail = async (tail: number): Promise<Read> => {
    const fold = new Fold(query.search, query.lines ?? FEW_LINES);
    for await (const batch of source.read({ since: query.since, tail })) for (const line of batch) fold.add(line);
    return { fold, prefix: sourceCount > 1 ? `[${source.label}] ` : "", isPartial: fold.piecesRead >= tail };
  };
  if (query.lines && !query.search) return readTail(query.lines);
  const first = await readTail(FIRST_READ_LINES);
  const fitting = Math.floor((WINDOW_BYTES / sourceCount / first.fold.charactersRead) * first.fold.linesRead);
  return first.isPartial && fitting > FIRST_READ_LINES ? readTail(fitting) : first;
}

function total(reads: Read[], measure: "linesRead" | "charactersRead" | "matches" | "forgotten"): number {
  return reads.reduce((sum, { fold }) => sum + fold[measure], 0);
}

function describeReading(reads: Read[], query: LogQuery, oldest: number): string {
  const lines = total(reads, "linesRead");
  const since = query.since ? ` since ${ago(query.since)}` : "";
  if (lines === 0) return `no log lines${since}.`;
  const extent = reads.some((read) => read.isPartial) ? "the newest" : "all";
  const reach = Number.isFinite(oldest) ? `, oldest ${ago(oldest)}` : "";
  const reading = `read ${extent} ${count(lines, "line")}${since} (${bytes(total(reads, "charactersRead"))}${reach})`;
  if (!query.search) return `${reading}.`;
  const matches = total(reads, "matches");
  const hint =
    matches === 0 && LOOKS_LIKE_PATTERN.test(query.search) ? " The search is plain text, not a pattern." : "";
  return `${reading}; ${matches || "none"} with ${quote(query.search)}.${hint}`;
}

function lastLines(reads: Read[], length: number, show: (text: string) => string): Section {
  const lines = reads
    .flatMap(({ fold, prefix }) => fold.tail.map((line) => ({ ...line, prefix })))
    .sort((a, b) => (a.time ?? 0) - (b.time ?? 0))
    .slice(-length);
  const newest = lines.at(-1)?.time;
  return {
    title: newest === undefined ? "Last lines" : `Last lines, newest ${ago(newest)}`,
    quoted: lines.map(({ prefix, text }) => prefix + show(text)),
  };
}

function plainTail(reads: Read[], length: number): Pick<Answer, "sections" | "more"> {
  return { sections: [lastLines(reads, length, (text) => (text.length > 1000 ? clip(text, 1000) : redact(text)))] };
}

function folded(reads: Read[]): Pick<Answer, "sections" | "more"> {
  const patterns = reads.flatMap(({ fold, prefix }) => fold.patterns.map((pattern) => ({ ...pattern, prefix })));
  const levels = (["error", "warning", "routine"] as const).map((level) => {
    const ofLevel = patterns.filter((pattern) => pattern.level === level);
    ofLevel.sort((a, b) => (level === "routine" ? b.count - a.count : (b.latest.time ?? 0) - (a.latest.time ?? 0)));
    return {
      title: TITLES[level],
      shown: ofLevel.slice(0, PATTERNS_SHOWN[level]),
      rest: ofLevel.slice(PATTERNS_SHOWN[level]),
    };
  });
  const forgotten = total(reads, "forgotten");
  const notes = [
    ...(levels[0]?.shown.length ? [] : ["No line looks like an error."]),
    ...(forgotten > 0 ? [`${count(forgotten, "rare older line")} not kept; narrow with search or since.`] : []),
  ];
  const left = levels.filter(({ rest }) => rest.length > 0);
  // Redacting needs this call's secrets, so the remainder is prepared now.
  const remainder = left.map(({ title, rest }) => ({ title, quoted: rest.map(showPattern) }));
  return {
    sections: [
      { lines: notes },
      ...levels.map(({ title, shown }) => ({ title, quoted: shown.map(showPattern) })),
      lastLines(reads, LAST_LINES, (text) => clip(text, 300)),
    ],
    more:
      left.length === 0
        ? undefined
        : {
            what: `more patterns (${left.map(({ title, rest }) => `${title.toLowerCase()} ${rest.length}`).join(", ")})`,
            sections: () => remainder,
          },
  };
}

function showPattern({ count: times, latest, level, prefix }: Pattern & { prefix: string }): string {
  const when = latest.time === undefined || level === "routine" ? "" : ago(latest.time);
  const note = [times > 1 ? `x${times} like this` : "", times > 1 && when ? `last ${when}` : when]
    .filter(Boolean)
    .join(", ");
  return `${note && `(${note}) `}${prefix}${level === "error" ? shortened(latest.text, 400) : clip(latest.text, 200)}`;
}
