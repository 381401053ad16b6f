import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cached, type Cached, explain, isLabError, LabError } from "@homelab/mcp-core";
import * as z from "zod";
import { network, type Network } from "./network.js";

const remembered = z.object({
  url: z.string(),
  /** Until then, only a person's question logs in. */
  quietUntil: z.number(),
  failure: z.string().optional(),
  network: network.optional(),
});
type Remembered = z.output<typeof remembered>;

/** With an older reading at hand, a facet does not use up its time waiting for a slow router. */
const PATIENCE = 2000;
/** A router that did not answer logged nobody out, so it may be asked again sooner. */
const RETRY_UNREACHABLE = 60_000;

interface Options {
  url: string;
  file: string;
  interval: number;
  closing: AbortSignal;
  read(): Promise<Network>;
}

/**
 * The last reading of the network. A login may end an administrator's session, so facets make do with this one.
 * It is kept in a file, since each command-line call is a new process.
 */
export class Memory {
  /** Asks the router, unless it was asked a moment ago. */
  readonly fresh: Cached<Network>;
  private held?: Promise<Remembered>;
  private isRefreshing = false;

  constructor(private readonly options: Options) {
    this.fresh = cached(options.closing, 10_000, () => this.refresh());
  }

  /** The last reading, renewed at most once in each interval. `failure` says why it could not be. */
  async recent(): Promise<{ network: Network; failure?: string }> {
    const before = await this.recall();
    if (this.isRefreshing || Date.now() >= before.quietUntil) {
      const refreshed = this.fresh().catch(() => {});
      await (before.network ? Promise.race([refreshed, sleep(PATIENCE, undefined, { ref: false })]) : refreshed);
    }
    const { network: last, failure } = await this.recall();
    if (last) return { network: last, failure };
    throw new LabError("upstream", failure ?? "The router's first reading did not finish", {
      fix: "orbi_devices asks again.",
    });
  }

  private async refresh(): Promise<Network> {
    const { interval, read } = this.options;
    this.isRefreshing = true;
    try {
      // Noted first, in case this process ends before the router answers.
      await this.note({ quietUntil: Date.now() + interval });
      const reading = await read();
      await this.note({ network: reading, failure: undefined });
      return reading;
    } catch (error) {
      const pause = isLabError(error, "unreachable") ? RETRY_UNREACHABLE : interval;
      await this.note({ failure: explain(error), quietUntil: Date.now() + pause });
      throw error;
    } finally {
      this.isRefreshing = false;
    }
  }

  private recall(): Promise<Remembered> {
    const { file, url } = this.options;
    const nothing = { url, quietUntil: 0 };
    return (this.held ??= readFile(file, "utf8")
      .then((json) => remembered.parse(JSON.parse(json)))
      .then(
        (kept) => (kept.url === url ? kept : nothing),
        () => nothing,
      ));
  }

  private async note(news: Partial<Remembered>): Promise<void> {
    const all = { ...(await this.recall()), ...news };
    this.held = Promise.resolve(all);
    // A failure ends with this process, so that a corrected password works at once.
    const kept = all.failure ? { ...all, failure: undefined, quietUntil: 0 } : all;
    // On a read-only disk, the copy in memory still serves.
    await save(this.options.file, JSON.stringify(kept)).catch(() => {});
  }
}

async function save(file: string, json: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(`${file}.${process.pid}`, json, { mode: 0o600 });
  await rename(`${file}.${process.pid}`, file);
}
