import type { Row } from "./answer.js";
import { ago, number } from "./format.js";

/** Epoch milliseconds and a value. Points run oldest first. */
export type Point = readonly [time: number, value: number];

/** A series as table cells: its statistics and its trend. Gaps (NaN) are skipped. */
export function describeSeries(points: readonly Point[], format: (value: number) => string = number): Row {
  const known = points.filter(([, value]) => Number.isFinite(value));
  const last = known.at(-1);
  if (!last) return { last: "no data" };
  const values = known.map(([, value]) => value);
  const peak = known.reduce((highest, point) => (point[1] > highest[1] ? point : highest));
  const lowest = values.reduce((a, b) => Math.min(a, b));
  return {
    last: format(last[1]),
    min: format(lowest),
    avg: format(mean(values)),
    max: format(peak[1]) !== format(lowest) ? `${format(peak[1])} (${ago(peak[0])})` : format(peak[1]),
    trend: trendOf(values, peak[1] - lowest, format),
  };
}

/** Compares the first quarter with the last, so that one odd sample is not a trend. */
function trendOf(values: number[], range: number, format: (value: number) => string): string {
  if (values.length < 2) return "one sample";
  const quarter = Math.ceil(values.length / 4);
  const [early, late] = [mean(values.slice(0, quarter)), mean(values.slice(-quarter))];
  const size = Math.max(Math.abs(early), Math.abs(late));
  const change = Math.abs(late - early);
  if (change > range / 4 && change > size / 100 && format(early) !== format(late)) {
    return `${late > early ? "rising" : "falling"} from ${format(early)} to ${format(late)}`;
  }
  return range > size / 2 ? "uneven, no trend" : "flat";
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
