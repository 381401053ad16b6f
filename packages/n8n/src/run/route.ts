import { findOne, LabError, mapValues, some } from "@homelab/mcp-core";
import { enabledNodes, type Workflow, type WorkflowNode } from "../model.js";

export type Input = Record<string, unknown>;

export interface RunRequest {
  workflow: Workflow;
  /** The name of the node to start from. */
  trigger?: string;
  input?: Input;
}

export interface Started {
  /** Absent if n8n took the call but shows no execution of it. */
  executionId?: string;
  /** What a webhook answered. */
  reply?: string;
}

/** One way to start a workflow. Preparing it changes nothing. */
export interface Route {
  trigger: WorkflowNode;
  /** "its webhook". */
  label: string;
  start(): Promise<Started>;
}

/** The trigger that was named, or else the only one that `isUsable`. */
export function chooseTrigger(
  { workflow, trigger }: RunRequest,
  isUsable: (node: WorkflowNode) => boolean,
  none: LabError,
): WorkflowNode {
  const usable = enabledNodes(workflow).filter(isUsable);
  const [first] = usable;
  if (!first) throw none;
  if (trigger) return findOne(trigger, usable, { what: "usable trigger", names: ({ name }) => [name] });
  if (usable.length === 1) return first;
  throw new LabError("ambiguous", `${workflow.name} has several triggers: ${some(usable.map(({ name }) => name))}`, {
    fix: "Name one with trigger.",
  });
}

/** A webhook's methods. Unset means GET, or GET and POST where several are allowed. */
export function methodOf({ parameters }: WorkflowNode): string {
  const methods = [parameters.httpMethod ?? (parameters.multipleMethods ? "POST" : "GET")].flat().map(String);
  return methods.includes("POST") ? "POST" : (methods[0] ?? "GET");
}

/** A GET has no body, so its input goes into the query. */
export function payloadOf(trigger: WorkflowNode, input: Input = {}): { query?: Record<string, string>; body?: Input } {
  if (methodOf(trigger) !== "GET") return { body: input };
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return { query: mapValues(input, (value) => asText(value)) };
}
