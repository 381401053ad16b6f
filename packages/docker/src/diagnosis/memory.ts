import { currentScope, withDeadline } from "@homelab/mcp-core";
import type { Details } from "../api.js";
import type { Container } from "../container.js";
import type { Examined } from "./examine.js";

/**
 * Neither the list nor the events show every change: a start that fails on a taken port leaves no trace in
 * either, and a health check's output none in the list. So only a limit on its age makes a reading safe.
 */
const MOMENT = 750;
const LONGEST_STEP = 20_000;

/** What the log of a run that has ended gave as its cause. It was redacted when it was read. */
interface Cause {
  run: string;
  words: string | undefined;
}

/** What diagnoses have read from one engine. It makes no request of its own, so nothing runs between calls. */
export class Memory {
  private moment?: Moment;
  private causes = new Map<string, Cause>();

  /** The readings that go with a list just taken: none, once a container's status differs or a moment has passed. */
  momentOf(all: readonly Container[]): Moment {
    const statuses = all.map(({ id, status }) => id + status).join();
    if (this.moment?.holdsFor(statuses)) return this.moment;
    const listed = new Set(all.map(({ id }) => id));
    this.causes = new Map([...this.causes].filter(([id]) => listed.has(id)));
    const moment = (this.moment = new Moment(statuses));
    // The readings hold containers' environments, which need not stay in an idle server.
    setTimeout(() => this.moment === moment && this.forgetMoment(), MOMENT).unref();
    return moment;
  }

  forgetMoment(): void {
    this.moment = undefined;
  }

  /** The log of a run that is over cannot change, so it is read once. */
  async causeOfEndedRun({ Id, State }: Details, read: () => Promise<Cause["words"]>): Promise<Cause["words"]> {
    const run = `${State.StartedAt} ${State.FinishedAt}`;
    const known = this.causes.get(Id);
    if (known?.run === run) return known.words;
    const words = await read();
    this.causes.set(Id, { run, words });
    return words;
  }
}

interface Reading {
  value: Promise<unknown>;
  hasArrived?: boolean;
}

/** Readings that calls share, each asked for after the moment began. A failure is never shared. */
export class Moment {
  /** Complete examinations, already redacted, by the ids of their containers. */
  readonly examinations: Map<string, readonly Examined[]> = new Map();
  private readonly began = Date.now();
  private readonly readings = new Map<string, Reading>();

  constructor(private readonly statuses = "") {}

  holdsFor(statuses: string): boolean {
    // By the wall clock, because timers stand still while a laptop sleeps.
    const age = Date.now() - this.began;
    return statuses === this.statuses && age >= 0 && age < MOMENT;
  }

  read<T>(key: string, ask: () => Promise<T>): Promise<T> {
    const shared = this.readings.get(key);
    const held = shared?.value as Promise<T> | undefined;
    if (held && shared?.hasArrived) return held;
    // The call that asked may be cancelled, or have more time than this one.
    if (held) return inHalfTheTime(() => held.catch(ask));
    const value = inHalfTheTime(ask);
    const reading: Reading = { value };
    this.readings.set(key, reading);
    value.then(
      () => (reading.hasArrived = true),
      () => this.readings.delete(key),
    );
    return value;
  }
}

/** A container that hangs on a dead mount blocks every request about it, and must not cost the whole answer. */
function inHalfTheTime<T>(work: () => Promise<T>): Promise<T> {
  return withDeadline("The engine", Math.min(LONGEST_STEP, (currentScope().deadline - Date.now()) / 2), work);
}
