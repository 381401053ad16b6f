import * as z from "zod";
import type { Point } from "../answer/series.js";

/** Series that share a unit, and so an axis. The most telling come first, since only the first few are drawn. */
export interface Plot {
  title?: string;
  series: { label: string; points: readonly Point[] }[];
  format(value: number): string;
}

/** A tool that takes it gives its answer `plots` when it is true. */
export const chartArgument = z.boolean().optional().describe("Also draw a PNG");
