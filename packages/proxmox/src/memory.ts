import { cached, type Cached } from "@homelab/mcp-core";

interface Entry<T> {
  load(): Promise<T>;
  fresh: Cached<T>;
  last?: T;
}

/** Remembers what rarely changes, by key. A load that outlasts its call goes on, and serves the next one. */
export class Memory<T> {
  private readonly entries = new Map<string | number, Entry<T>>();

  constructor(
    private readonly closing: AbortSignal,
    private readonly milliseconds: number,
  ) {}

  get(key: string | number, load: () => Promise<T>): Promise<T> {
    const entry: Entry<T> = this.entries.get(key) ?? {
      load,
      fresh: cached(this.closing, this.milliseconds, async () => (entry.last = await entry.load())),
    };
    entry.load = load;
    this.entries.set(key, entry);
    return entry.fresh();
  }

  /** The latest value, however old. */
  last(key: string | number): T | undefined {
    return this.entries.get(key)?.last;
  }

  expire(key: string | number): void {
    this.entries.get(key)?.fresh.forget();
  }

  /** Drops every other key: an id that is given out again must not inherit anything. */
  keepOnly(keys: ReadonlySet<string | number>): void {
    for (const key of this.entries.keys()) if (!keys.has(key)) this.entries.delete(key);
  }
}
