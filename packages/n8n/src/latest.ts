import { groupBy } from "@homelab/mcp-core";
import { LARGEST_PAGE, type N8n } from "./client.js";
import { type Execution, hasFailed, type Workflow } from "./model.js";

export interface History {
  /** Each workflow's ended runs, newest first, without tests from the editor. */
  runs: Map<string, Execution[]>;
  /** Published workflows whose runs were not looked up. */
  unchecked: Workflow[];
}

const MOST_LOOKUPS = 48;
const LOOKUPS_AT_ONCE = 8;
const RUNS_A_LOOKUP = 20;
const DAY = 86_400_000;

export async function readHistory(client: N8n, workflows: Workflow[]): Promise<History> {
  const recent = await client.executions({ limit: LARGEST_PAGE });
  const runs = groupBy(recent.filter(counts), ({ workflowId }) => workflowId);
  // A workflow that runs every minute pushes a nightly one off the first page.
  const missing = recent.length < LARGEST_PAGE ? [] : workflows.filter(({ id, active }) => active && !runs.has(id));
  const lookUp = async ({ id }: Workflow): Promise<void> =>
    void runs.set(id, (await client.executions({ workflowId: id, limit: RUNS_A_LOOKUP })).filter(counts));
  for (let start = 0; start < Math.min(missing.length, MOST_LOOKUPS); start += LOOKUPS_AT_ONCE) {
    await Promise.all(missing.slice(start, start + LOOKUPS_AT_ONCE).map(lookUp));
  }
  return { runs, unchecked: missing.slice(MOST_LOOKUPS) };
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
