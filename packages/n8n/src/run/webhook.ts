import { randomUUID } from "node:crypto";
import { type HttpRequest, isLabError, LabError, urlPath, waitUntil } from "@homelab/mcp-core";
import type { N8n } from "../client.js";
import { isUnderWay, kindOf, type WorkflowNode } from "../model.js";
import { chooseTrigger, methodOf, payloadOf, type Route, type RunRequest } from "./route.js";

const MARK_HEADER = "x-homelab-run";
const TIME_TO_APPEAR = 10_000;
const CANDIDATES = 50;

export function webhookRoute(request: RunRequest, client: N8n): Route {
  const { workflow, input } = request;
  const fix = "To run it without one, allow MCP access in its settings in n8n, and set N8N_MCP_TOKEN.";
  const none = new LabError("input", `${workflow.name} has no published webhook`, { fix });
  const trigger = chooseTrigger(request, (node) => workflow.active && kindOf(node) === "webhook", none);
  const { authentication = "none" } = trigger.parameters;
  if (authentication !== "none" && !client.settings.webhookHeaders && !client.settings.username) {
    throw new LabError("settings", `The webhook of ${workflow.name} asks for ${authentication}`, {
      fix: "Add its header to N8N_WEBHOOK_HEADERS.",
    });
  }
  const path = pathOf(trigger);
  const method = methodOf(trigger) as HttpRequest["method"];
  const { query, body } = payloadOf(trigger, input);
  return {
    trigger,
    label: `its ${method} webhook`,
    async start() {
      const mark = randomUUID();
      const earlier = await client.allExecutions({ workflowId: workflow.id, limit: CANDIDATES }).catch(notStarted);
      const search = markedSearch(client, workflow.id, mark, new Set(earlier.map(({ id }) => id)));
      const find = (limit = TIME_TO_APPEAR): Promise<string | undefined> =>
        waitUntil(search, Boolean, limit).then(
          ({ value }) => value,
          () => undefined,
        );
      try {
        const headers = { [MARK_HEADER]: mark };
        const reply = await client.webhooks.text(path, { method, query, json: body, headers, isRead: false });
        return { executionId: await find(), reply: reply.body };
      } catch (error) {
        // A workflow that fails answers 500, and a proxy may give up on a slow one. Both have run.
        // A 4xx is mostly n8n's refusal, so one look is enough to tell it from the workflow's own reply.
        const isRefusal = isLabError(error) && error.status !== undefined && error.status < 500;
        const executionId = await find(isRefusal ? 0 : TIME_TO_APPEAR);
        if (!executionId) throw error;
        return { executionId };
      }
    },
  };
}

function notStarted(error: unknown): never {
  throw new LabError("refused", "It was not started, because its executions cannot be read", {
    fix: isLabError(error) ? error.message : undefined,
  });
}

function pathOf({ name, parameters, webhookId }: WorkflowNode): string {
  const path = String(parameters.path || webhookId);
  const segments = path.split("/").filter(Boolean);
  if (path.startsWith("=") || segments.some((segment) => segment.startsWith(":"))) {
    throw new LabError("input", `The path of ${name} has variable parts`, { fix: "Use via=mcp." });
  }
  return `/webhook${segments.map((segment) => urlPath`/${segment}`).join("")}`;
}

/** A webhook does not say which execution it began, and others may call it too. n8n stores our header with ours. */
function markedSearch(
  client: N8n,
  workflowId: string,
  mark: string,
  others: Set<string>,
): () => Promise<string | undefined> {
  return async () => {
    for (const { id } of await client.allExecutions({ workflowId, limit: CANDIDATES })) {
      if (others.has(id)) continue;
      const execution = await client.execution(id, { includeData: true });
      if (JSON.stringify(execution?.data ?? "").includes(mark)) return id;
      if (execution && !isUnderWay(execution)) others.add(id);
    }
    return undefined;
  };
}
