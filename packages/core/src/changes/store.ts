import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import type { Arguments } from "../input/arguments.js";
import type { Risk } from "../plugin/tool.js";
import { codeOf } from "../upstream/failures.js";

export const PLAN_FORMAT = 1;
export const PLAN_LIFETIME = 10 * 60_000;
/** A finished plan stays this long, so that a repeated confirmation gets the first result. */
const KEPT_FOR = 24 * 3_600_000;
const FULL_SWEEP_EVERY = 3_600_000;

/** What a person is shown and asked to approve. It holds no secret. */
export interface StoredPlan {
  v: number;
  id: string;
  caller: string;
  createdAt: number;
  tool: string;
  instance?: string;
  summary: string;
  risk: Risk;
  /** What a person types to approve an irreversible plan. */
  target: string;
  refs: string[];
  /** The whole preview. */
  preview: string[];
  /** A digest of the target as it was. */
  fingerprint: string;
  check: string;
  /** Goes to the client with a question and must come back with the answer. */
  questionId: string;
}

/** What a tool, and the tool of each of its steps, asked to get back at confirmation. */
export interface Kept {
  kept?: unknown;
  keptBySteps?: unknown[];
}

/** The files of one plan. Each is written once, whole, and the first writer wins. */
interface Parts {
  plan: StoredPlan;
  /** May hold secrets, so it is deleted once the plan has run, been declined or expired. */
  input: { args: Arguments } & Kept;
  decision: { isApproved: boolean; via: string };
  /** The operator has been told that it waits. */
  announced: Record<string, never>;
  /** Its modification time is the heartbeat of the process that applies the plan. */
  claim: { pid: number; host: string; startedAt: number };
  result: { text: string; isError: boolean };
}

/** Plans on disk, where every server and the `approve` command of one user see them. */
export class PlanStore {
  private fullySweptAt = -Infinity;

  constructor(private readonly folder: string) {}

  /** False if that part was there already. */
  write<Part extends keyof Parts>(id: string, part: Part, content: Parts[Part]): boolean {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const draft = join(this.folder, `${randomUUID()}.draft`);
    try {
      fs.writeFileSync(draft, JSON.stringify(content), { mode: 0o600, flush: true });
      fs.linkSync(draft, this.pathOf(id, part));
      return true;
    } catch (error) {
      if (codeOf(error) === "EEXIST") return false;
      throw error;
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  read<Part extends keyof Parts>(id: string, part: Part): Parts[Part] | undefined {
    if (!/^[0-9a-f]{1,32}$/.test(id)) return undefined;
    try {
      return JSON.parse(fs.readFileSync(this.pathOf(id, part), "utf8"));
    } catch (error) {
      if (codeOf(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  remove(id: string, part: keyof Parts): void {
    fs.rmSync(this.pathOf(id, part), { force: true });
  }

  beat(id: string): void {
    fs.utimes(this.pathOf(id, "claim"), new Date(), new Date(), () => {});
  }

  lastBeat(id: string): number {
    return fs.statSync(this.pathOf(id, "claim"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  }

  /** Plans that need a person's consent and have no decision yet, oldest first. */
  waiting(): StoredPlan[] {
    // Only a plan that can still run has its input, so the day's finished ones are not read.
    return this.fileNames()
      .flatMap((name) => (name.endsWith(".input") ? (this.read(name.slice(0, -".input".length), "plan") ?? []) : []))
      .filter(
        (plan) =>
          plan.risk !== "routine" &&
          !isExpired(plan) &&
          !this.read(plan.id, "decision") &&
          !this.read(plan.id, "claim"),
      )
      .sort((a, b) => a.createdAt - b.createdAt);
  }

  /** An input may hold secrets, so each sweep looks at those. The many other files can wait. */
  sweep(): void {
    const isFull = Date.now() - this.fullySweptAt > FULL_SWEEP_EVERY;
    if (isFull) this.fullySweptAt = Date.now();
    for (const name of this.fileNames().filter((each) => isFull || each.endsWith(".input"))) {
      const path = join(this.folder, name);
      const age = Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
      if (age > (name.endsWith(".input") ? PLAN_LIFETIME : KEPT_FOR)) fs.rmSync(path, { force: true });
    }
  }

  private fileNames(): string[] {
    return fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
  }

  private pathOf(id: string, part: keyof Parts): string {
    return join(this.folder, `${id}.${part}`);
  }
}

export function isExpired(plan: StoredPlan): boolean {
  return Date.now() - plan.createdAt > PLAN_LIFETIME;
}
