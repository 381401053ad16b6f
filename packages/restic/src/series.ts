import { clip, groupBy, parseDuration, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { Settings } from "./settings.js";

export const snapshotSchema = z.object({
  id: z.string(),
  time: z.string().transform(Date.parse),
  hostname: z.string().default(""),
  paths: z.array(z.string()).default([]),
  tags: z.array(z.string()).nullish(),
  // Written by restic 0.17 and later.
  summary: z.object({ total_bytes_processed: z.number(), data_added: z.number().optional() }).optional(),
});

export type Snapshot = z.output<typeof snapshotSchema>;

/** The snapshots that one backup job made, oldest first. */
export interface Series {
  name: string;
  snapshots: Snapshot[];
  latest: Snapshot;
  /** Milliseconds between runs. Absent if the job has no rhythm, or has ended on purpose. */
  interval?: number;
  isOverdue: boolean;
}

const HOUR = 3_600_000;
const GRACE = 1.5;
const RECENT_GAPS = 7;

export function shortId({ id }: { id: string }): string {
  return id.slice(0, 8);
}

/** Groups snapshots, given oldest first, by host and paths. The most recently active job comes first. */
export function seriesOf(snapshots: Snapshot[], settings: Pick<Settings, "interval" | "retired">): Series[] {
  const jobs = [...groupBy(snapshots, ({ paths }) => paths.toSorted().join("\n")).values()].flatMap(splitByHost);
  const series = jobs.map((own): Series => {
    const latest = own.at(-1) as Snapshot;
    const hasEnded = settings.retired.includes(latest.hostname) || jobs.some((other) => replaces(other, latest));
    const interval = hasEnded ? undefined : intervalOf(own, latest === snapshots.at(-1), settings.interval);
    const host = own.every(({ hostname }) => hostname === latest.hostname) ? `${latest.hostname}:` : "";
    return {
      name: clip(host + some(latest.paths, 3), 120),
      snapshots: own,
      latest,
      interval,
      isOverdue: interval !== undefined && Date.now() - latest.time > interval * GRACE,
    };
  });
  return series.sort((a, b) => b.latest.time - a.latest.time);
}

/** A job in a container has a new host name on every run, so hosts seen only once count as one job. */
function splitByHost(snapshots: Snapshot[]): Snapshot[][] {
  const hosts = [...groupBy(snapshots, ({ hostname }) => hostname).values()];
  const once = hosts.filter((own) => own.length === 1).flat();
  return once.length > 2 ? [...hosts.filter((own) => own.length > 1), once] : hosts;
}

/** Adding a path to a job, or taking one away, starts a new series and ends the old one. */
function replaces([first, second]: Snapshot[], ended: Snapshot): boolean {
  if (!first || !second || first.time <= ended.time || first.hostname !== ended.hostname) return false;
  return first.paths.some((path) => ended.paths.includes(path));
}

function intervalOf(snapshots: Snapshot[], isNewest: boolean, configured?: string): number | undefined {
  const isRegular = snapshots.length > 2;
  if (configured) return isRegular || isNewest ? parseDuration(configured) : undefined;
  if (!isRegular) return undefined;
  const times = snapshots.slice(-RECENT_GAPS - 1).map(({ time }) => time);
  const gaps = times.slice(1).map((time, index) => time - (times[index] as number));
  const median = gaps.toSorted((a, b) => a - b)[Math.floor((gaps.length - 1) / 2)] as number;
  // A few snapshots minutes apart were made by hand.
  return median < HOUR / 2 ? undefined : Math.round(median / HOUR) * HOUR;
}
