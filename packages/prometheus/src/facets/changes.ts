import { age, type ChangeEvent, type Timeline, type ToolContext } from "@homelab/mcp-core";
import { aboutOf, alertName, isNoise, pointsOf, type RangeSeries, spanOf, subjectOf } from "@homelab/prometheus-model";
import type { Prometheus } from "../client.js";

const FIRING = 'ALERTS{alertstate="firing"}';
/** The kernel derives its boot time from the clock, so a correction of the clock moves it a little. */
const CLOCK_DRIFT = 60_000;

export async function changes(since: Date, { client }: ToolContext<Prometheus>): Promise<Timeline> {
  const span = spanOf(since.getTime(), Date.now(), 240);
  const { step } = span;
  // Only the points at which an alert begins, so that the result stays small however many are firing.
  const lately = `${FIRING}[${Math.max(step, 120)}s]`;
  const [starts, boots, [coverage]] = await Promise.all([
    client.series(`last_over_time(${lately}) unless last_over_time(${lately} offset ${step}s)`, span),
    client.series(`node_boot_time_seconds > ${Math.floor((since.getTime() - CLOCK_DRIFT) / 1000)}`, span),
    client.series("count(up)", span),
  ]);
  const oldest = coverage && pointsOf(coverage)[0]?.[0];
  return {
    events: [...starts.flatMap(alertStarts), ...boots.flatMap((series) => reboots(series, since))],
    reach: oldest ? `alerts and reboots ${age(oldest)}` : "no data in that time",
  };
}

function alertStarts(series: RangeSeries): ChangeEvent[] {
  const { metric } = series;
  if (isNoise(metric)) return [];
  const event = { subject: subjectOf(metric), what: `${alertName(metric)} began firing`, about: aboutOf(metric) };
  return pointsOf(series).map(([time]) => ({ ...event, time }));
}

function reboots(series: RangeSeries, since: Date): ChangeEvent[] {
  const machine = { instance: series.metric.instance ?? "", job: series.metric.job ?? "" };
  const times = pointsOf(series).map(([, seconds]) => seconds * 1000);
  return times
    .filter((time, index) => time >= since.getTime() && time - (times[index - 1] ?? 0) > CLOCK_DRIFT)
    .map((time) => ({ time, subject: subjectOf(machine), what: "booted", about: aboutOf(machine) }));
}
