import * as z from "zod";
import { dependenciesOf, otherViewsOf, ownersOf, reach } from "../across/graph.js";
import { subjectOf } from "../across/problems.js";
import { findThings, notChecked, requireSystems, type Survey, survey } from "../across/survey.js";
import { isAbout, type LabEvent, timelineSince } from "../across/timeline.js";
import { ago, clip, count } from "../answer/format.js";
import { groupBy } from "../collections.js";
import { timeArgument } from "../input/time.js";
import { coreTool } from "./core-tool.js";

const DEFAULT_REACH = 24 * 3_600_000;
const LINES_SHOWN = 40;

export const changes = coreTool({
  name: "changes",
  description: "What changed, on one timeline: rollouts, restarts, syncs, tasks, reboots, upgrades and alerts.",
  keywords: "happened recently overnight timeline history updated deployed changed different",
  input: {
    since: timeArgument().optional().describe("Such as 2h; default 24h"),
    name: z.string().optional().describe("Only this and what it rests on"),
  },
  async run({ since = new Date(Date.now() - DEFAULT_REACH), name }, { lab }) {
    requireSystems(lab);
    const [timeline, surveyed] = await Promise.all([timelineSince(lab, since), name ? survey(lab) : undefined]);
    const events = name && surveyed ? concerning(name, timeline.events, surveyed) : timeline.events;
    const repeats = [...groupBy(events, (event) => `${subjectOf(event)}\n${event.what}`).values()];
    const shown = fairShareOf(repeats);
    const rest = repeats.filter((same) => !shown.has(same));
    const leftOut = [...groupBy(rest, sourceOf)].map(([source, own]) => `${own.length} of ${source}`);
    const scope = `${name ? ` to ${name} and what it rests on` : ""} since ${ago(since)}`;
    return {
      summary: events.length > 0 ? `${count(events.length, "change")}${scope}, newest first.` : `No changes${scope}.`,
      sections: [
        { lines: repeats.filter((same) => shown.has(same)).flatMap(describeRepeats) },
        { facts: { "Older ones left out": leftOut.join(", ") } },
      ],
      more:
        rest.length > 0
          ? { what: `those ${rest.length}`, sections: () => [{ lines: rest.flatMap(describeRepeats) }] }
          : undefined,
      closing: [
        clip(
          `How far back each source reaches: ${[...timeline.reaches, "this server: its audit trail"].join("; ")}.`,
          1500,
        ),
        ...notChecked(timeline.failures),
      ],
    };
  },
});

/** Each source's newest, in turns, so that an alert storm cannot hide the one rollout before it. */
function fairShareOf(repeats: LabEvent[][]): Set<LabEvent[]> {
  const ranked = [...groupBy(repeats, sourceOf).values()].flatMap((own) => own.map((same, rank) => ({ same, rank })));
  return new Set(
    ranked
      .sort((a, b) => a.rank - b.rank)
      .slice(0, LINES_SHOWN)
      .map(({ same }) => same),
  );
}

function sourceOf([event]: LabEvent[]): string {
  return event?.instance?.label ?? "this server";
}

function concerning(name: string, events: LabEvent[], surveyed: Survey): LabEvent[] {
  const isNamed = ({ subject }: LabEvent): boolean => subject.split(/[/ ()]+/).includes(name);
  // Something that has been deleted is in no inventory, but its end is a change.
  const isGone = events.some(isNamed) && !surveyed.graph.things.some(({ entity }) => entity.name === name);
  const found = isGone ? [] : findThings(name, surveyed);
  const things = reach([...found, ...found.flatMap(ownersOf), ...found.flatMap(otherViewsOf)], dependenciesOf);
  return events.filter((event) => isNamed(event) || isAbout(event, things, surveyed.graph));
}

function describeRepeats(repeats: LabEvent[]): string[] {
  const [newest, oldest] = [repeats[0], repeats.at(-1)];
  if (!newest || !oldest) return [];
  const times = repeats.length > 1 ? ` (x${repeats.length}, first ${ago(oldest.time)})` : "";
  return [`${ago(newest.time)} ${subjectOf(newest)}: ${newest.what}${times}`];
}
