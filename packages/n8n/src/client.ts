import {
  type Cached,
  cached,
  type ConnectContext,
  findOne,
  type Http,
  isLabError,
  LabError,
  urlPath,
} from "@homelab/mcp-core";
import type { RemoteServer } from "@homelab/remote-mcp";
import * as z from "zod";
import { type Execution, executionSchema, outlineSchema, type Workflow, workflowSchema } from "./model.js";
import type { Settings } from "./settings.js";

export const LARGEST_PAGE = 250;
const MOST_WORKFLOWS = 5000;
const MOST_FAILURE_PAGES = 4;

const pageOf = <T>(item: z.ZodType<T>): z.ZodType<{ data: T[]; nextCursor?: string | null }> =>
  z.object({ data: z.array(item), nextCursor: z.string().nullish() });

export class N8n {
  readonly api: Http;
  /** It never carries the API key, because n8n stores a webhook's headers with the execution. */
  readonly webhooks: Http;
  readonly mcp: Cached<RemoteServer>;
  /** Shared for a moment by the facets of one overview. */
  readonly recentWorkflows: Cached<Workflow[]>;

  constructor(
    readonly settings: Settings,
    { http, closing }: ConnectContext,
  ) {
    const { token, mcpToken, webhookUrl, webhookHeaders, ...shared } = settings;
    this.api = http({ ...shared, headers: { ...shared.headers, "x-n8n-api-key": token } });
    this.webhooks = http({
      ...shared,
      url: webhookUrl ?? shared.url,
      headers: { ...shared.headers, ...webhookHeaders },
    });
    this.recentWorkflows = cached(closing, 1000, () => this.outlines());
    this.mcp = cached(closing, Infinity, async () => {
      const remote = await import("@homelab/remote-mcp");
      const url = new URL(`${this.api.url}/mcp-server/http`);
      const name = `n8n's MCP server at ${url}`;
      return new remote.RemoteServer(
        name,
        { url, http: http({ ...shared, url: url.origin, token: mcpToken, name }) },
        closing,
      );
    });
  }

  /** Without connections and most parameters. */
  outlines(): Promise<Workflow[]> {
    return this.workflows(outlineSchema);
  }

  /** All but the archived. */
  async workflows(schema: z.ZodType<Workflow> = workflowSchema): Promise<Workflow[]> {
    const all: Workflow[] = [];
    let cursor: string | undefined;
    do {
      if (all.length >= MOST_WORKFLOWS) throw new LabError("upstream", `n8n has more than ${MOST_WORKFLOWS} workflows`);
      const query = { limit: LARGEST_PAGE, excludePinnedData: true, cursor };
      const page = await this.api.json("/api/v1/workflows", { query, schema: pageOf(schema) });
      all.push(...page.data);
      cursor = page.data.length > 0 ? (page.nextCursor ?? undefined) : undefined;
    } while (cursor);
    return all.filter(({ isArchived }) => !isArchived);
  }

  /** Newest first. Running ones are listed only when `status` asks for them. */
  async executions(query: { workflowId?: string; status?: string; limit: number }): Promise<Execution[]> {
    return (await this.api.json("/api/v1/executions", { query, schema: pageOf(executionSchema) })).data;
  }

  /** The newest executions that ended this way, and whether they are all that n8n keeps. */
  async failures(status: "error" | "crashed"): Promise<{ found: Execution[]; isAll: boolean }> {
    const found: Execution[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_FAILURE_PAGES; pages++) {
      const query = { status, limit: LARGEST_PAGE, cursor };
      const page = await this.api.json("/api/v1/executions", { query, schema: pageOf(executionSchema) });
      found.push(...page.data);
      if (!page.nextCursor) return { found, isAll: true };
      cursor = page.nextCursor;
    }
    return { found, isAll: false };
  }

  /** Newest first, the running ones among them. */
  async allExecutions(query: { workflowId?: string; limit: number }): Promise<Execution[]> {
    // In this order, one that ends in between is in both lists and not in neither.
    const running = await this.executions({ ...query, status: "running" }).catch((error: unknown) => {
      // Older versions have no such filter.
      if (isLabError(error) && error.status === 400) return [];
      throw error;
    });
    const byId = new Map([...running, ...(await this.executions(query))].map((one) => [one.id, one]));
    return [...byId.values()].sort((a, b) => Number(b.id) - Number(a.id)).slice(0, query.limit);
  }

  /** Undefined if n8n has pruned it, or never saved it. */
  async execution(id: string, { includeData = false } = {}): Promise<Execution | undefined> {
    try {
      return await this.api.json(urlPath`/api/v1/executions/${id}`, {
        query: { includeData },
        schema: executionSchema,
      });
    } catch (error) {
      if (isLabError(error, "not-found")) return undefined;
      throw error;
    }
  }
}

export function findWorkflow(name: string, workflows: Workflow[]): Workflow {
  const label = (workflow: Workflow): string => `${workflow.name} (${workflow.id})`;
  const byId = workflows.find((workflow) => workflow.id === name || label(workflow) === name);
  return byId ?? findOne(name, workflows, { what: "workflow", names: (workflow) => [workflow.name], label });
}
