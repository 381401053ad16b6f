import { isRecord, progress, redact } from "@homelab/mcp-core";
import * as z from "zod";
import { maskVariables } from "../secrets.js";
import { EVENT_PREFIX } from "./callback.js";

const resultSchema = z.object({
  host: z.string(),
  task: z.string(),
  module: z.string(),
  status: z.enum(["ok", "changed", "failed", "ignored", "unreachable"]),
  file: z.string().default(""),
  mode: z.string().default(""),
  diffs: z.array(z.object({ path: z.string(), lines: z.array(z.string()) })).default([]),
  data: z.record(z.string(), z.unknown()),
});

const countsSchema = z.object({
  ok: z.number(),
  changed: z.number(),
  failures: z.number(),
  unreachable: z.number(),
  skipped: z.number(),
});

const eventSchema = z.union([
  resultSchema,
  z.object({ variables: z.array(z.tuple([z.string(), z.string()])) }),
  z.object({ recap: z.record(z.string(), countsSchema) }),
]);

export type TaskResult = z.output<typeof resultSchema>;
export type Counts = z.output<typeof countsSchema>;

const LINES_KEPT = 200;

/** What a run reported, gathered as it arrives. */
export class Transcript {
  readonly results: TaskResult[] = [];
  /** Absent if the run broke off. */
  recap?: Record<string, Counts>;
  /** Why Ansible itself stopped, if it did. */
  error?: string;

  /** A playbook's many results are kept only if they say something; an ad hoc run's are its answer. */
  constructor(private readonly keepsAll: boolean) {}

  add(lines: string[]): void {
    for (const line of lines) {
      const event = eventIn(line);
      if (!event) continue;
      if ("variables" in event) maskVariables(event.variables);
      else if ("recap" in event) this.recap = event.recap;
      else this.addResult(event);
    }
  }

  get hasFailed(): boolean {
    const counts = Object.values(this.recap ?? {});
    return this.error !== undefined || counts.some(({ failures, unreachable }) => failures + unreachable > 0);
  }

  private addResult(result: TaskResult): void {
    progress(`${result.host}: ${result.task}`);
    if (!this.keepsAll && result.status === "ok" && result.module !== "debug") return;
    this.results.push({ ...result, data: withShortOutput(result.data) });
  }
}

/** A line that was cut for its length must not end a run half way. The recap still counts its task. */
function eventIn(line: string): z.output<typeof eventSchema> | undefined {
  try {
    return line.startsWith(EVENT_PREFIX) ? eventSchema.parse(JSON.parse(line.slice(EVENT_PREFIX.length))) : undefined;
  } catch {
    return undefined;
  }
}

/** The end of a command's output, where a failure is explained. */
function withShortOutput(data: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(data).map(([key, value]) => {
    if (key === "results" && Array.isArray(value))
      return [key, value.map((item) => (isRecord(item) ? withShortOutput(item) : item))];
    if (typeof value !== "string" || !/std(?:out|err)$/.test(key)) return [key, value];
    if (value.split("\n").length <= LINES_KEPT) return [key, value];
    // The callback sends more than is kept, so that a key which spans the cut is still recognised.
    const tail = redact(value).split("\n");
    return [key, ["(earlier lines left out)", ...tail.slice(-LINES_KEPT)].join("\n")];
  });
  return Object.fromEntries(entries);
}
