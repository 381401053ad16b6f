import * as z from "zod";

/** Execution ids were numbers in n8n 1. */
const id = z.union([z.string(), z.number()]).transform(String);
const fields = z.record(z.string(), z.unknown());

const node = z.looseObject({
  name: z.string(),
  type: z.string(),
  disabled: z.boolean().nullish(),
  webhookId: z.string().nullish(),
  parameters: fields.default({}),
});
const graph = z.object({ nodes: z.array(node), connections: fields });

export const workflowSchema = graph.extend({
  id,
  name: z.string(),
  active: z.boolean(),
  isArchived: z.boolean().nullish(),
  createdAt: z.string(),
  updatedAt: z.string(),
  versionId: z.string().nullish(),
  activeVersionId: z.string().nullish(),
  /** In n8n 2 the workflow's own nodes are a draft, and this is what is published. */
  activeVersion: graph.nullish(),
  settings: z
    .object({ availableInMCP: z.boolean().nullish(), saveDataSuccessExecution: z.string().nullish() })
    .nullish(),
});

/** Lists and facets read only a node's kind and where it sends requests. The rest is most of a workflow's size. */
const graphOutline = z.object({
  nodes: z.array(z.object({ ...node.shape, parameters: z.object({ url: z.unknown().optional() }).default({}) })),
  connections: z.object({}),
});
export const outlineSchema = workflowSchema.extend({ ...graphOutline.shape, activeVersion: graphOutline.nullish() });

const failure = z.looseObject({
  message: z.string().nullish(),
  description: z.unknown().optional(),
  httpCode: id.nullish(),
  node: z.looseObject({ name: z.string() }).nullish(),
  context: z.looseObject({ itemIndex: z.number().nullish() }).nullish(),
});
const nodeRun = z.looseObject({
  startTime: z.number().nullish(),
  executionTime: z.number().nullish(),
  error: failure.nullish(),
  data: z.looseObject({ main: z.array(z.array(z.unknown()).nullable()).nullish() }).nullish(),
});
const result = z.looseObject({
  error: failure.nullish(),
  lastNodeExecuted: z.string().nullish(),
  runData: z.record(z.string(), z.array(nodeRun.nullable())).nullish(),
});

export const executionSchema = z.object({
  id,
  workflowId: id,
  status: z.string(),
  mode: z.string(),
  startedAt: z.string().nullish(),
  stoppedAt: z.string().nullish(),
  waitTill: z.string().nullish(),
  dataTooLargeToDisplay: z.boolean().nullish(),
  data: z.looseObject({ resultData: result.nullish() }).nullish(),
  workflowData: z.object({ name: z.string().nullish(), nodes: z.array(node).nullish() }).nullish(),
});

export type WorkflowNode = z.output<typeof node>;
export type Graph = z.output<typeof graph>;
export type Workflow = z.output<typeof workflowSchema>;
export type Execution = z.output<typeof executionSchema>;

export function refOf({ id: workflowId }: Workflow): string {
  return `n8n:workflow/${workflowId}`;
}

/** What runs: the published version, or else the draft. */
export function graphOf({ activeVersion, nodes, connections }: Workflow): Graph {
  return activeVersion ?? { nodes, connections };
}

export function hasUnpublishedEdits({ activeVersionId, versionId }: Workflow): boolean {
  return Boolean(activeVersionId) && activeVersionId !== versionId;
}

/** `n8n-nodes-base.httpRequest` gives `httpRequest`. */
export function kindOf({ type }: WorkflowNode): string {
  return type.slice(type.lastIndexOf(".") + 1);
}

export function enabledNodes(workflow: Workflow): WorkflowNode[] {
  return graphOf(workflow).nodes.filter((one) => !one.disabled && kindOf(one) !== "stickyNote");
}

export function isTrigger(one: WorkflowNode): boolean {
  return /Trigger$|^(?:webhook|cron|interval|emailReadImap)$/.test(kindOf(one));
}

export function hasFailed({ status }: Execution): boolean {
  return status === "error" || status === "crashed";
}

export function isUnderWay({ status }: Execution): boolean {
  return status === "new" || status === "running";
}
