import { HAS_PLAN } from "../audit/trail.js";
import { groupBy } from "../collections.js";
import type { Lab } from "../lab/lab.js";
import type { Gathered } from "../lab/fan-out.js";
import type { Instance } from "../lab/instance.js";
import type { ChangeEvent } from "../plugin/facets.js";
import { prefixOf } from "../plugin/plugin.js";
import type { Graph, Thing } from "./graph.js";
import { askFacet } from "./survey.js";

export interface LabEvent extends ChangeEvent {
  /** Absent for a change made through this server. */
  instance?: Instance;
}

export interface LabTimeline {
  /** Newest first. */
  events: LabEvent[];
  reaches: string[];
  failures: Gathered<unknown>["failures"];
}

/** Every system's changes and our own, in one order. */
export async function timelineSince(lab: Lab, since: Date, limit?: number): Promise<LabTimeline> {
  const [{ results, failures }, own] = await Promise.all([
    askFacet(lab, "changes", (facets, context) => facets.changes(since, context), limit),
    ownChanges(lab, since),
  ]);
  const events = [
    ...results.flatMap(({ instance, value }) => value.events.map((event) => ({ ...event, instance }))),
    ...own,
  ];
  return {
    events: withoutEchoes(events.filter(({ time }) => time >= since.getTime())).sort((a, b) => b.time - a.time),
    reaches: results.map(({ instance, value }) => `${instance.label}: ${value.reach}`),
    failures,
  };
}

/** Where two systems report the same events, the one that saw more of them, or saw them sooner, is believed. */
function withoutEchoes(events: LabEvent[]): LabEvent[] {
  const earliest = (group: LabEvent[]): number => group.reduce((first, { time }) => Math.min(first, time), Infinity);
  return [...groupBy(events, ({ subject, what }) => `${subject}\n${what}`).values()].flatMap((same) => {
    const bySystem = [...groupBy(same, ({ instance }) => instance?.plugin).values()];
    return bySystem.sort((a, b) => b.length - a.length || earliest(a) - earliest(b))[0] ?? [];
  });
}

export function isAbout({ about, instance }: LabEvent, things: ReadonlySet<Thing>, graph: Graph): boolean {
  return about !== undefined && graph.subjectsOf(about, instance).some((thing) => things.has(thing));
}

async function ownChanges(lab: Lab, since: Date): Promise<LabEvent[]> {
  const events: LabEvent[] = [];
  const seen = new Set<string | undefined>();
  const records = lab.audit.read({ since, holding: [HAS_PLAN] });
  for await (const { time, tool, outcome, plan, summary, caller, refs } of records) {
    if (!["applied", "failed", "unknown", "started"].includes(outcome) || seen.has(plan)) continue;
    if (!lab.plugins.some((plugin) => tool.startsWith(`${prefixOf(plugin)}_`))) continue;
    seen.add(plan);
    const ending = outcome === "started" || outcome === "unknown" ? "outcome not known" : outcome;
    events.push({
      time: Date.parse(time),
      subject: summary ?? "",
      what: `${ending}, by ${caller} through this server`,
      about: { ref: refs },
    });
  }
  return events;
}
