import { setTimeout as sleep } from "node:timers/promises";
import { cached, type Cached, currentScope, inBackground, isLabError, withDeadline } from "@homelab/mcp-core";
import { pathOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import type { Collection } from "./collection.js";

/**
 * A watch has no heartbeat, so a long one that has gone silent looks like a quiet cluster. Each watch here
 * lasts one second instead, and the server's ending it proves that nothing was missed until then.
 */
const WINDOW = 1000;
/** How long such a proof holds: one window, and the time to open the next. */
const TRUSTED_FOR = 1300;
/** A window with more events than this may have ended before its backlog did. */
const MOST_EVENTS = 500;
const WATCHED_FOR = 30_000;
const LONGEST_WAIT = 2500;
const WATCH_REFUSED_FOR = 60_000;

/** A copy of one collection, kept current by watches while it is being read. It is never served unless it is fresh. */
export class Mirror {
  lastRead = Date.now();
  private objects = new Map<string, KubeObject>();
  private sorted?: KubeObject[];
  private version?: string;
  private confirmedAt = 0;
  private listTook = 0;
  private pagesRead = 0;
  private refusedAt = 0;
  /** Grows whenever the copy is given up, so that a list that was under way is not kept. */
  private generation = 0;
  private watching?: { stop: AbortController; window?: Promise<unknown> };
  private readonly load: Cached<KubeObject[]>;

  constructor(
    private readonly collection: Collection,
    private readonly closing: AbortSignal,
  ) {
    this.load = cached(closing, 0, () => this.list());
  }

  get isFresh(): boolean {
    const age = Date.now() - this.confirmedAt;
    return this.watching !== undefined && age >= 0 && age < TRUSTED_FOR;
  }

  /** The same array until something changes. Neither it nor its objects may be modified. */
  async read(): Promise<readonly KubeObject[]> {
    this.lastRead = Date.now();
    if (!this.isFresh) await this.catchUp();
    if (!this.isFresh) return this.awaitList();
    return (this.sorted ??= [...this.objects.keys()].sort().map((key) => this.objects.get(key) as KubeObject));
  }

  /** The next read goes to the server. */
  invalidate(): void {
    this.generation++;
    this.load.forget();
    this.stopWatching();
  }

  /** Waits for the watch, but no longer than listing again would take. */
  private async catchUp(): Promise<void> {
    if (!this.watching && this.listTook > WINDOW) this.startWatching();
    if (!this.watching) return;
    await Promise.race([this.watching.window, sleep(Math.min(this.listTook, LONGEST_WAIT), undefined, { ref: false })]);
  }

  /** A list goes on for later calls when this one runs out of time, unless it is getting nowhere. */
  private async awaitList(): Promise<KubeObject[]> {
    const { signal } = currentScope();
    const pagesBefore = this.pagesRead;
    const giveUpIfStuck = (): void => {
      if (this.pagesRead === pagesBefore) this.load.forget();
    };
    signal.addEventListener("abort", giveUpIfStuck);
    // Only the test above gives a list up, not the end of the call that started it.
    return inBackground(this.closing, this.load).finally(() => signal.removeEventListener("abort", giveUpIfStuck));
  }

  private async list(): Promise<KubeObject[]> {
    this.stopWatching();
    this.version = this.sorted = undefined;
    const [start, generation] = [Date.now(), ++this.generation];
    const { items, version } = await this.collection.list({ known: this.objects, onPage: () => this.pagesRead++ });
    if (generation !== this.generation) return items;
    this.load.forget();
    this.objects = new Map(items.map((item) => [pathOf(item), item]));
    this.sorted = items;
    this.version = version;
    this.confirmedAt = Date.now();
    this.listTook = this.confirmedAt - start;
    this.startWatching();
    return items;
  }

  private startWatching(): void {
    if (!this.version || this.closing.aborted || Date.now() - this.refusedAt < WATCH_REFUSED_FOR) return;
    const watching: NonNullable<Mirror["watching"]> = { stop: new AbortController() };
    this.watching = watching;
    const follow = async (): Promise<void> => {
      try {
        while (Date.now() - this.lastRead < WATCHED_FOR + this.listTook) {
          const window = withDeadline("The watch", 5 * WINDOW, () => this.watchOneWindow(watching.stop.signal));
          watching.window = window.catch(() => {});
          await window;
        }
      } catch (error) {
        // Whatever broke the watch, the next read lists again, and reports the fault if it lasts.
        if (this.watching === watching) this.version = undefined;
        if (isLabError(error) && (error.status === 403 || error.status === 405)) this.refusedAt = Date.now();
      }
      if (this.watching === watching) this.stopWatching();
    };
    void inBackground(watching.stop.signal, follow);
  }

  private stopWatching(): void {
    this.watching?.stop.abort();
    this.watching = undefined;
    this.confirmedAt = 0;
  }

  private async watchOneWindow(stopped: AbortSignal): Promise<void> {
    const start = Date.now();
    let events = 0;
    for await (const { type, object } of this.collection.watch(this.version ?? "", WINDOW / 1000)) {
      stopped.throwIfAborted();
      this.version = object.metadata.resourceVersion;
      if (type === "BOOKMARK") continue;
      if (type === "DELETED") this.objects.delete(pathOf(object));
      else this.objects.set(pathOf(object), object);
      this.sorted = undefined;
      events++;
    }
    stopped.throwIfAborted();
    if (Date.now() - start < WINDOW / 2) throw new Error("The watch was cut short");
    // Not the present time: this process may have slept since the server ended the watch.
    if (events <= MOST_EVENTS) this.confirmedAt = Math.min(Date.now(), start + WINDOW);
  }
}
