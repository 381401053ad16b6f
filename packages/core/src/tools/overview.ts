import { labelOf, tally } from "../across/describe.js";
import { reach } from "../across/graph.js";
import { groupProblems, type Problem, subjectOf } from "../across/problems.js";
import { askFacet, notChecked, requireSystems, survey } from "../across/survey.js";
import { clip, count, some } from "../answer/format.js";
import { groupBy } from "../collections.js";
import type { Result } from "../lab/call.js";
import type { Lab } from "../lab/lab.js";
import { coreTool } from "./core-tool.js";

/** Beyond this many problems, those that are alike share a line, and the rest wait on a further page. */
const LINES_SHOWN = 30;

/** One problem, or several that are alike. */
export interface ShownProblem {
  subject: string;
  cause: string;
  /** What fails because of it. */
  behind?: string;
}

/** What both the tool and the page show. It is not redacted yet. */
export interface Overview {
  headline: string;
  /** One for each system. */
  counts: string[];
  shown: ShownProblem[];
  /** Every problem, if there are too many to show each. */
  all?: Problem[];
  notChecked: string[];
  isUnknown: boolean;
}

export const overview = coreTool({
  name: "overview",
  description: "What is broken right now, and why, in one call. Start here.",
  keywords: "health status problems wrong down failing everything ok broken issues attention summary",
  input: {},
  isEverywhere: true,
  run: async (_, { lab }) => answerOf(await overviewOf(lab)),
});

export async function overviewOf(lab: Lab): Promise<Overview> {
  requireSystems(lab);
  lab.pages.prepareNames();
  const [{ results, failures }, { graph }] = await Promise.all([
    askFacet(lab, "health", async (facets, context, instance) => ({
      ...(await facets.health(context)),
      where: await instance.where(),
    })),
    survey(lab),
  ]);
  const problems = groupProblems(results, graph);
  const gaps = results.flatMap(({ instance, value }) => (value.gaps ?? []).map((gap) => `${instance.label}: ${gap}`));
  const unchecked = notChecked(failures, gaps);
  const counts = results.flatMap(({ instance, value: { counts: counted, where } }) => {
    // A context's name tells a reader which lab this is; an address from their own settings does not.
    const place = where && !/[:/]/.test(where) && !lab.isDemo ? ` (${where})` : "";
    return counted.length > 0 ? `${instance.label}${place}: ${counted.join(", ")}` : [];
  });
  const isUnknown = results.length === 0;
  const isMany = problems.length > LINES_SHOWN;
  return {
    headline: isUnknown ? "Nothing could be checked, so the state is unknown" : headlineOf(problems, unchecked),
    counts,
    shown: isMany ? foldAlike(problems).slice(0, LINES_SHOWN) : problems.map(describe),
    all: isMany ? problems : undefined,
    notChecked: unchecked,
    isUnknown,
  };
}

export function answerOf({ headline, counts, shown, all, notChecked: closing, isUnknown }: Overview): Result {
  return {
    summary: counts.length > 0 ? `${headline}. ${counts.join("; ")}.` : `${headline}.`,
    sections: [{ lines: shown.map(lineOf) }],
    more: all && { what: `all ${all.length} problems`, sections: () => [{ lines: all.map(describe).map(lineOf) }] },
    closing,
    isError: isUnknown,
  };
}

function headlineOf(problems: Problem[], unchecked: string[]): string {
  if (problems.length > 0) return count(problems.length, "problem");
  return unchecked.length > 0 ? "No problems in what was checked" : "No problems";
}

function lineOf({ subject, cause, behind }: ShownProblem): string {
  return `- ${subject}: ${cause}${behind === undefined ? "" : `. Behind it: ${behind}`}`;
}

function describe(problem: Problem): ShownProblem {
  const { cause, effects, symptoms } = problem;
  const subject = subjectOf(cause);
  const signs = [...new Set(symptoms.flatMap(({ symptom }) => symptom ?? []))];
  if (effects.length === 0)
    return { subject, cause: `${cause.problem}${signs.length > 0 ? `; ${some(signs, 3)}` : ""}` };
  const alerts = symptoms.length > 0 ? `; ${count(symptoms.length, "alert")} (${some(signs, 2)})` : "";
  return { subject, cause: cause.problem, behind: describeEffects(problem) + alerts };
}

function describeEffects({ cause, effects }: Problem): string {
  const machines = effects.flatMap(({ things }) => things.filter(({ entity }) => entity.layer));
  const others = effects.filter(({ things }) => !things.some(({ entity }) => entity.layer));
  const stopped = [...cause.things, ...machines].filter(({ entity }) => entity.layer && entity.isDown);
  const running = reach(stopped, (thing) =>
    thing.neededBy.filter(({ relation }) => relation === "runs on").map(({ from }) => from),
  );
  const lowestFirst = [...new Set(machines)].sort(
    (a, b) => Number(b.entity.layer === "guest") - Number(a.entity.layer === "guest"),
  );
  const parts = [
    some(lowestFirst.map((machine) => `${labelOf(machine)} ${machine.entity.state ?? "down"}`)),
    ...tally(
      [...running].filter(({ entity }) => !entity.layer),
      0,
    ),
    others.length > 0 && `affects ${some([...new Set(others.map(({ subject }) => subject))])}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function foldAlike(problems: Problem[]): ShownProblem[] {
  const likeness = ({ cause, effects }: Problem): unknown => {
    const ownName = /[\w.-]+(?=$| \()/.exec(cause.subject)?.[0] ?? cause.subject;
    return effects.length > 0 ? cause : cause.problem.replaceAll(ownName, "").replace(/\d+/g, "");
  };
  return [...groupBy(problems, likeness).values()].flatMap((alike) => {
    const [first] = alike;
    if (!first || alike.length < 3) return alike.map(describe);
    const subjects = some(
      alike.map(({ cause }) => cause.subject),
      3,
    );
    return { subject: `${alike.length} alike (${subjects}), the first`, cause: clip(first.cause.problem, 300) };
  });
}
