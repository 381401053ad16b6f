import { groupBy, isLabError } from "@homelab/mcp-core";
import { LARGEST_PAGE, type N8n } from "./client.js";
import { type Execution, hasFailed, type Workflow } from "./model.js";

export interface History {
  /** Each workflow's ended runs, newest first, without tests from the editor. */
  runs: Map<string, Execution[]>;
  /** Published workflows whose runs were not looked up, and that may be failing. */
  unchecked: Set<Workflow>;
  /** Those that were not looked up because n8n keeps no failure of theirs. */
  neverFailed: Set<Workflow>;
}

const MOST_LOOKUPS = 96;
/** So few are all looked up, which also tells when each last ran. */
const FEW_LOOKUPS = 16;
const LOOKUPS_AT_ONCE = 8;
const RUNS_A_LOOKUP = 20;
const DAY = 86_400_000;

export async function readHistory(client: N8n, workflows: Workflow[]): Promise<History> {
  const recent = await client.executions({ limit: LARGEST_PAGE });
  const runs = groupBy(recent.filter(counts), ({ workflowId }) => workflowId);
  // A workflow that runs every minute pushes a nightly one off the first page.
  const missing = recent.length < LARGEST_PAGE ? [] : workflows.filter(({ id, active }) => active && !runs.has(id));
  const suspects = missing.length > FEW_LOOKUPS ? await suspectsAmong(missing, client) : missing;
  const lookUp = async ({ id }: Workflow): Promise<void> =>
    void runs.set(id, (await client.executions({ workflowId: id, limit: RUNS_A_LOOKUP })).filter(counts));
  for (let start = 0; start < Math.min(suspects.length, MOST_LOOKUPS); start += LOOKUPS_AT_ONCE) {
    await Promise.all(suspects.slice(start, start + LOOKUPS_AT_ONCE).map(lookUp));
  }
  const unchecked = new Set(suspects.slice(MOST_LOOKUPS));
  const neverFailed = new Set(missing.filter((workflow) => !runs.has(workflow.id) && !unchecked.has(workflow)));
  return { runs, unchecked, neverFailed };
}

/** Those that have failed, the latest first; then, if not every failure could be listed, the others. */
async function suspectsAmong(workflows: Workflow[], client: N8n): Promise<Workflow[]> {
  const lists = await Promise.all([
    client.failures("error"),
    client.failures("crashed").catch((error: unknown) => {
      // Older versions have no such filter.
      if (isLabError(error) && error.status === 400) return { found: [], isAll: true };
      throw error;
    }),
  ]);
  const failures = lists.flatMap(({ found }) => found.filter(counts)).sort((a, b) => Number(b.id) - Number(a.id));
  const byId = new Map(workflows.map((workflow) => [workflow.id, workflow]));
  const failed = failures.flatMap(({ workflowId }) => byId.get(workflowId) ?? []);
  return [...new Set(lists.every(({ isAll }) => isAll) ? failed : [...failed, ...workflows])];
}

function counts(execution: Execution): boolean {
  return execution.mode !== "manual" && (hasFailed(execution) || execution.status === "success");
}

export function savesSuccesses({ settings }: Workflow): boolean {
  return settings?.saveDataSuccessExecution !== "none";
}

/** The latest run of a published workflow, if it failed. Where only failures are saved, an old one means nothing. */
export function currentFailure(workflow: Workflow, { runs }: History): Execution | undefined {
  const [latest] = runs.get(workflow.id) ?? [];
  if (!workflow.active || !latest || !hasFailed(latest)) return undefined;
  const isRecent = Date.now() - Date.parse(latest.startedAt ?? "") < DAY;
  return savesSuccesses(workflow) || isRecent ? latest : undefined;
}
