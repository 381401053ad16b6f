import { lineFilter } from "./filter.js";
import { httpStatusOf, type Level, levelOf } from "./level.js";
import type { LogLine } from "./lines.js";

/** Lines that differ only in their numbers and ids. */
export interface Pattern {
  level: Level;
  count: number;
  latest: LogLine;
}

const VARIABLE_PARTS = /\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b[0-9a-f]{8,}\b|\d+/g;
const MOST_PATTERNS_A_LEVEL = 1000;
/** Docker and containerd store a longer line in several pieces. */
const LONGEST_PIECE = 16 * 1024;

/** Reads one log in bounded memory: its patterns, its last lines and how much there was. */
export class Fold {
  linesRead = 0;
  /** Lines as container runtimes count them in a tail. */
  piecesRead = 0;
  charactersRead = 0;
  matches = 0;
  oldest?: number;
  /** Lines whose pattern gave way to newer ones. */
  forgotten = 0;
  private readonly byLevel: Record<Level, Map<string, Pattern>> = {
    error: new Map(),
    warning: new Map(),
    routine: new Map(),
  };
  private recent: LogLine[] = [];
  private readonly visibleText: (raw: string) => string | undefined;

  constructor(
    search: string | undefined,
    private readonly tailLength: number,
  ) {
    this.visibleText = lineFilter(search);
  }

  get patterns(): Pattern[] {
    return Object.values(this.byLevel).flatMap((patterns) => [...patterns.values()]);
  }

  get tail(): LogLine[] {
    return this.recent.slice(-this.tailLength);
  }

  add({ text: raw, time }: LogLine): void {
    this.linesRead++;
    this.piecesRead += Math.ceil(raw.length / LONGEST_PIECE) || 1;
    this.charactersRead += raw.length + 1;
    this.oldest ??= time;
    const text = this.visibleText(raw);
    if (text === undefined) return;
    this.matches++;
    const line = { text, time };
    if (this.recent.push(line) > 2 * this.tailLength) this.recent = this.tail;
    this.count(line);
  }

  private count(line: LogLine): void {
    const start = line.text.slice(0, 1000);
    const key = (httpStatusOf(start) ?? "") + start.replace(VARIABLE_PARTS, "#");
    const known = this.byLevel.routine.get(key) ?? this.byLevel.error.get(key) ?? this.byLevel.warning.get(key);
    if (known) {
      known.count++;
      known.latest = line;
      return;
    }
    const level = levelOf(line.text);
    const patterns = this.byLevel[level];
    if (patterns.size >= MOST_PATTERNS_A_LEVEL) this.forgetRarest(patterns);
    patterns.set(key, { level, count: 1, latest: line });
  }

  private forgetRarest(patterns: Map<string, Pattern>): void {
    for (const [key, pattern] of [...patterns].sort((a, b) => a[1].count - b[1].count).slice(0, patterns.size / 2)) {
      this.forgotten += pattern.count;
      patterns.delete(key);
    }
  }
}
