import { ago, bytes, count, duration, explain, type Row, toolsFor, withDeadline } from "@homelab/mcp-core";
import type { Repository } from "../client.js";
import { describeLock, isStale, whatItBlocks } from "../locks.js";
import { type Series, shortId, type Snapshot } from "../series.js";

const { readTool } = toolsFor<Repository>();

const TREND_SNAPSHOTS = 7;
const TIME_TO_MEASURE = 15_000;

export const status = readTool({
  name: "restic_status",
  description: "Each backup's newest snapshot, its age and size trend, and the repository's locks.",
  keywords: "last backup when overdue locked stale growing how big repository repo",
  input: {},
  timeout: 60,
  async run(_, { client }) {
    const { series, locks, unreadLocks } = await client.condition();
    client.recentCondition.forget();
    const gaps = await measureTrends(client, series);
    const total = series.flatMap(({ snapshots }) => snapshots).length;
    const newest = series[0] ? `, the newest ${ago(series[0].latest.time)}` : "";
    const lockLines = locks.map((lock) => `- ${describeLock(lock)}; it blocks ${whatItBlocks(lock)}`);
    if (unreadLocks > 0) lockLines.push(`- and ${unreadLocks} more, not read`);
    const overdueFirst = series.toSorted((a, b) => Number(b.isOverdue) - Number(a.isOverdue));
    return {
      summary: `${client.name} is ${locks.length > 0 ? "locked" : "not locked"}, and has ${count(total, "snapshot")}${newest}.`,
      sections: [{ lines: lockLines }, { rows: overdueFirst.map((each) => toRow(client, each)) }, { lines: gaps }],
      next: locks.some(isStale) ? ["restic_unlock"] : [],
    };
  },
});

function endsOfTrend({ snapshots, latest }: Series): [earlier: Snapshot, latest: Snapshot] {
  return [snapshots.slice(-TREND_SNAPSHOTS)[0] ?? latest, latest];
}

/** One at a time, since each walks a whole snapshot. What was measured is kept, so a second call gets further. */
async function measureTrends(client: Repository, series: Series[]): Promise<string[]> {
  try {
    await withDeadline("restic stats", TIME_TO_MEASURE, async () => {
      for (const snapshot of series.flatMap(endsOfTrend)) await client.measure(snapshot);
    });
    return [];
  } catch (error) {
    return [`Some sizes are unknown: ${explain(error)}`];
  }
}

function toRow(client: Repository, series: Series): Row {
  const [earlier, latest] = endsOfTrend(series);
  const [before, size] = [client.knownSize(earlier), client.knownSize(latest)];
  const hasTrend = earlier !== latest && before !== undefined && size !== undefined;
  return {
    backup: series.name,
    newest: `${shortId(latest)} ${ago(latest.time)}${series.isOverdue ? ", overdue" : ""}`,
    every: series.interval && duration(series.interval),
    snapshots: series.snapshots.length,
    size: size === undefined ? undefined : bytes(size),
    trend: hasTrend ? `${signed(size - before)} in ${duration(latest.time - earlier.time)}` : undefined,
  };
}

function signed(change: number): string {
  return `${change < 0 ? "-" : "+"}${bytes(Math.abs(change))}`;
}
