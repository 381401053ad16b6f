import { ago, duration, LabError, timeArgument } from "@homelab/mcp-core";

export const HOUR = 3_600_000;
export const WEEK = 7 * 24 * HOUR;

/** Epoch nanoseconds, which a number cannot hold. As in Loki, `start` is inclusive and `end` is not. */
export interface Window {
  start: bigint;
  end: bigint;
}

export interface Period {
  since?: Date;
  until?: Date;
}

export const untilArgument = timeArgument().optional().describe("Default now");

export function windowOf({ since, until }: Period, defaultLength = HOUR): Window {
  const end = until?.getTime() ?? Date.now();
  const start = since?.getTime() ?? end - defaultLength;
  if (start >= end) throw new LabError("input", `since (${ago(start)}) is not before until (${ago(end)})`);
  return { start: nanoseconds(start), end: nanoseconds(end) };
}

export function nanoseconds(time: number): bigint {
  return BigInt(Math.round(time)) * 1_000_000n;
}

export function milliseconds(time: bigint): number {
  return Number(time / 1_000_000n);
}

/** "in the last 2h", or "in the 30m up to 1d ago". */
export function describeWindow({ start, end }: Window): string {
  const length = duration(Math.round(milliseconds(end - start) / 1000) * 1000);
  const until = milliseconds(end);
  return Math.abs(Date.now() - until) < 60_000 ? `in the last ${length}` : `in the ${length} up to ${ago(until)}`;
}
