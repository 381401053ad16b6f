import { ago, callOf, count, list, quote, type Row, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { N8n } from "../client.js";
import { currentFailure, type History, readHistory } from "../latest.js";
import { enabledNodes, hasUnpublishedEdits, isTrigger, kindOf, type Workflow } from "../model.js";

const { readTool } = toolsFor<N8n>();

export const workflows = readTool({
  name: "n8n_workflows",
  description: "n8n workflows with their triggers and latest run, failing ones first.",
  keywords: "automations flows list published active",
  input: { search: z.string().optional().describe("Part of a name") },
  async run({ search }, { client }) {
    const all = await client.outlines();
    const chosen = all
      .filter(({ name }) => name.toLowerCase().includes(search?.toLowerCase() ?? ""))
      .sort((a, b) => Number(b.active) - Number(a.active) || a.name.localeCompare(b.name));
    const history = await readHistory(client, chosen);
    const what = search ? `workflows named like ${quote(search)} (of ${all.length})` : "workflows";
    const failures = chosen.flatMap((workflow) => currentFailure(workflow, history) ?? []);
    const answer = list(what, chosen, (workflow) => toRow(workflow, history), {
      isProblem: (workflow) => currentFailure(workflow, history) !== undefined,
      group: { by: "state", of: stateOf },
    });
    const { size } = history.unchecked;
    const gap = size > 0 ? `the latest run of ${count(size, "workflow")}; search narrows it` : undefined;
    return {
      ...answer,
      sections: [{ facts: { "Not checked": gap } }, ...(answer.sections ?? [])],
      next: failures.slice(0, 1).map(({ id }) => callOf("n8n_execution", { name: id })),
    };
  },
});

function stateOf(workflow: Workflow): string {
  if (!workflow.active) return "unpublished";
  return hasUnpublishedEdits(workflow) ? "published, with a newer draft" : "published";
}

function latestRunOf(workflow: Workflow, { runs, unchecked, neverFailed }: History): string | undefined {
  if (unchecked.has(workflow)) return "not checked";
  if (neverFailed.has(workflow)) return "no failure saved";
  const [latest] = runs.get(workflow.id) ?? [];
  return latest && `${latest.status} ${ago(latest.startedAt ?? "")}`;
}

function toRow(workflow: Workflow, history: History): Row {
  const triggers = enabledNodes(workflow)
    .filter(isTrigger)
    .map((node) => kindOf(node).replace(/Trigger$/, ""));
  return {
    name: workflow.name,
    state: stateOf(workflow),
    triggers: [...new Set(triggers)].join(", "),
    "latest run": latestRunOf(workflow, history),
  };
}
