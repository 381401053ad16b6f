import { type Answer, duration, explain, type Outcome, progress, waitUntil } from "@homelab/mcp-core";

/** One look at a change that is under way. */
export interface Sight {
  /** "2/3 ready". */
  state: string;
  isDone: boolean;
  /** It must stay done for a moment: a container without a probe is ready until it crashes. */
  mustHold?: boolean;
  /** Waiting longer will not help. */
  isStuck?: boolean;
  /** In place of "it is stuck". */
  verdict?: string;
  /** Why it is not done. Asked once, at the end. */
  explain?(): Promise<Partial<Answer>>;
}

export type Look = (elapsed: number) => Promise<Sight>;
export type Effect = Omit<Outcome, "undo">;

const HOLD = 2500;
const LONGEST_WATCH = 300_000;

/** Watches a change that has been made. `made` says so, whatever happens next: "Scaled Deployment media/plex to 3". */
export async function watch(made: string, check: string, look: Look, limit = LONGEST_WATCH): Promise<Effect> {
  const start = Date.now();
  let doneAt: number | undefined;
  let told: string | undefined;
  const observe = async (): Promise<Sight> => {
    const sight = await look(Date.now() - start);
    doneAt = sight.isDone ? (doneAt ?? Date.now()) : undefined;
    if (sight.state !== told) progress((told = sight.state));
    return sight;
  };
  const isOver = ({ isStuck, mustHold }: Sight): boolean =>
    doneAt === undefined ? Boolean(isStuck) : !mustHold || Date.now() - doneAt >= HOLD;
  try {
    const { value: sight } = await waitUntil(observe, isOver, limit);
    const seconds = Math.round(((doneAt ?? Date.now()) - start) / 1000);
    const state = seconds > 0 ? `${sight.state} after ${duration(seconds * 1000)}` : sight.state;
    if (sight.isDone) return { summary: `${made}: ${state}.` };
    const { summary: why, ...rest } = (await sight.explain?.()) ?? {};
    const summary = `${made}, but ${sight.verdict ?? (sight.isStuck ? "it is stuck" : "it has not finished")}: ${state}.`;
    return { next: [check], ...rest, summary: why ? `${summary} ${why}` : summary, failed: true };
  } catch (error) {
    return { summary: `${made}, but its effect could not be checked: ${explain(error)}`, next: [check] };
  }
}
