import { setTimeout as sleep } from "node:timers/promises";
import { currentScope } from "./scope.js";

export interface Waited<T> {
  /** False when the time ran out first. */
  done: boolean;
  /** The last observation. */
  value: T;
  milliseconds: number;
}

/** Observes something, ever less often, until it is as wanted or the time is up. `wake` cuts a pause short. */
export async function waitUntil<T>(
  observe: () => Promise<T>,
  isDone: (value: T) => boolean,
  limitMilliseconds: number,
  wake?: Promise<unknown>,
): Promise<Waited<T>> {
  const start = Date.now();
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 2000)) {
    const value = await observe();
    const done = isDone(value);
    const milliseconds = Date.now() - start;
    if (done || milliseconds >= limitMilliseconds) return { done, value, milliseconds };
    const pausing = sleep(Math.min(pause, limitMilliseconds - milliseconds), undefined, {
      signal: currentScope().signal,
    });
    await (wake ? Promise.race([pausing, wake]) : pausing);
  }
}
