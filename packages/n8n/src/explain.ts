import {
  ago,
  type Answer,
  clip,
  count,
  duration,
  isRecord,
  isSecretName,
  maskSecrets,
  quote,
  type Row,
  sum,
} from "@homelab/mcp-core";
import { type Execution, hasFailed, kindOf } from "./model.js";

const STEPS_SHOWN = 25;
const VERBS: Record<string, string> = {
  success: "succeeded",
  error: "failed",
  crashed: "crashed",
  canceled: "was cancelled",
  running: "is running",
  new: "is queued",
  waiting: "is waiting",
};

/** An execution with its data: how it ended, and its steps. Items are counted, never shown. */
export function explainExecution(execution: Execution, workflowName: string): Answer {
  const { id, status, mode, startedAt, waitTill } = execution;
  const steps = stepsOf(execution);
  const timing = [startedAt && `started ${ago(startedAt)} (${mode})`, tookOf(execution) && `took ${tookOf(execution)}`];
  const sentences = [
    `Execution ${id} of ${workflowName} ${VERBS[status] ?? `is ${status}`}${failureOf(execution, 400)}; ${timing.filter(Boolean).join(", ")}.`,
    status === "waiting" && `It resumes ${isNear(waitTill) ? ago(waitTill) : "when it is called"}.`,
    status === "crashed" && "n8n stopped during the run, which often means that it ran out of memory.",
    execution.dataTooLargeToDisplay && "Its data is too large for n8n to return.",
  ];
  const description = execution.data?.resultData?.error?.description;
  return {
    summary: sentences.filter(Boolean).join(" "),
    sections: [
      { title: "Detail", quoted: typeof description === "string" ? [clip(description, 1000)] : [] },
      { lines: steps.length > STEPS_SHOWN ? [`The last ${STEPS_SHOWN} of ${steps.length} nodes:`] : [] },
      { rows: steps.slice(-STEPS_SHOWN) },
    ],
  };
}

/** ` at node "Upload": "…"`, or nothing if it did not fail or has no data. */
export function failureOf(execution: Execution, most: number): string {
  maskSecretsIn(execution);
  const { error, lastNodeExecuted } = execution.data?.resultData ?? {};
  if (!hasFailed(execution) || !error) return "";
  // The error of a sub-workflow names a node of that workflow.
  const node = lastNodeExecuted ?? error.node?.name;
  const item = error.context?.itemIndex;
  const notes = [item && `item ${item + 1}`, error.httpCode && clip(error.httpCode, 30)].filter(Boolean);
  const place = node ? ` at node ${quote(node, 80)}` : "";
  return `${place}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}: ${quote(error.message ?? "no message", most)}`;
}

export function tookOf({ startedAt, stoppedAt, status }: Execution): string | undefined {
  if (!startedAt || !stoppedAt || status === "waiting") return undefined;
  return duration(Date.parse(stoppedAt) - Date.parse(startedAt));
}

/** Waiting for a call is stored as waiting until the year 3000. */
function isNear(time?: string | null): time is string {
  return Date.parse(time ?? "") < Date.UTC(2999);
}

function stepsOf({ data, workflowData }: Execution): Row[] {
  const steps = Object.entries(data?.resultData?.runData ?? {}).map(([name, all]) => ({
    name,
    runs: all.filter((run) => run !== null),
  }));
  steps.sort((a, b) => (a.runs[0]?.startTime ?? 0) - (b.runs[0]?.startTime ?? 0));
  return steps.map(({ name, runs }) => {
    const node = workflowData?.nodes?.find((candidate) => candidate.name === name);
    const items = sum(runs.flatMap((run) => run.data?.main ?? []).map((output) => output?.length));
    const outcome = runs.some((run) => run.error) ? "failed" : count(items, "item");
    return {
      node: clip(name, 80),
      type: node && kindOf(node),
      result: runs.length > 1 ? `${outcome} in ${runs.length} runs` : outcome,
      took: duration(sum(runs.map((run) => run.executionTime ?? 0))),
    };
  });
}

/** An error often repeats a value from the items or a node's parameters, far from the name that marks it as secret. */
export function maskSecretsIn(value: unknown, isSecret = false): void {
  if (typeof value === "string") {
    // A leading = marks an expression.
    if (isSecret) maskSecrets([value.replace(/^=?(?:(?:Bearer|Basic|Token) )?/i, "")]);
  } else if (Array.isArray(value)) {
    for (const item of value) maskSecretsIn(item, isSecret);
  } else if (isRecord(value)) {
    for (const [key, field] of Object.entries(value)) {
      maskSecretsIn(field, isSecretName(key === "value" ? String(value.name) : key));
    }
  }
}
