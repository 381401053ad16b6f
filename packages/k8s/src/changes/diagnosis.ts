import { type Answer, callOf } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { ALL_LISTS, observe } from "../facets/observe.js";
import { withTestimony } from "../facets/testimony.js";
import { pathOf } from "../model/objects.js";
import { podStatus } from "../model/pod-status.js";
import type { KubeObject, Pod } from "../model/types.js";
import { critical, describeCall } from "../rules/finding.js";
import { MINUTE } from "../rules/observed.js";
import { podTrouble } from "../rules/pods.js";
import { refusalOf } from "../rules/workloads.js";

/** The rules leave a young pod alone for a while. This one is known to be in trouble, so that time is skipped. */
const HEAD_START = MINUTE;

/** What the diagnosis rules say of a workload that does not come up, or of the pod that holds it back. */
export async function diagnose(client: Cluster, workload: KubeObject, pod?: Pod): Promise<Partial<Answer>> {
  const { observed } = await observe(client, ["pods", ...ALL_LISTS]);
  if (!pod) {
    const refusal = refusalOf(observed, workload);
    return { summary: refusal && `No pod can be made: ${refusal}`, next: [describeCall(workload)] };
  }
  const trouble = podTrouble({ ...observed, now: observed.now + HEAD_START }, pod) ?? podStatus(pod).status;
  const [finding] = (await withTestimony(client, [critical(pod, trouble)])).findings;
  return {
    summary: `${pod.metadata.name}: ${finding?.problem}`,
    next: [finding?.next ?? callOf("k8s_events", { name: pathOf(pod) })],
  };
}
