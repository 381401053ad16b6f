import * as fs from "node:fs";
import { join } from "node:path";
import { type Arguments, LabError, messageOf, type StepResult } from "@homelab/mcp-core";

export const RUN_FORMAT = 1;
const KEPT_FOR = 30 * 86_400_000;

export interface StepRecord {
  /** A change is "unknown" from just before it is made until its result is in, so a crash leaves it so. */
  status: "done" | "skipped" | "failed" | "refused" | "unknown";
  summary: string;
  check?: string;
  undo?: StepResult["undo"];
  /** Its change is or may be in effect, or else a later step has undone it. Absent if it changed nothing. */
  effect?: "standing" | "undone";
  /** It was the clean-up that undid it, so a resumed run needs it again. */
  isCleanedUp?: boolean;
}

export interface Run {
  v: number;
  /** The id of the plan that last worked on it. */
  id: string;
  runbook: string;
  /** Of the runbook's text. */
  digest: string;
  caller?: string;
  /** The runbook and its arguments, in a line. */
  title: string;
  values: Arguments;
  updatedAt: number;
  /** Absent while it runs, and after a crash. */
  ending?: "finished" | "failed" | "abandoned";
  steps: Record<string, StepRecord | undefined>;
}

/** One file for each run, on disk before and after every step. */
export class Journal {
  constructor(private readonly folder: string) {}

  save(run: Run): void {
    const path = this.pathOf(run.id);
    run.updatedAt = Date.now();
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(`${path}.draft`, JSON.stringify(run), { mode: 0o600, flush: true });
    fs.renameSync(`${path}.draft`, path);
  }

  /** Gives a run to a new plan. Of two plans that resume it at once, only one can rename its file. */
  takeOver(id: string, plan: string): void {
    try {
      fs.renameSync(this.pathOf(id), this.pathOf(plan));
    } catch (error) {
      throw new LabError("refused", `Run ${id} could not be taken over, so no step ran: ${messageOf(error)}`);
    }
  }

  /** Newest first. */
  runsOf(caller?: string): Run[] {
    return this.fileNames()
      .flatMap((name) => (name.endsWith(".json") ? (this.read(name.slice(0, -".json".length)) ?? []) : []))
      .filter((run) => run.caller === caller)
      .sort((a, b) => b.updatedAt - a.updatedAt);
  }

  sweep(): void {
    for (const path of this.fileNames().map((name) => join(this.folder, name))) {
      const changedAt = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Date.now() - changedAt > KEPT_FOR) fs.rmSync(path, { force: true });
    }
  }

  private read(id: string): Run | undefined {
    try {
      const run = JSON.parse(fs.readFileSync(this.pathOf(id), "utf8")) as Run;
      return run.v === RUN_FORMAT ? { ...run, id } : undefined;
    } catch {
      // Taken over in the meantime, or not ours.
      return undefined;
    }
  }

  private fileNames(): string[] {
    return fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}
