import { inBackground, withDeadline } from "./scope.js";

const LOAD_LIMIT = 60_000;

/**
 * Shares one load between calls, and its result for `milliseconds`; a failure is not kept. The load runs
 * apart from the call that starts it, so that cancelling one call does not fail the others.
 */
export function cached<T>(closing: AbortSignal, milliseconds: number, load: () => Promise<T>): Cached<T> {
  let held: { value: Promise<T>; expires: number } | undefined;
  const get = (): Promise<T> => {
    if (held && Date.now() < held.expires) return held.value;
    const entry = {
      value: inBackground(closing, () => withDeadline("The upstream", LOAD_LIMIT, load)),
      expires: Infinity,
    };
    entry.value.then(
      () => (entry.expires = Date.now() + milliseconds),
      () => (entry.expires = 0),
    );
    held = entry;
    return entry.value;
  };
  return Object.assign(get, { forget: () => void (held = undefined) });
}

export interface Cached<T> {
  (): Promise<T>;
  forget(): void;
}
