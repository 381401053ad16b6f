import { callOf, clip, hideSecrets, isRecord, LabError, type Risk, some, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { findWorkflow, type N8n } from "../client.js";
import { maskSecretsIn } from "../explain.js";
import { enabledNodes, graphOf, hasUnpublishedEdits, isTrigger, kindOf, refOf, type Workflow } from "../model.js";
import { follow } from "../run/follow.js";
import { mcpRoute } from "../run/mcp.js";
import type { Input } from "../run/route.js";
import { webhookRoute } from "../run/webhook.js";
import type { Settings } from "../settings.js";

const { changeTool } = toolsFor<N8n>();

export const run = changeTool({
  name: "n8n_run",
  description: "Run an n8n workflow and follow it to its end.",
  keywords: "start trigger execute automation webhook deploy publish",
  input: {
    name: z.string().describe("Workflow"),
    input: z.string().meta({ json: true, description: "JSON object for its trigger" }).optional(),
    trigger: z.string().optional().describe("Trigger node, if it has several"),
    via: z.enum(["mcp", "webhook"]).optional().describe("Default mcp where the workflow allows it"),
  },
  async plan({ name, input: text, trigger, via }, { client }) {
    const input = text === undefined ? undefined : parseInput(text);
    maskSecretsIn(input);
    const workflow = findWorkflow(name, await client.workflows());
    const isByMcp = via ? via === "mcp" : Boolean(client.settings.mcpToken && workflow.settings?.availableInMCP);
    const request = { workflow, trigger, input };
    const route = isByMcp ? await mcpRoute(request, client) : webhookRoute(request, client);
    const shownInput = input && JSON.stringify(hideSecrets(input));
    const steps = enabledNodes(workflow).filter((node) => !isTrigger(node));
    const facts = {
      starts: `at node ${route.trigger.name}, by ${route.label}`,
      nodes: some(
        steps.map((node) => `${node.name} (${kindOf(node)})`),
        30,
      ),
    };
    return {
      summary: `Run workflow ${workflow.name}${shownInput ? ` with ${clip(shownInput, 120)}` : ""}`,
      risk: riskOf(workflow, client.settings),
      targets: [{ name: workflow.name, ref: refOf(workflow), identity: String(workflow.id) }],
      preview: [{ facts }, { title: "Input", quoted: shownInput ? [shownInput] : [] }],
      warnings: warningsOf(workflow),
      fingerprint: [workflow.id, workflow.active, graphOf(workflow), route.trigger.name, route.label],
      subject: { workflow, route },
      check: callOf("n8n_executions", { name: workflow.name }),
    };
  },
  async apply({ workflow, route }, { client }) {
    return follow(client, workflow, await route.start());
  },
});

function parseInput(text: string): Input {
  try {
    const input: unknown = JSON.parse(text);
    if (isRecord(input)) return input;
  } catch {
    // Said below.
  }
  throw new LabError("input", "input is not a JSON object", { fix: 'Write it like {"branch":"main"}.' });
}

/** A workflow can do anything, so only the operator can say that one is harmless. */
function riskOf({ id, name }: Workflow, { routine, irreversible }: Settings): Risk {
  const isIn = (names: string[]): boolean =>
    names.some((one) => one === id || one.toLowerCase() === name.toLowerCase());
  if (isIn(irreversible)) return "irreversible";
  return isIn(routine) ? "routine" : "disruptive";
}

function warningsOf(workflow: Workflow): string[] {
  if (!workflow.active)
    return ["It is not published, so its draft runs as a test: for real, but with any pinned data."];
  return hasUnpublishedEdits(workflow) ? ["The published version runs, not the newer draft."] : [];
}
