import type { Answer, Section } from "../answer/answer.js";
import { explain, isLabError, LabError } from "../errors.js";
import { within, withDeadline } from "../scope.js";
import type { Instance } from "./instance.js";
import type { ToolContext } from "../plugin/tool.js";

export interface Gathered<T> {
  results: { instance: Instance; value: T }[];
  failures: { instance: Instance; error: unknown }[];
}

export type Ask<T> = (context: ToolContext<unknown>, instance: Instance) => Promise<T>;

/** Asks all instances at once. Each has its own deadline, so one that hangs holds up no other's answer. */
export async function gather<T>(instances: Instance[], milliseconds: number, ask: Ask<T>): Promise<Gathered<T>> {
  const settled = await Promise.allSettled(
    instances.map((instance) =>
      withDeadline(instance.label, milliseconds, async () => ask(await instance.context(), instance)),
    ),
  );
  const gathered: Gathered<T> = { results: [], failures: [] };
  instances.forEach((instance, index) => {
    const outcome = settled[index];
    if (outcome?.status === "fulfilled") gathered.results.push({ instance, value: outcome.value });
    else gathered.failures.push({ instance, error: outcome?.reason });
  });
  return gathered;
}

/** The same for a read by name: a full name in one instance beats part of a name in another. */
export async function gatherByName<T>(instances: Instance[], milliseconds: number, ask: Ask<T>): Promise<Gathered<T>> {
  if (instances.length < 2) return gather(instances, milliseconds, ask);
  const start = Date.now();
  const exact = await within({ exactNames: true }, () => gather(instances, milliseconds, ask));
  if (exact.results.length > 0) return exact;
  const missed = exact.failures.filter(isMiss).map(({ instance }) => instance);
  const loose = await gather(missed, Math.max(2000, milliseconds - (Date.now() - start)), ask);
  return {
    results: loose.results,
    failures: [...loose.failures, ...exact.failures.filter((failure) => !isMiss(failure))],
  };
}

export function isMiss({ error }: { error: unknown }): boolean {
  return isLabError(error, "not-found");
}

export function describeFailure({ instance, error }: Gathered<unknown>["failures"][number]): string {
  const text = explain(error);
  return text.startsWith(instance.label) ? text : `${instance.label}: ${text}`;
}

/** One answer from several instances'. One that failed is named, unless it only lacks what another has. */
export function combine({ results, failures }: Gathered<Answer>, isLabelled: boolean): Answer {
  if (!isLabelled && results[0] && results.length + failures.length === 1) return results[0].value;
  const answers = results.map(({ instance, value }) => ({
    ...value,
    summary: isLabelled ? `[${instance.label}] ${value.summary}` : value.summary,
    label: instance.label,
    next: value.next?.map((call) => (instance.name && isLabelled ? `${call} instance=${instance.name}` : call)),
  }));
  const [first, ...others] = answers;
  if (!first) {
    if (failures.length === 1) throw failures[0]?.error;
    throw new LabError(failures.every(isMiss) ? "not-found" : "upstream", failures.map(describeFailure).join(" "));
  }
  const gaps: Section = {
    title: "Not checked",
    lines: failures.filter((failure) => !isMiss(failure)).map(describeFailure),
  };
  if (others.length === 0) return { ...first, sections: [gaps, ...(first.sections ?? [])] };
  const withMore = answers.filter((answer) => answer.more);
  return {
    // Every instance's summary comes first, so that a long answer from one cannot hide another's.
    summary: answers.map((answer) => answer.summary).join(" "),
    sections: [
      gaps,
      ...answers.flatMap(({ label, sections = [] }) =>
        sections.length > 0 ? [{ lines: [`[${label}]`] }, ...sections] : [],
      ),
    ],
    next: answers.flatMap((answer) => answer.next ?? []),
    plots: answers.some(({ plots }) => plots)
      ? answers.flatMap(({ label, plots = [] }) =>
          plots.map((plot) => ({ ...plot, title: `[${label}] ${plot.title ?? ""}` })),
        )
      : undefined,
    more:
      withMore.length === 0
        ? undefined
        : {
            what: "the rest",
            sections: () =>
              withMore.flatMap(({ label, more }) => [{ lines: [`[${label}]`] }, ...(more?.sections() ?? [])]),
          },
  };
}
