import { inBackground, withDeadline } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";

const LOAD_LIMIT = 5000;
const FAILURE_KEPT_FOR = 20_000;
const MOST_ENTRIES = 2000;

interface Entry<T> {
  result: Promise<T>;
  expires: number;
  isSettled: boolean;
}

/**
 * Remembers slow reads for each cluster. A read goes on when the call that started it stops waiting, and a
 * failure is remembered briefly too, so that a dead kubelet does not hold up every call.
 */
export class Memory<T> {
  private readonly entries = new WeakMap<Cluster, Map<string, Entry<T>>>();

  constructor(private readonly keptFor: number) {}

  has(client: Cluster, key: string): boolean {
    return (this.entries.get(client)?.get(key)?.expires ?? 0) > Date.now();
  }

  /** Waits for at most `patience` milliseconds. */
  recall(client: Cluster, key: string, patience: number, load: () => Promise<T>): Promise<T> {
    const entries = this.entries.get(client) ?? new Map<string, Entry<T>>();
    this.entries.set(client, entries);
    if (!this.has(client, key)) {
      entries.delete(key);
      entries.set(key, this.start(load));
      if (entries.size > MOST_ENTRIES) entries.delete(entries.keys().next().value ?? "");
    }
    const { result, isSettled } = entries.get(key) as Entry<T>;
    return isSettled ? result : withDeadline("It", patience, () => result);
  }

  private start(load: () => Promise<T>): Entry<T> {
    const result = inBackground(new AbortController().signal, () => withDeadline("It", LOAD_LIMIT, load));
    const entry = { result, expires: Infinity, isSettled: false };
    const keep = (milliseconds: number) => () =>
      Object.assign(entry, { expires: Date.now() + milliseconds, isSettled: true });
    result.then(keep(this.keptFor), keep(FAILURE_KEPT_FOR));
    return entry;
  }
}
