import { isRecord, LabError, quote } from "@homelab/mcp-core";
import type { N8n } from "../client.js";
import { kindOf, type WorkflowNode } from "../model.js";
import { chooseTrigger, type Input, methodOf, payloadOf, type Route, type RunRequest } from "./route.js";

const PUBLISHED_TRIGGERS = ["webhook", "scheduleTrigger", "formTrigger", "chatTrigger"];

/** n8n's own MCP server starts a published workflow for real, and an unpublished one as a test. */
export async function mcpRoute(request: RunRequest, client: N8n): Promise<Route> {
  const { workflow, input } = request;
  if (!client.settings.mcpToken) {
    throw new LabError("settings", "No token for n8n's MCP server is set", {
      fix: "Set N8N_MCP_TOKEN, or use via=webhook.",
    });
  }
  if (!workflow.settings?.availableInMCP) {
    const fix = "Turn that on in its settings in n8n, or use via=webhook.";
    throw new LabError("input", `${workflow.name} does not allow MCP access`, { fix });
  }
  const kinds = workflow.active ? PUBLISHED_TRIGGERS : [...PUBLISHED_TRIGGERS, "manualTrigger"];
  const none = new LabError("input", `${workflow.name} has no trigger that MCP can start: ${kinds.join(", ")}.`);
  const trigger = chooseTrigger(request, (node) => kinds.includes(kindOf(node)), none);
  const args = {
    workflowId: workflow.id,
    executionMode: workflow.active ? "production" : "manual",
    triggerNodeName: trigger.name,
    inputs: inputsFor(trigger, input),
  };

  const server = await client.mcp();
  const tool = (await server.tools()).find(({ name }) => name === "execute_workflow");
  // Earlier versions would ignore the choice of trigger, and so run something other than the preview.
  if (!tool?.inputSchema.properties?.triggerNodeName) {
    const fix = "Update n8n, or use via=webhook.";
    throw new LabError("upstream", `${server.name} cannot start a workflow at a chosen trigger`, { fix });
  }
  return {
    trigger,
    label: "n8n's MCP server",
    async start() {
      const { structuredContent, content } = await server.call(tool, args, { isRead: false });
      const { executionId, error } = isRecord(structuredContent) ? structuredContent : {};
      if (executionId) return { executionId: String(executionId) };
      const reason = error ?? content.map((part) => (part.type === "text" ? part.text : "")).join(" ");
      throw new LabError("input", `n8n did not start it: ${quote(String(reason), 400)}`);
    },
  };
}

function inputsFor(trigger: WorkflowNode, input?: Input): Input | undefined {
  switch (kindOf(trigger)) {
    case "webhook":
      return { webhookData: { method: methodOf(trigger), ...payloadOf(trigger, input) } };
    case "formTrigger":
      return { formData: input ?? {} };
    case "chatTrigger":
      if (typeof input?.chatInput === "string") return { chatInput: input.chatInput };
      throw new LabError("input", `${trigger.name} needs a message`, { fix: 'Give input={"chatInput":"…"}.' });
    default:
      if (input) throw new LabError("input", `${trigger.name} takes no input.`);
      return undefined;
  }
}
