import { labelOf, tally } from "../across/describe.js";
import { reach } from "../across/graph.js";
import { groupProblems, type Problem, subjectOf } from "../across/problems.js";
import { askFacet, notChecked, requireSystems, survey } from "../across/survey.js";
import { clip, count, some } from "../answer/format.js";
import { groupBy } from "../collections.js";
import { coreTool } from "./core-tool.js";

/** Beyond this many problems, those that are alike share a line, and the rest wait on a further page. */
const LINES_SHOWN = 30;

export const overview = coreTool({
  name: "overview",
  description: "What is broken right now, and why, in one call. Start here.",
  keywords: "health status problems wrong down failing everything ok broken issues attention summary",
  input: {},
  isEverywhere: true,
  async run(_, { lab }) {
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
    const closing = notChecked(failures, gaps);
    if (results.length === 0)
      return { summary: "Nothing could be checked, so the state is unknown.", closing, isError: true };

    const counts = results.flatMap(({ instance, value: { counts: counted, where } }) => {
      // A context's name tells a reader which lab this is; an address from their own settings does not.
      const place = where && !/[:/]/.test(where) && !lab.isDemo ? ` (${where})` : "";
      return counted.length > 0 ? `${instance.label}${place}: ${counted.join(", ")}` : [];
    });
    const headline =
      problems.length > 0
        ? count(problems.length, "problem")
        : `No problems${closing.length > 0 ? " in what was checked" : ""}`;
    const isMany = problems.length > LINES_SHOWN;
    const lines = isMany ? foldAlike(problems) : problems.map(describe);
    return {
      summary: `${headline}. ${counts.join("; ")}${counts.length > 0 ? "." : ""}`.trim(),
      sections: [{ lines: lines.slice(0, LINES_SHOWN) }],
      more: isMany
        ? { what: `all ${problems.length} problems`, sections: () => [{ lines: problems.map(describe) }] }
        : undefined,
      closing,
    };
  },
});

function describe(problem: Problem): string {
  const { cause, effects, symptoms } = problem;
  const headline = `- ${subjectOf(cause)}: ${cause.problem}`;
  const signs = [...new Set(symptoms.flatMap(({ symptom }) => symptom ?? []))];
  if (effects.length === 0) return `${headline}${signs.length > 0 ? `; ${some(signs, 3)}` : ""}`;
  const alerts = symptoms.length > 0 ? `; ${count(symptoms.length, "alert")} (${some(signs, 2)})` : "";
  return `${headline}. Behind it: ${describeEffects(problem)}${alerts}`;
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

function foldAlike(problems: Problem[]): string[] {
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
    return `- ${alike.length} alike (${subjects}), the first: ${clip(first.cause.problem, 300)}`;
  });
}
