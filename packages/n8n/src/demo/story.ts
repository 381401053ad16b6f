import { DEMO_DOMAIN, minutesAgo } from "@homelab/mcp-core/demo";
import type { Execution, Workflow, WorkflowNode } from "../model.js";

export interface State {
  workflows: Workflow[];
  /** Oldest first. */
  executions: Execution[];
  /** The node at which a workflow fails, by the workflow's id. */
  faults: Record<string, { node: string; message: string; description: string; httpCode: string }>;
}

const GITEA_TOKEN = "canary-n8n-gitea-7c2e";
const isoAgo = (minutes: number): string => new Date(minutesAgo(minutes)).toISOString();

export function nodeOf(name: string, kind: string, parameters: WorkflowNode["parameters"] = {}): WorkflowNode {
  return { name, type: `n8n-nodes-base.${kind}`, parameters };
}

/** A published workflow whose nodes follow one another. */
export function workflowOf(id: string, name: string, nodes: WorkflowNode[], more: Partial<Workflow> = {}): Workflow {
  const links = nodes
    .slice(1)
    .map((to, index) => [nodes[index]?.name, { main: [[{ node: to.name, type: "main", index: 0 }]] }]);
  const graph = { nodes, connections: Object.fromEntries(links) };
  const version = { active: true, versionId: "v1", activeVersionId: "v1", activeVersion: graph };
  return {
    id,
    name,
    ...graph,
    ...version,
    createdAt: isoAgo(90_000),
    updatedAt: isoAgo(30_000),
    settings: {},
    ...more,
  };
}

/** Runs a workflow in no time, and records it as n8n would. */
export function execute(
  state: State,
  workflow: Workflow,
  { mode, json = {}, minutes = 0 }: { mode: string; json?: unknown; minutes?: number },
): Execution {
  const fault = state.faults[workflow.id];
  const { nodes } = workflow.activeVersion ?? workflow;
  const reached = fault ? nodes.slice(0, nodes.findIndex(({ name }) => name === fault.node) + 1) : nodes;
  const error = fault && { ...fault, node: { name: fault.node } };
  const start = Date.parse(isoAgo(minutes));
  const runs = reached.map(({ name }, index) => {
    const outcome = name === fault?.node ? { error } : { data: { main: [[{ json }]] } };
    return [name, [{ startTime: start + index, executionTime: 120 * index, ...outcome }]];
  });
  const execution: Execution = {
    id: String(4100 + state.executions.length),
    workflowId: workflow.id,
    status: fault ? "error" : "success",
    mode,
    startedAt: new Date(start).toISOString(),
    stoppedAt: new Date(start + 60 * reached.length * (reached.length - 1)).toISOString(),
    workflowData: { name: workflow.name, nodes },
    data: { resultData: { error, lastNodeExecuted: reached.at(-1)?.name, runData: Object.fromEntries(runs) } },
  };
  state.executions.push(execution);
  return execution;
}

export function demoState(): State {
  const deploy = workflowOf(
    "kQ3vX8mTz1LpR5aB",
    "Deploy the website",
    [
      nodeOf("Webhook", "webhook", { path: "deploy-website", httpMethod: "POST" }),
      nodeOf("Build", "ssh", { command: "make -C /srv/website DEPLOY_KEY=canary-n8n-deploy-19af" }),
      nodeOf("Upload", "ftp"),
    ],
    { settings: { availableInMCP: true }, updatedAt: isoAgo(200) },
  );
  const mirror = workflowOf("Wc7nH2yJd9FsK4uE", "Mirror repositories", [
    nodeOf("Every 15 minutes", "scheduleTrigger"),
    nodeOf("List repositories", "httpRequest", {
      url: `https://gitea.${DEMO_DOMAIN}/api/v1/user/repos`,
      headerParameters: { parameters: [{ name: "Authorization", value: `token ${GITEA_TOKEN}` }] },
    }),
    nodeOf("Push mirrors", "ssh"),
  ]);
  const draft = workflowOf("Pb5tG6rNe0ZxM8oC", "Sort scanned mail", [nodeOf("Start", "manualTrigger")], {
    active: false,
    activeVersionId: null,
    activeVersion: null,
  });
  const state: State = { workflows: [deploy, mirror, draft], executions: [], faults: {} };
  execute(state, deploy, { mode: "webhook", minutes: 190, json: { headers: { cookie: "canary-n8n-cookie-44d0" } } });
  execute(state, mirror, { mode: "trigger", minutes: 50 });
  // Gitea went down with its node.
  state.faults[mirror.id] = {
    node: "List repositories",
    httpCode: "503",
    message: "Service unavailable",
    description: `no available server for ${GITEA_TOKEN}`,
  };
  for (const minutes of [35, 20, 5]) execute(state, mirror, { mode: "trigger", minutes });
  return state;
}
