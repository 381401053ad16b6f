import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import * as z from "zod";
import { type Execution, graphOf } from "../model.js";
import { execute, type State } from "./story.js";

export const CREDENTIALS = { token: "canary-n8n-api-key-3b8d", mcpToken: "canary-n8n-mcp-token-a6f1" };

/** The part of n8n that the plugin uses. */
export function standIn(state: State): Hono {
  const mcp = createMcpHandler(() => mcpServer(state));
  const withoutData = (execution: Execution): Execution => ({ ...execution, data: undefined, workflowData: undefined });
  return new Hono()
    .use("/api/*", async (c, next) =>
      c.req.header("x-n8n-api-key") === CREDENTIALS.token ? next() : c.json({ message: "unauthorized" }, 401),
    )
    .get("/api/v1/workflows", (c) => c.json(pageOf(state.workflows, c.req.query())))
    .get("/api/v1/executions", (c) => {
      const { workflowId, status } = c.req.query();
      const found = state.executions
        .filter((one) => !workflowId || one.workflowId === workflowId)
        .filter((one) => (status ? one.status === status : one.status !== "running"));
      return c.json(pageOf(found.reverse().map(withoutData), c.req.query()));
    })
    .get("/api/v1/executions/:id", (c) => {
      const found = state.executions.find(({ id }) => id === c.req.param("id"));
      if (!found) return c.json({ message: "Not Found" }, 404);
      return c.json(c.req.query("includeData") === "true" ? found : withoutData(found));
    })
    .all("/webhook/:path{.+}", async (c) => {
      const workflow = state.workflows.find(
        (one) => one.active && graphOf(one).nodes.some(({ parameters }) => parameters.path === c.req.param("path")),
      );
      if (!workflow) return c.json({ code: 404, message: "The requested webhook is not registered." }, 404);
      const json = { headers: c.req.header(), query: c.req.query(), body: await c.req.json().catch(() => ({})) };
      execute(state, workflow, { mode: "webhook", json });
      return c.json({ message: "Workflow was started" });
    })
    .all("/mcp-server/http", (c) =>
      c.req.header("authorization") === `Bearer ${CREDENTIALS.mcpToken}`
        ? mcp.fetch(c.req.raw)
        : c.json({ message: "Unauthorized" }, 401),
    );
}

function pageOf<T>(items: T[], { cursor = "0", limit = "100" }: Record<string, string>): object {
  const end = Number(cursor) + Number(limit);
  return { data: items.slice(Number(cursor), end), nextCursor: end < items.length ? String(end) : null };
}

function mcpServer(state: State): McpServer {
  const server = new McpServer({ name: "n8n", version: "1.0.0" });
  const inputSchema = z.object({
    workflowId: z.string(),
    executionMode: z.enum(["manual", "production"]),
    triggerNodeName: z.string().optional(),
    inputs: z.record(z.string(), z.unknown()).optional(),
  });
  server.registerTool("execute_workflow", { inputSchema }, ({ workflowId, executionMode, inputs }) => {
    const workflow = state.workflows.find(({ id, settings }) => id === workflowId && settings?.availableInMCP);
    const mode = executionMode === "manual" ? "manual" : "webhook";
    // A refusal is an ordinary result.
    const output = workflow
      ? { executionId: execute(state, workflow, { mode, json: inputs?.webhookData }).id, status: "started" }
      : { executionId: null, status: "error", error: "Workflow is not available in MCP" };
    return { content: [{ type: "text", text: JSON.stringify(output) }], structuredContent: output };
  });
  return server;
}
