import { Coverage } from "../across/coverage.js";
import { tally } from "../across/describe.js";
import { askFacet, notChecked, requireSystems, survey } from "../across/survey.js";
import { list, type Row } from "../answer/answer.js";
import { ago, bytes, duration, percent } from "../answer/format.js";
import type { Backup } from "../plugin/facets.js";
import { coreTool } from "./core-tool.js";

/** A run takes time and may start late, so a backup is overdue only well past its interval. */
const GRACE = 1.5;

export const backups = coreTool({
  name: "backups",
  description: "Every backup's last success, age against its schedule and size trend, and what has no backup.",
  keywords: "backed up protected restore overdue snapshot safe",
  input: {},
  async run(_, { lab }) {
    requireSystems(lab);
    const limit = lab.settings.timeout * 1000;
    const [{ results, failures }, surveyed] = await Promise.all([
      askFacet(lab, "backups", (facets, context) => facets.backups(context), limit),
      survey(lab),
    ]);
    const all = results.flatMap(({ instance, value }) =>
      value.map((backup) => ({ ...backup, source: instance.label })),
    );
    const coverage = new Coverage(results, surveyed.graph);
    const bare = surveyed.graph.things.filter(
      (thing) => thing.entity.holdsData && coverage.lastSuccessOf(thing) === undefined,
    );
    const asked = results.map(({ instance }) => instance.label).join(", ") || "any system";
    const table = list(`backups in ${asked}`, all, toRow, {
      isProblem: (backup) => troubleWith(backup) !== undefined,
      group: { by: "source", of: ({ source }) => source },
    });
    const title =
      failures.length > 0 ? "No successful backup in the sources that answered" : "No successful backup known";
    return {
      ...table,
      sections: [{ title, lines: tally(bare, 30).map((line) => `- ${line}`) }, ...(table.sections ?? [])],
      closing: notChecked([...failures, ...surveyed.failures]),
    };
  },
});

function toRow(backup: Backup & { source: string }): Row {
  return {
    backup: backup.subject,
    state: troubleWith(backup) ?? "ok",
    "last success": backup.lastSuccess === undefined ? "never" : ago(backup.lastSuccess),
    every: backup.interval && duration(backup.interval),
    size: describeSizes(backup.sizes),
    source: backup.source,
  };
}

function troubleWith({ lastSuccess, failure, interval, sizes = [] }: Backup): string | undefined {
  if (failure) return `failed: ${failure}`;
  if (lastSuccess === undefined) return "has not succeeded yet";
  const age = Date.now() - lastSuccess;
  if (interval && age > interval * GRACE) return `overdue by ${duration(age - interval)}`;
  const [before = 0, last = 0] = sizes.slice(-2);
  return sizes.length > 1 && last < before / 2 ? "less than half the size of the one before" : undefined;
}

function describeSizes(sizes: number[] = []): string | undefined {
  const [first, last] = [sizes[0], sizes.at(-1)];
  if (!first || last === undefined || sizes.length < 2) return last === undefined ? undefined : bytes(last);
  const change =
    Math.abs(last - first) < first / 100 ? "steady" : `${last > first ? "+" : ""}${percent(last - first, first)}`;
  return `${bytes(last)}, ${change} over ${sizes.length} runs`;
}
