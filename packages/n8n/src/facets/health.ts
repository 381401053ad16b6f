import { ago, callOf, count, type Finding, type Health, withDeadline } from "@homelab/mcp-core";
import type { N8n } from "../client.js";
import { failureOf } from "../explain.js";
import { currentFailure, readHistory, savesSuccesses } from "../latest.js";
import { type Execution, hasFailed, refOf, type Workflow } from "../model.js";

/** An execution's data can be large, so only some are read, and not for long. */
const MOST_EXPLAINED = 8;
const TIME_TO_EXPLAIN = 1500;

export async function health(client: N8n): Promise<Health> {
  const workflows = await client.recentWorkflows();
  const history = await readHistory(client, workflows);
  const failing = workflows.flatMap((workflow) => {
    const failure = currentFailure(workflow, history);
    return failure ? [{ workflow, failure }] : [];
  });
  const findings = await Promise.all(
    failing.map(async ({ workflow, failure }, index): Promise<Finding> => {
      const why = index < MOST_EXPLAINED ? await reasonOf(failure, client) : "";
      const streak = savesSuccesses(workflow) ? streakOf(history.runs.get(workflow.id) ?? []) : 1;
      const what = streak > 1 ? `failed x${streak}, last` : "failed";
      return findingOf(workflow, failure, `${what} ${ago(failure.startedAt ?? "")}${why}`);
    }),
  );
  const { size: unchecked } = history.unchecked;
  return {
    counts: [count(workflows.filter(({ active }) => active).length, "published workflow")],
    findings,
    gaps: unchecked > 0 ? [`the latest run of ${count(unchecked, "workflow")}`] : [],
  };
}

async function reasonOf({ id }: Execution, client: N8n): Promise<string> {
  const read = (): Promise<Execution | undefined> => client.execution(id, { includeData: true });
  // The failure is worth reporting without its reason.
  const whole = await withDeadline("n8n", TIME_TO_EXPLAIN, read).catch(() => undefined);
  return whole ? failureOf(whole, 120) : "";
}

function streakOf(runs: Execution[]): number {
  const firstSuccess = runs.findIndex((run) => !hasFailed(run));
  return firstSuccess < 0 ? runs.length : firstSuccess;
}

function findingOf(workflow: Workflow, failure: Execution, problem: string): Finding {
  return {
    subject: `${workflow.name} (n8n)`,
    problem,
    // Without saved successes, it may have worked since.
    severity: savesSuccesses(workflow) ? "critical" : "warning",
    about: { ref: refOf(workflow) },
    next: callOf("n8n_execution", { name: failure.id }),
  };
}
