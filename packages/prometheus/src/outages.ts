import { age, clip, duration } from "@homelab/mcp-core";
import { type Labels, pointsOf } from "@homelab/prometheus-model";
import type { Prometheus, Target } from "./client.js";

export interface Outage {
  target: Target;
  /** Epoch milliseconds, to within a step. Absent while it is too new to show in the series. */
  since?: number;
  /** "down 3m, connection refused". */
  text: string;
}

/** The coarse one is read only for outages that began before the fine one. */
const RECENT = { length: 2 * 3_600_000, step: 30 };
const LONG = { length: 14 * 86_400_000, step: 1800 };

/** For each target that is down, how long and why. */
export async function outagesOf(client: Prometheus, targets: Target[]): Promise<Outage[]> {
  const down = targets.filter(({ health }) => health === "down");
  if (down.length === 0) return [];
  const now = Date.now();
  const recent = await outageStarts(client, RECENT, now);
  const isOlder = (since = now): boolean => since <= now - RECENT.length + RECENT.step * 1000;
  const long = [...recent.values()].some(isOlder) ? await outageStarts(client, LONG, now) : undefined;

  return down.map((target) => {
    let since = recent.get(keyOf(target.labels));
    if (since && isOlder(since)) since = Math.min(since, long?.get(keyOf(target.labels)) ?? since);
    const isBeyondReach = since && since <= now - LONG.length + LONG.step * 1000;
    const length = isBeyondReach ? `over ${duration(LONG.length)}` : since && age(since);
    const state = length && length !== "0s" ? `down ${length}` : "down";
    return { target, since, text: target.lastError ? `${state}, ${causeOf(target.lastError)}` : state };
  });
}

async function outageStarts(client: Prometheus, window: typeof RECENT, end: number): Promise<Map<string, number>> {
  const series = await client.series("up == 0", { start: end - window.length, end, step: window.step });
  const gap = window.step * 1500;
  const starts = new Map<string, number>();
  for (const one of series) {
    const times = pointsOf(one).map(([time]) => time);
    if (end - (times.at(-1) ?? 0) > gap + 60_000) continue;
    starts.set(keyOf(one.metric), times.findLast((time, index) => time - (times[index - 1] ?? 0) > gap) ?? end);
  }
  return starts;
}

function keyOf({ job, instance }: Labels): string {
  return `${job}\n${instance}`;
}

/** Go wraps a cause in the request's URL, whose parameters may hold credentials. */
export function causeOf(error: string): string {
  const known = /connection refused|no route to host|no such host|network is unreachable|connection reset/.exec(error);
  if (known) return known[0];
  if (/deadline exceeded|i\/o timeout|timed out/.test(error)) return "timed out";
  return clip(error.replace(/^Get "[^"]*": /, "").replace(/(:\/\/[^\s"?]*)\?[^\s"]*/g, "$1"), 140);
}
