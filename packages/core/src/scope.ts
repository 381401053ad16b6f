import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { LabError } from "./errors.js";
import { Redactor } from "./secrets/redactor.js";

/** What one call carries with it, so that tools and clients need not pass it along. */
export interface Scope {
  signal: AbortSignal;
  /** When the signal will abort, in epoch milliseconds. */
  deadline: number;
  redactor: Redactor;
  /** Names must match in full. Always set while a change is planned. */
  exactNames: boolean;
  progress(message: string): void;
  /** In a shared load: the signal of the call that started it. */
  starter?: AbortSignal;
  /** Told when the work starts a program. */
  onProgram?(): void;
  /** Told the length of each body that is read whole. */
  onBody?(length: number): void;
}

// Kept on the global object, so that a plugin with its own copy of this package sees the same call.
const STORAGE = Symbol.for("@homelab/mcp-core.scope");
const holder = globalThis as { [STORAGE]?: AsyncLocalStorage<Scope> };
const storage = (holder[STORAGE] ??= new AsyncLocalStorage<Scope>());

const CALL_ENDED = new LabError("unreachable", "The call ended before the upstream answered");
const NEVER = new AbortController().signal;
setMaxListeners(0, NEVER);

export function currentScope(): Scope {
  return (
    storage.getStore() ?? {
      signal: NEVER,
      deadline: Infinity,
      redactor: new Redactor(),
      exactNames: false,
      progress: () => {},
    }
  );
}

export function within<T>(changes: Partial<Scope>, work: () => T): T {
  return storage.run({ ...currentScope(), ...changes }, work);
}

/** Runs work that outlives the call that starts it, such as a watch, until `signal` aborts. */
export function inBackground<T>(signal: AbortSignal, work: () => T): T {
  return within({ signal, deadline: Infinity, starter: undefined, progress: () => {} }, work);
}

/** Ends `work`, and every request that it has made, once the time is up or the call is cancelled. */
export async function withDeadline<T>(who: string, milliseconds: number, work: () => Promise<T>): Promise<T> {
  const outer = currentScope();
  outer.signal.throwIfAborted();
  const controller = new AbortController();
  let fail: (reason: unknown) => void;
  const stopped = new Promise<never>((_, reject) => (fail = reject));
  const stop = (reason: unknown): void => {
    fail(reason);
    controller.abort(reason);
  };
  const cancel = (): void => stop(outer.signal.reason);
  const timer = setTimeout(
    () => stop(new LabError("unreachable", `${who} gave no answer in ${+(milliseconds / 1000).toFixed(1)}s`)),
    milliseconds,
  );
  outer.signal.addEventListener("abort", cancel);
  setMaxListeners(0, controller.signal);
  try {
    const deadline = Math.min(outer.deadline, Date.now() + milliseconds);
    return await Promise.race([within({ signal: controller.signal, deadline }, work), stopped]);
  } finally {
    // Requests that are still open, such as siblings of one that failed, have no reader any more.
    controller.abort(CALL_ENDED);
    clearTimeout(timer);
    outer.signal.removeEventListener("abort", cancel);
  }
}

/** Tells the client how long work is going. */
export function progress(message: string): void {
  currentScope().progress(message);
}

/** Masks these values wherever they appear in this call's answer, such as a workload's passwords in its logs. */
export function maskSecrets(values: Iterable<string | undefined>): void {
  currentScope().redactor.add(values);
}

/** Removes secrets. Answers are redacted anyway: call this only before cutting or rewriting a text. */
export function redact(text: string): string {
  return currentScope().redactor.redact(text);
}
