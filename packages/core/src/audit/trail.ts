import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { callOf } from "../answer/answer.js";
import { messageOf } from "../errors.js";
import type { Log } from "../log.js";
import { blocksFromEnd } from "./blocks.js";

export const AUDIT_FORMAT = 1;

/** "started" is a change's intent, written before it is made; "applied", "failed" or "unknown" follows it. */
export type AuditOutcome =
  | "ok"
  | "error"
  | "refused"
  | "cancelled"
  | "planned"
  | "waiting"
  | "approved"
  | "declined"
  | "started"
  | "applied"
  | "failed"
  | "unknown";

export interface AuditNotes {
  tool: string;
  args?: Record<string, unknown>;
  plan?: string;
  /** The plan's summary. */
  summary?: string;
  /** The refs of the plan's targets. */
  refs?: string[];
  /** How a person consented. */
  approval?: string;
  outcome: AuditOutcome;
  detail?: string;
}

export interface AuditRecord extends AuditNotes {
  v: number;
  time: string;
  caller: string;
  durationMs?: number;
}

export interface AuditFilter {
  since?: Date;
  /** A record's JSON matches each of these. They hold no anchor, because whole blocks of lines are tried first. */
  holding?: RegExp[];
}

/** For `holding`. An argument named plan matches too. */
export const HAS_PLAN = /"plan":/;

type NewRecord = Omit<AuditRecord, "v" | "time">;

const ROTATED = /^audit-.+\.jsonl$/;
const ROTATED_KEPT = 20;

/** `audit.jsonl`. Each record is one append to a freshly opened file, so several servers can share it. */
export class AuditTrail {
  private readonly file: string;
  private hasWarned = false;
  /** While the file has this size, its last line is ours and whole. */
  private sizeAfterOwnRecord = 0;

  constructor(
    private readonly folder: string,
    private readonly log: Log,
    private readonly rotateAt = 5 * 1024 * 1024,
  ) {
    this.file = join(folder, "audit.jsonl");
  }

  /** Records a call. Reads go on working on a full or read-only disk. */
  note(record: NewRecord): void {
    try {
      this.append(record, false);
    } catch (error) {
      if (!this.hasWarned)
        this.log("warn", `Cannot write the audit trail, so changes will be refused: ${messageOf(error)}`);
      this.hasWarned = true;
    }
  }

  /** Returns once the record is on disk, and throws if it is not. */
  commit(record: NewRecord): void {
    this.append(record, true);
  }

  /** Newest first, across rotated files. Only the lines that pass the filter are parsed. */
  async *read({ since, holding = [] }: AuditFilter = {}): AsyncGenerator<AuditRecord> {
    if (!fs.existsSync(this.folder)) return;
    const isWanted = (text: string): boolean => holding.every((pattern) => pattern.test(text));
    const isOlder = (record?: AuditRecord): boolean => Boolean(since && record && new Date(record.time) < since);
    for (const file of [this.file, ...this.rotatedFiles()]) {
      for await (const block of blocksFromEnd(file)) {
        const lines = isWanted(block) ? block.split("\n").filter(isWanted) : [];
        for (const line of lines.reverse()) {
          const record = recordIn(line);
          if (isOlder(record)) return;
          if (record) yield record;
        }
        if (since && isOlder(recordIn(block.slice(0, block.indexOf("\n"))))) return;
      }
    }
  }

  private append(record: NewRecord, isDurable: boolean): void {
    const size = fs.statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
    if (size === 0) fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const isTorn = size > 0 && size !== this.sizeAfterOwnRecord && !this.endsLineAt(size);
    const json = JSON.stringify({ v: AUDIT_FORMAT, time: new Date().toISOString(), ...record });
    const line = `${isTorn ? "\n" : ""}${json}\n`;
    fs.appendFileSync(this.file, line, { mode: 0o600, flush: isDurable });
    this.sizeAfterOwnRecord = size + Buffer.byteLength(line);
    if (!isDurable && size > this.rotateAt) this.rotate();
  }

  private endsLineAt(size: number): boolean {
    // Another server may have rotated the file just now, and "a+" then makes the next one.
    const descriptor = fs.openSync(this.file, "a+", 0o600);
    try {
      const lastByte = Buffer.from("\n");
      fs.readSync(descriptor, lastByte, 0, 1, size - 1);
      return lastByte.toString() === "\n";
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** Each file gets a name of its own, so two servers that rotate at once overwrite nothing. */
  private rotate(): void {
    if ((fs.statSync(this.file, { throwIfNoEntry: false })?.size ?? 0) <= this.rotateAt) return;
    const time = new Date().toISOString().replace(/[:.]/g, "");
    fs.renameSync(this.file, join(this.folder, `audit-${time}-${randomUUID().slice(0, 8)}.jsonl`));
    for (const file of this.rotatedFiles().slice(ROTATED_KEPT)) fs.rmSync(file, { force: true });
  }

  private rotatedFiles(): string[] {
    const names = fs.readdirSync(this.folder).filter((name) => ROTATED.test(name));
    return names
      .sort()
      .reverse()
      .map((name) => join(this.folder, name));
  }
}

function recordIn(line: string): AuditRecord | undefined {
  try {
    return line ? JSON.parse(line) : undefined;
  } catch {
    // A line torn by a crash or a full disk.
    return undefined;
  }
}

export function describeCall({ tool, summary, args = {} }: AuditRecord): string {
  const flat = Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "object" ? JSON.stringify(value) : value,
  ]);
  return summary ? `${tool}: ${summary}` : callOf(tool, Object.fromEntries(flat));
}
