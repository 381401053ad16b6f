import {
  callOf,
  clip,
  currentScope,
  explain,
  hideSecrets,
  type Outcome,
  progress,
  type Section,
  waitUntil,
} from "@homelab/mcp-core";
import type { N8n } from "../client.js";
import { explainExecution } from "../explain.js";
import { type Execution, hasFailed, isUnderWay, type Workflow } from "../model.js";
import type { Started } from "./route.js";

/** Kept back from the time that a change may take, so that there is an answer. */
const MARGIN = 30_000;

/** Watches a started run to its end. Whatever goes wrong now, the workflow has been started. */
export async function follow(client: N8n, workflow: Workflow, { executionId, reply }: Started): Promise<Outcome> {
  const unseen = (why: string, next: string): Outcome => ({
    summary: `${workflow.name} was started, but its outcome is not known: ${why}`,
    sections: [replySection(reply)],
    next: [next],
    undo: false,
  });
  const unsaved = "n8n shows no execution of it, as when a workflow is set not to save them.";
  const listing = callOf("n8n_executions", { name: workflow.name });
  if (!executionId) return unseen(unsaved, listing);

  const check = callOf("n8n_execution", { name: executionId });
  try {
    const observe = (): Promise<Execution | undefined> => {
      progress(`Execution ${executionId} is running`);
      return client.execution(executionId);
    };
    await waitUntil(observe, (seen) => !seen || !isUnderWay(seen), currentScope().deadline - Date.now() - MARGIN);
    const execution = await client.execution(executionId, { includeData: true });
    if (!execution) return unseen(unsaved, listing);
    const { summary, sections = [] } = explainExecution(execution, workflow.name);
    const failed = hasFailed(execution) || execution.status === "canceled";
    const isOver = failed || execution.status === "success";
    return { summary, sections: [...sections, replySection(reply)], next: isOver ? [] : [check], failed, undo: false };
  } catch (error) {
    return unseen(explain(error), check);
  }
}

function replySection(reply = ""): Section {
  const shown = withoutSecrets(reply);
  const isStock = shown === '{"message":"Workflow was started"}';
  return { title: "The webhook's reply", quoted: isStock ? [] : [clip(shown, 1000)] };
}

function withoutSecrets(reply: string): string {
  try {
    return JSON.stringify(hideSecrets(JSON.parse(reply)));
  } catch {
    return reply;
  }
}
