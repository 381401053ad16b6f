import { ago, callOf, LabError, list, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { findWorkflow, LARGEST_PAGE, type N8n } from "../client.js";
import { explainExecution, tookOf } from "../explain.js";
import { type Execution, hasFailed } from "../model.js";

const { readTool } = toolsFor<N8n>();

export const executions = readTool({
  name: "n8n_executions",
  description: "Recent runs of n8n workflows, newest first.",
  keywords: "history automation ran running failures",
  input: {
    name: z.string().optional().describe("Workflow; default all"),
    status: z.enum(["error", "crashed", "success", "running", "waiting", "canceled"]).optional(),
    limit: z.int().min(1).max(LARGEST_PAGE).default(20),
  },
  async run({ name, status, limit }, { client }) {
    const workflows = await client.outlines();
    const workflow = name ? findWorkflow(name, workflows) : undefined;
    const query = { workflowId: workflow?.id, limit };
    const found = await (status ? client.executions({ ...query, status }) : client.allExecutions(query));
    const what = [
      found.length === limit ? "newest executions" : "saved executions",
      workflow && `of ${workflow.name}`,
      status && `with status ${status}`,
    ];
    const names = new Map(workflows.map((one) => [one.id, one.name]));
    const failed = found.find(hasFailed);
    return {
      ...list(what.filter(Boolean).join(" "), found, (one) => ({
        id: one.id,
        workflow: workflow ? undefined : (names.get(one.workflowId) ?? one.workflowId),
        status: one.status,
        mode: one.mode,
        started: one.startedAt && ago(one.startedAt),
        took: tookOf(one),
      })),
      next: failed && [callOf("n8n_execution", { name: failed.id })],
    };
  },
});

export const execution = readTool({
  name: "n8n_execution",
  description: "Why an n8n run failed: the failing node, its error and the steps before it.",
  keywords: "explain debug workflow automation broken",
  input: { name: z.string().describe("Execution id, or a workflow for its latest run") },
  async run({ name }, { client }) {
    const { id, earlierFailure } = /^\d+$/.test(name) ? { id: name } : await latestRunOf(name, client);
    const found = await client.execution(id, { includeData: true });
    if (!found) {
      const fix = "n8n prunes old ones; n8n_executions lists those that it has.";
      throw new LabError("not-found", `No execution ${id}`, { fix });
    }
    const answer = explainExecution(found, found.workflowData?.name ?? `workflow ${found.workflowId}`);
    if (!earlierFailure) return answer;
    return {
      ...answer,
      summary: `${answer.summary} An earlier run failed ${ago(earlierFailure.startedAt ?? "")}.`,
      next: [callOf("n8n_execution", { name: earlierFailure.id })],
    };
  },
});

async function latestRunOf(name: string, client: N8n): Promise<{ id: string; earlierFailure?: Execution }> {
  const workflow = findWorkflow(name, await client.outlines());
  const runs = await client.allExecutions({ workflowId: workflow.id, limit: LARGEST_PAGE });
  const [latest] = runs;
  if (!latest) throw new LabError("not-found", `${workflow.name} has no saved execution.`);
  return { id: latest.id, earlierFailure: hasFailed(latest) ? undefined : runs.find(hasFailed) };
}
