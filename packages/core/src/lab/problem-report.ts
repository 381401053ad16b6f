import { groupProblems, type Observation, observationsOf, subjectOf } from "../across/problems.js";
import { askFacet, survey } from "../across/survey.js";
import { clip } from "../answer/format.js";
import type { ProblemReport } from "../plugin/listeners.js";
import { describeFailure } from "./fan-out.js";
import type { Lab } from "./lab.js";

/** The overview's problems as data. Nobody waits for it, so each source has the whole read timeout. */
export async function reportProblems(lab: Lab): Promise<ProblemReport> {
  const limit = lab.settings.timeout * 1000;
  const [{ results, failures }, surveyed] = await Promise.all([
    askFacet(lab, "health", (facets, context) => facets.health(context), limit),
    survey(lab, limit),
  ]);
  const problems = groupProblems(results, surveyed.graph).map((problem) => ({
    key: keyOf(problem.cause),
    explains: [...problem.effects, ...problem.symptoms].map(keyOf),
    sources: [...new Set(observationsOf(problem).map(({ instance }) => instance.label))],
    subject: clip(subjectOf(problem.cause)),
    problem: clip(problem.cause.problem, 300),
    severity: problem.cause.severity,
  }));
  const silent = [...failures, ...surveyed.failures].map((failure) => ({
    source: failure.instance.label,
    key: failure.instance.label,
    why: clip(describeFailure(failure)),
    isWhole: failures.includes(failure),
  }));
  const partial = results.flatMap(({ instance: { label }, value: { gaps = [] } }) =>
    gaps.map((gap) => ({ source: label, key: `${label} ${withoutFigures(gap)}`, why: clip(gap), isWhole: false })),
  );
  return { problems, gaps: [...silent, ...partial] };
}

/** An app that fails in changing ways has one problem. A machine can have many, which their first words tell apart. */
function keyOf({ instance, subject, topic, symptom, problem, things }: Observation): string {
  const isMachine = things.some(({ entity }) => entity.layer);
  const kind = topic ?? withoutFigures(symptom ?? (isMachine ? problem.replace(/[:;,(].*/s, "") : ""));
  return clip(`${instance.label} | ${subject} | ${kind}`, 400);
}

function withoutFigures(text: string): string {
  return clip(text)
    .replace(/\S*\d\S*\s*/g, "")
    .trim();
}
