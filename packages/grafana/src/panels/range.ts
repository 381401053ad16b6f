import { ago, duration, LabError, parseDuration, timeArgument } from "@homelab/mcp-core";

/** Epoch milliseconds. */
export interface Range {
  from: number;
  to: number;
}

export const periodArguments = {
  since: timeArgument().optional().describe("Such as 15m or 2h. Default: the dashboard's own range"),
  until: timeArgument().optional().describe("Default now"),
};

const POINTS = 200;
const DEFAULT_LENGTH = 6 * 3_600_000;
const DEFAULT_SCRAPE_INTERVAL = 15_000;

/** `saved` is a dashboard's own start, such as "now-24h". Only its length counts. */
export function rangeOf({ since, until }: { since?: Date; until?: Date }, saved = ""): Range {
  const to = until?.getTime() ?? Date.now();
  const length = lengthOf(saved) ?? DEFAULT_LENGTH;
  const from = since?.getTime() ?? to - length;
  if (from >= to) throw new LabError("input", `since (${ago(from)}) is not before until (${ago(to)})`);
  return { from: Math.round(from), to: Math.round(to) };
}

export function shifted({ from, to }: Range, timeShift = ""): Range {
  const shift = lengthOf(timeShift) ?? 0;
  return { from: from - shift, to: to - shift };
}

/** Grafana writes a month as M, and "/d" to round to whole days, which is not done here. */
function lengthOf(text: string): number | undefined {
  return parseDuration(text.replace(/^now-|\/\w+$/g, "").replace(/M$/, "mo"));
}

export function describeRange({ from, to }: Range): string {
  const length = duration(Math.round((to - from) / 1000) * 1000);
  return Math.abs(Date.now() - to) < 60_000 ? `the last ${length}` : `the ${length} up to ${ago(to)}`;
}

/** Milliseconds between points: enough of them for a trend, and no closer than the panel or data source allows. */
export function intervalOf({ from, to }: Range, least: string | undefined): number {
  return Math.max(Math.round((to - from) / POINTS / 1000) * 1000, parseInterval(least) ?? DEFAULT_SCRAPE_INTERVAL);
}

/** Grafana's own variables. Macros that take arguments, such as SQL's `$__timeFilter`, are left to its plugins. */
export function macrosOf({ from, to }: Range, interval: number, scrapeInterval?: string): Record<string, string> {
  const scrape = parseInterval(scrapeInterval) ?? DEFAULT_SCRAPE_INTERVAL;
  const seconds = (length: number): number => Math.ceil(length / 1000);
  const range = Math.round((to - from) / 1000);
  return {
    __interval: `${seconds(interval)}s`,
    __interval_ms: String(interval),
    __auto: `${seconds(interval)}s`,
    __rate_interval: `${seconds(Math.max(interval + scrape, 4 * scrape))}s`,
    __range: `${range}s`,
    __range_s: String(range),
    __range_ms: String(range * 1000),
    __from: String(from),
    __to: String(to),
  };
}

/** Old dashboards write a least interval as ">10s". */
function parseInterval(text: string | undefined): number | undefined {
  return parseDuration(text?.replace(/^>/, "") ?? "");
}
