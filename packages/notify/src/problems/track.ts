import type { ProblemReport, ReportedProblem } from "@homelab/mcp-core";

export interface Tracked extends ReportedProblem {
  /** The severity at which the operator was told of it. */
  toldAs?: ReportedProblem["severity"];
  /** The gaps that its sources had even while it was seen, and which therefore do not hide it. */
  usualGaps: string[];
  /** The last check did not see it, although it could have. */
  wasMissed?: boolean;
}

export interface News {
  appeared: Tracked[];
  cleared: Tracked[];
  tracked: Tracked[];
}

/** A problem must be seen by two checks in a row to be news, and missed by two to have cleared. */
export function track(before: Tracked[], report: ProblemReport): News {
  const problems = [...new Map([...report.problems, ...silentSources(report)].map((one) => [one.key, one])).values()];
  const causes = new Set(problems.map(({ key }) => key));
  const explained = new Set(problems.flatMap(({ explains }) => explains));
  const gapsOf = ({ sources }: ReportedProblem): string[] =>
    report.gaps.filter(({ source }) => sources.includes(source)).map(({ key }) => key);
  const isHidden = (old: Tracked): boolean =>
    report.gaps.some(
      ({ source, key, isWhole }) => old.sources.includes(source) && (isWhole || !old.usualGaps.includes(key)),
    );

  const news: News = { appeared: [], cleared: [], tracked: [] };
  for (const old of before.filter(({ key, toldAs }) => toldAs && !causes.has(key))) {
    if (explained.has(old.key) || isHidden(old)) news.tracked.push({ ...old, wasMissed: false });
    else if (old.wasMissed) news.cleared.push(old);
    else news.tracked.push({ ...old, wasMissed: true });
  }

  // While a cause is out of sight, its effects look like problems of their own.
  const accountedFor = new Set(news.tracked.flatMap(({ key, explains }) => (explained.has(key) ? [] : explains)));
  const known = new Map(before.map((old) => [old.key, old]));
  for (const problem of problems) {
    const old = known.get(problem.key);
    const now: Tracked = { ...problem, toldAs: old?.toldAs, usualGaps: gapsOf(problem) };
    const isNew = old && !old.toldAs && !accountedFor.has(problem.key);
    const isWorse = old?.toldAs === "warning" && old.severity === "critical" && problem.severity === "critical";
    if (isNew || isWorse) {
      now.toldAs = problem.severity;
      news.appeared.push(now);
    }
    news.tracked.push(now);
  }
  return news;
}

/** That a source does not answer is itself worth a message, since silence would look like health. */
function silentSources({ gaps }: ProblemReport): ReportedProblem[] {
  return gaps
    .filter(({ isWhole }) => isWhole)
    .map(({ source, why }) => ({
      key: `silent ${source}`,
      explains: [],
      sources: [],
      subject: `${source} cannot be checked`,
      problem: why,
      severity: "warning",
    }));
}
