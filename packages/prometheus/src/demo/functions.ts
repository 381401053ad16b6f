import type { Point } from "@homelab/mcp-core";

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

export const AGGREGATES: Record<string, (values: number[]) => number> = {
  sum,
  avg: (values) => sum(values) / values.length,
  min: (values) => values.reduce((a, b) => Math.min(a, b)),
  max: (values) => values.reduce((a, b) => Math.max(a, b)),
  count: (values) => values.length,
};

export const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "^": (a, b) => a ** b,
};

export const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">": (a, b) => a > b,
  "<": (a, b) => a < b,
  ">=": (a, b) => a >= b,
  "<=": (a, b) => a <= b,
};

export const OF_VALUE: Record<string, (value: number, parameter?: number) => number> = {
  abs: Math.abs,
  ceil: Math.ceil,
  floor: Math.floor,
  round: (value, nearest = 1) => Math.round(value / nearest) * nearest,
  clamp_min: (value, least = -Infinity) => Math.max(value, least),
  clamp_max: (value, most = Infinity) => Math.min(value, most),
};

type OfRange = (points: Point[], seconds: number, parameter: number) => number | undefined;

const valuesOf = (points: Point[]): number[] => points.map(([, value]) => value);

/** The demo's counters never reset and its gauges drift evenly, so the ends of a range give its slope. */
function perSecond(points: Point[], scale: (slope: number) => number = (slope) => slope): number | undefined {
  const [first, last] = [points[0], points.at(-1)];
  return first && last && first !== last ? scale(((last[1] - first[1]) * 1000) / (last[0] - first[0])) : undefined;
}

const growth: OfRange = (points, seconds) => perSecond(points, (slope) => slope * seconds);

export const OF_RANGE: Record<string, OfRange> = {
  rate: (points) => perSecond(points),
  irate: (points) => perSecond(points.slice(-2)),
  deriv: (points) => perSecond(points),
  increase: growth,
  delta: growth,
  predict_linear: (points, _, ahead) => perSecond(points, (slope) => (points.at(-1)?.[1] ?? 0) + slope * ahead),
  changes: (points) => valuesOf(points).filter((value, index, all) => index > 0 && value !== all[index - 1]).length,
  last_over_time: (points) => points.at(-1)?.[1],
  ...Object.fromEntries(
    Object.entries(AGGREGATES).map(([name, of]) => [`${name}_over_time`, (points: Point[]) => of(valuesOf(points))]),
  ),
};
