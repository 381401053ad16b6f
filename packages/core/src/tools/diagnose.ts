import * as z from "zod";
import { labelOf, labelWithState } from "../across/describe.js";
import { dependenciesOf, type Edge, isReplica, otherViewsOf, reach, type Thing } from "../across/graph.js";
import {
  groupProblems,
  type Observation,
  observationsOf,
  type Problem,
  stepWithinApp,
  subjectOf,
} from "../across/problems.js";
import { askFacet, findThings, notChecked, requireSystems, type Survey, survey } from "../across/survey.js";
import { isAbout, timelineSince } from "../across/timeline.js";
import { ago, clip, some } from "../answer/format.js";
import type { Lab } from "../lab/lab.js";
import { coreTool } from "./core-tool.js";

const RECENT = 24 * 3_600_000;
const EVIDENCE_LIMIT = 2000;
const MOST_OF_EACH = 3;

export const diagnose = coreTool({
  name: "diagnose",
  description: "Why one thing is failing: follows it down through every layer to the first broken link, with evidence.",
  keywords:
    "why down broken slow unreachable root cause troubleshoot not working stuck pending crashing exited unhealthy error start load healthy",
  input: { name: z.string().describe("App, host, VM, address or URL") },
  isEverywhere: true,
  async run({ name }, { lab }) {
    requireSystems(lab);
    const [health, surveyed, timeline] = await Promise.all([
      askFacet(lab, "health", (facets, context) => facets.health(context)),
      survey(lab),
      timelineSince(lab, new Date(Date.now() - RECENT), EVIDENCE_LIMIT),
    ]);
    const problems = groupProblems(health.results, surveyed.graph);
    const isNamed = ({ subject }: Observation): boolean => subject === name || subject.split(/[/ ()]+/).includes(name);
    const starts = startsFor(name, surveyed, problems.flatMap(observationsOf).filter(isNamed));

    // What belongs to the thing itself, as opposed to the machines that it shares with others.
    const own = reach(starts, (thing) => (thing.entity.layer ? otherViewsOf(thing) : stepWithinApp(thing)));
    const isOwn = (observation: Observation): boolean =>
      observation.things.length > 0 ? observation.things.some((thing) => own.has(thing)) : isNamed(observation);
    const [first, ...further] = problems.filter((problem) => observationsOf(problem).some(isOwn));
    const below = reach(own, dependenciesOf);
    const nearby = problems.filter(
      (problem) =>
        problem !== first && !further.includes(problem) && problem.cause.things.some((thing) => below.has(thing)),
    );

    const toCause = pathFrom(starts, first?.cause.things ?? []);
    // When the fault is in the first link, that the rest works is the telling fact.
    const path = toCause.length > 0 ? toCause : pathFrom(starts, []);
    const onPath = new Set([...starts.slice(0, 1), ...path.flatMap(({ from, to }) => [from, to])]);
    const observed = first
      ? observationsOf(first)
          .slice(1)
          .filter((seen) => isOwn(seen) || seen.things.some((thing) => onPath.has(thing)))
      : [];
    const focus =
      first?.cause.things[0] ??
      [...own].find((thing) => thing.needs.some((edge) => isReplica(edge) || edge.relation === "runs on")) ??
      starts[0];
    const evidence = [...(first?.cause.evidence ?? []), ...(focus ? await evidenceOn(focus, lab) : [])];
    const involved = new Set([...own, ...onPath]);
    const changes = timeline.events.filter((event) => isAbout(event, involved, surveyed.graph));
    const next = first?.cause.next ?? focus?.entity.next;
    const instanceName = (first?.cause ?? focus)?.instance.name;
    const isUnchecked = health.failures.some(({ instance }) => starts.some((thing) => thing.instance === instance));
    return {
      summary: `${name}: ${first ? `first broken link is ${describe(first.cause)}` : describeUnbroken(starts, isUnchecked)}`,
      sections: [
        { facts: { Path: describePath(path), Guess: first && describeGuess(first, toCause) } },
        {
          title: "Also observed",
          lines: bullets(
            [...observed.filter(({ symptom }) => !symptom), ...observed.filter(({ symptom }) => symptom)].map(describe),
            4,
          ),
        },
        { title: "Separate problems", lines: bullets(further.map(({ cause }) => describe(cause))) },
        { title: "Evidence", lines: bullets([...new Set(evidence)], 4) },
        {
          title: "Recent changes",
          lines: bullets(changes.map(({ time, subject, what }) => `${ago(time)} ${subject}: ${what}`)),
        },
        {
          title: "Below it, perhaps unrelated",
          lines: bullets(
            nearby.map(({ cause }) => describe(cause)),
            2,
          ),
        },
      ],
      next: next ? [instanceName ? `${next} instance=${instanceName}` : next] : [],
      closing: notChecked(
        [...health.failures, ...surveyed.failures],
        health.results.flatMap(({ value }) => value.gaps ?? []),
      ),
    };
  },
});

/** A finding may be about something that no inventory holds, such as a scrape target. */
function startsFor(name: string, surveyed: Survey, namedFindings: Observation[]): Thing[] {
  const isKnown = surveyed.graph.things.some(({ entity }) => entity.name === name);
  const things =
    namedFindings.length > 0 && !isKnown
      ? namedFindings.flatMap((finding) => finding.things)
      : findThings(name, surveyed);
  // A path reads best from the outside in.
  const depths = new Map(
    things
      .slice(0, 200)
      .map((thing) => [thing, reach([thing], dependenciesOf).size + (thing.entity.manages ? -1e6 : 0)]),
  );
  return [...things].sort((a, b) => (depths.get(b) ?? 0) - (depths.get(a) ?? 0));
}

/** The shortest way from a start to a goal, or with no goal the way down to the hardware. */
function pathFrom(starts: Thing[], goals: Thing[]): Edge[] {
  for (const start of starts.slice(0, 200)) {
    const cameBy = new Map<Thing, Edge>();
    const reached = reach([start], (thing) => {
      for (const edge of thing.needs) if (edge.to !== start && !cameBy.has(edge.to)) cameBy.set(edge.to, edge);
      return dependenciesOf(thing);
    });
    const deepest =
      [...reached].findLast(({ entity }) => entity.layer === "platform" || entity.layer === "guest") ??
      [...reached].at(-1);
    const end = goals.length > 0 ? goals.find((goal) => reached.has(goal)) : deepest;
    if (!end) continue;
    const path: Edge[] = [];
    for (let edge = cameBy.get(end); edge; edge = cameBy.get(edge.from)) path.unshift(edge);
    return path;
  }
  return [];
}

function describePath(path: Edge[]): string | undefined {
  return path[0] && [path[0].from, ...path.map(({ to }) => to)].map(labelWithState).join(" → ");
}

function describeGuess({ effects }: Problem, path: Edge[]): string {
  const byName = path.find(({ matchedBy }) => matchedBy === "host");
  const guesses = [
    effects.length > 0 && path.length > 0 && "that it causes the rest is inferred from these links",
    byName && `${labelOf(byName.from)} is matched to ${labelOf(byName.to)} by name only`,
  ];
  return guesses.filter(Boolean).join("; ");
}

function describeUnbroken(starts: Thing[], isUnchecked: boolean): string {
  const things = some(starts.map(labelWithState), 4);
  if (isUnchecked) return `unknown; ${things} could not be checked for faults.`;
  const isDown = starts.length > 0 && starts.every(({ entity }) => entity.isDown);
  return `${isDown ? "not running, but " : ""}no fault found in ${things}.`;
}

async function evidenceOn(thing: Thing, lab: Lab): Promise<string[]> {
  const { results } = await askFacet(
    lab,
    "evidence",
    async (facets, context, instance) => {
      const isAnothers = instance.plugin === thing.instance.plugin && instance !== thing.instance;
      return isAnothers ? [] : facets.evidence(thing.entity, context);
    },
    EVIDENCE_LIMIT,
  );
  return results.flatMap(({ value }) => value);
}

function describe(observation: Observation): string {
  return `${subjectOf(observation)}: ${observation.problem}`;
}

function bullets(lines: string[], most = MOST_OF_EACH): string[] {
  const rest = lines.length > most ? [`- and ${lines.length - most} more`] : [];
  return [...lines.slice(0, most).map((line) => `- ${clip(line, 220)}`), ...rest];
}
