import { html } from "hono/html";
import { clip } from "../answer/format.js";
import type { Point } from "../answer/series.js";
import { type Axis, describePeriod, extentOf, timeAxis, valueAxis } from "./axes.js";
import type { Plot } from "./plot.js";

type Series = Plot["series"][number];
type Markup = ReturnType<typeof html>;

/** Okabe and Ito's colours, which colour-blind readers can tell apart, with purple in place of yellow. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#333333"];
const MOST_PLOTS = 6;
const [WIDTH, LEFT, RIGHT] = [800, 84, 770];
const LINE_HEIGHT = 19;
const LONGEST_TEXT = 100;
/** A label of up to this length fits in half of the legend's width. */
const SHORT_LABEL = 42;

/** The plots, one above the other on one time axis. Every text is redacted. Undefined if no series has a value. */
export function chartSvg(title: string, given: Plot[], addNames: (text: string) => string): string | undefined {
  const named = ({ label, points }: Series): Series => ({ label: addNames(clip(label)), points });
  const all = given
    .map((plot) => ({ ...plot, series: plot.series.filter(({ points }) => points.some(isKnown)).map(named) }))
    .filter(({ series }) => series.length > 0);
  const plots = all.slice(0, MOST_PLOTS);
  if (plots.length === 0) return undefined;
  const period = extentOf(plots.flatMap((plot) => drawnOf(plot).flatMap(({ points }) => points.map(([at]) => at))));
  const time = timeAxis(period, [LEFT, RIGHT]);

  let bottom = 34;
  const drawings = plots.map((plot) => {
    const drawn = drawPlot(plot, time, bottom, plots.length > 1 ? 110 : 260);
    bottom = drawn.bottom;
    return drawn.markup;
  });
  const left = all.length > plots.length ? `. The first ${plots.length} of ${all.length} plots` : "";
  return String(
    html`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 26}" font-size="13">
      <rect width="100%" height="100%" fill="#fff" />
      <text x="14" y="24" font-size="15">${clip(addNames(clip(title)), LONGEST_TEXT)}</text>
      ${drawings}
      <text x="${RIGHT}" y="${bottom + 14}" text-anchor="end" fill="#59626f">${describePeriod(period)}${left}</text>
    </svg>`,
  );
}

function drawPlot(plot: Plot, time: Axis, start: number, height: number): { markup: Markup; bottom: number } {
  const series = drawnOf(plot);
  const top = start + (plot.title ? 32 : 12);
  const base = top + height;
  const values = series.flatMap(({ points }) => points.filter(isKnown).map(([, value]) => value));
  const value = valueAxis(extentOf(values), [base, top], plot.format);

  const rows = value.ticks.map(
    (tick) =>
      html`<path d="M${LEFT} ${value.at(tick.value)}H${RIGHT}" stroke="#d9dde3" />
        <text x="${LEFT - 8}" y="${value.at(tick.value) + 4}" text-anchor="end">${clip(tick.label, 12)}</text>`,
  );
  const columns = time.ticks.map(
    (tick) =>
      html`<path d="M${time.at(tick.value)} ${top}V${base + 4}" stroke="#e9ebef" />
        <text x="${time.at(tick.value)}" y="${base + 19}" text-anchor="middle">${tick.label}</text>`,
  );
  const lines = series.map(
    ({ points }, index) => html`<path d="${pathOf(points, time, value)}" stroke="${COLOURS[index]}" />`,
  );
  const legend = drawLegend(plot, base + 42);
  const markup = html`<text x="${LEFT}" y="${start + 20}" fill="#59626f">${clip(plot.title ?? "", LONGEST_TEXT)}</text>
    ${columns}${rows}
    <g fill="none" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">${lines.toReversed()}</g>
    ${legend.markup}`;
  return { markup, bottom: base + 30 + legend.height };
}

function drawLegend(plot: Plot, top: number): { markup: Markup[]; height: number } {
  const labels = drawnOf(plot).map(({ label }) => clip(label, LONGEST_TEXT));
  if (labels.join("") === "") return { markup: [], height: 0 };
  const hidden = plot.series.length - labels.length;
  if (hidden > 0) labels.push(`and ${hidden} more, not drawn`);
  const perRow = labels.every((label) => label.length <= SHORT_LABEL) ? 2 : 1;
  const markup = labels.map((label, index) => {
    const x = LEFT + ((index % perRow) * (RIGHT - LEFT)) / 2;
    const y = top + Math.floor(index / perRow) * LINE_HEIGHT;
    return html`<rect x="${x}" y="${y - 7}" width="16" height="5" fill="${COLOURS[index] ?? "none"}" />
      <text x="${x + 22}" y="${y}">${label}</text>`;
  });
  return { markup, height: Math.ceil(labels.length / perRow) * LINE_HEIGHT };
}

/** The line breaks where samples are missing, so that an outage is not drawn as a slope. */
function pathOf(points: readonly Point[], time: Axis, value: Axis): string {
  const gaps = points.map(([at], index) => at - (points[index - 1]?.[0] ?? -Infinity));
  const usualGap = gaps.toSorted((a, b) => a - b)[Math.floor((gaps.length - 1) / 2)] ?? 0;
  const steps = points.map((point, index) => {
    if (!isKnown(point)) return "";
    const place = `${time.at(point[0]).toFixed(1)} ${value.at(point[1]).toFixed(1)}`;
    const isJoined = isKnown(points[index - 1]) && (gaps[index] ?? 0) <= usualGap * 1.9;
    // A stroke of some length, so that a lone sample shows as a dot.
    return isJoined ? `L${place}` : `M${place}h.5`;
  });
  return steps.join("");
}

function drawnOf({ series }: Plot): Series[] {
  return series.slice(0, COLOURS.length);
}

function isKnown(point: Point | undefined): boolean {
  return Number.isFinite(point?.[1]);
}
