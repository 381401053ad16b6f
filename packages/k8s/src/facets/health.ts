import type { Health } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { isFinished } from "../model/pod-status.js";
import { isUp } from "../rules/apps.js";
import { examine, examineMeasured } from "../rules/index.js";
import { isNodeReady } from "../rules/nodes.js";
import type { Observed } from "../rules/observed.js";
import { servedSecrets, volumeUsage } from "./measure.js";
import { ALL_LISTS, describeGaps, observe } from "./observe.js";
import { withTestimony } from "./testimony.js";

const LISTS = ALL_LISTS.filter((name) => name !== "revisions");

export async function health(client: Cluster): Promise<Health> {
  const { observed, gaps } = await observe(client, LISTS);
  const [heard, usage, secrets] = await Promise.all([
    withTestimony(client, examine(observed)),
    volumeUsage(client, observed),
    servedSecrets(client, observed),
  ]);
  const namespace = client.limitedTo("Pod");
  return {
    counts: countsOf(observed),
    findings: [...heard.findings, ...examineMeasured(observed, [...usage.found.values()], secrets.found)],
    gaps: [
      ...(namespace ? [`namespaces other than ${namespace} (not allowed)`] : []),
      ...describeGaps([...gaps, ...heard.gaps, ...usage.gaps, ...secrets.gaps]),
    ],
  };
}

function countsOf(observed: Observed): string[] {
  const { nodes, pods, sees } = observed;
  const unfinished = pods.filter((pod) => !isFinished(pod));
  const ready = unfinished.filter((pod) => isUp(observed, pod));
  const cordoned = nodes.filter(({ spec }) => spec?.unschedulable).length;
  const ofNodes = `nodes ${nodes.filter(isNodeReady).length}/${nodes.length} ready${cordoned > 0 ? ` (${cordoned} cordoned)` : ""}`;
  return [...(sees("nodes") ? [ofNodes] : []), `pods ${ready.length}/${unfinished.length} ready`];
}
