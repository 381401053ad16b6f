import { scaleLinear, scaleTime } from "d3-scale";
import type { Plot } from "./plot.js";

export interface Axis {
  /** Where a value is drawn. */
  at(value: number): number;
  ticks: { value: number; label: string }[];
}

type Range = [from: number, to: number];

const DAY = 86_400_000;

export function extentOf(values: number[]): Range {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** From zero, unless the values keep far from it and their labels can tell them apart. */
export function valueAxis([low, high]: Range, pixels: Range, format: Plot["format"]): Axis {
  // Sizes are round in powers of 1024.
  const isBinary = /Mi/.test(format(2 ** 21));
  const unit = isBinary ? 1024 ** Math.max(0, Math.floor(Math.log2(Math.max(high, -low, 1)) / 10)) : 1;
  const over = (from: number, to: number): Axis => {
    const scale = scaleLinear([from / unit, to / unit], pixels).nice(4);
    return {
      at: (value) => scale(value / unit),
      ticks: scale.ticks(4).map((tick) => ({ value: tick * unit, label: format(tick * unit) })),
    };
  };
  const close = over(low, high);
  const isTelling = new Set(close.ticks.map(({ label }) => label)).size === close.ticks.length;
  if (low > high / 2 && low < high && isTelling) return close;
  return over(Math.min(low, 0), low === 0 && high === 0 ? unit : Math.max(high, 0));
}

/** In this machine's time zone. */
export function timeAxis([first, end]: Range, pixels: Range): Axis {
  const start = first === end ? end - 60_000 : first;
  const scale = scaleTime([start, end], pixels);
  const labelOf = (time: Date): string => {
    const isMidnight = time.getHours() + time.getMinutes() + time.getSeconds() === 0;
    if (!isMidnight) return time.toLocaleTimeString("en-GB", { timeStyle: end - start < 300_000 ? "medium" : "short" });
    const precision = end - start > 300 * DAY ? { year: "numeric" as const } : { day: "numeric" as const };
    return time.toLocaleDateString("en-GB", { month: "short", ...precision });
  };
  return { at: scale, ticks: scale.ticks(6).map((time) => ({ value: time.getTime(), label: labelOf(time) })) };
}

export function describePeriod([start, end]: Range): string {
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return `${format.format(start)} to ${format.format(end)}, ${format.resolvedOptions().timeZone}`;
}
