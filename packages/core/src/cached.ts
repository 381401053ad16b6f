import { currentScope, inBackground, withDeadline, within } from "./scope.js";

const LOAD_LIMIT = 60_000;

interface Held<T> {
  value: Promise<T>;
  /** Absent while it loads. */
  expires?: number;
  /** The call that started the load. Once it has ended, the next call does not rely on that load alone. */
  starter?: AbortSignal;
}

/**
 * Shares one load between calls, and its result for `milliseconds`; a failure is not kept. The load runs
 * apart from the call that starts it, so that cancelling one call does not fail the others.
 */
export function cached<T>(closing: AbortSignal, milliseconds: number, load: () => Promise<T>): Cached<T> {
  let held: Held<T> | undefined;
  const get = (): Promise<T> => {
    const isLoading = held?.expires === undefined;
    if (held && (isLoading ? !held.starter?.aborted : Date.now() < (held.expires ?? 0))) return held.value;
    const { signal, starter = signal } = currentScope();
    const entry: Omit<Held<T>, "value"> = { starter };
    // A program is never started twice: it may be slow by nature, or waiting for a person's login.
    const onProgram = (): void => (entry.starter = undefined);
    const fresh = inBackground(closing, () =>
      within({ starter, onProgram }, () => withDeadline("The upstream", LOAD_LIMIT, load)),
    );
    // A load that has outlasted its call may be slow, or stuck on a dead connection: whichever ends first counts.
    const earlier = held && isLoading ? [held.value.catch(() => fresh)] : [];
    const value = Promise.race([fresh, ...earlier]);
    const keepUntil = (expires: number): unknown => Object.assign(entry, { expires, starter: undefined });
    value.then(
      () => keepUntil(Date.now() + milliseconds),
      () => keepUntil(0),
    );
    held = Object.assign(entry, { value });
    return value;
  };
  return Object.assign(get, { forget: () => void (held = undefined) });
}

export interface Cached<T> {
  (): Promise<T>;
  forget(): void;
}
