import { count, type NothingToDo, type Plan } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { controllerOf, isKind } from "../model/objects.js";
import type { Pod } from "../model/types.js";
import { describeCall } from "../rules/finding.js";
import { nameArgument } from "../tools/shared.js";
import { isReplaced, scratchWarnings } from "./pods.js";
import { isRolling, lookAtReplacement, lookAtRollout, type Rolling, ROLLING_KINDS, whyNoRollout } from "./rollout.js";
import { changeTool, findTarget, labelOf, namespaceOfTarget, wrongKind, nothingToDo } from "./shared.js";
import { targetsOf } from "./targets.js";
import { watch } from "./watch.js";
import { deletionOf, patchOf, perform, rehearse, type Write } from "./write.js";

export const RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

interface Restart {
  object: Rolling | Pod;
  write: Write;
}
type Particulars = Pick<Plan<Restart>, "preview" | "warnings" | "fingerprint" | "subject">;

export const restart = changeTool({
  name: "k8s_restart",
  description: "Restart a workload's pods, or one pod.",
  keywords: "rollout bounce reload recreate deployment statefulset daemonset",
  input: { name: nameArgument, namespace: namespaceOfTarget },
  async plan({ name, namespace }, { client }) {
    const kinds = [...ROLLING_KINDS, "Pod"];
    const object = await findTarget(client, name, { namespace, kinds, what: "workload or pod" });
    if (!isRolling(object) && !isKind(object, "Pod"))
      throw wrongKind(object, "cannot be restarted", "Name a Deployment, StatefulSet, DaemonSet or pod.");
    const particulars = isKind(object, "Pod") ? await ofPod(client, object) : await ofWorkload(client, object);
    if ("nothingToDo" in particulars) return particulars;
    await rehearse(client, particulars.subject.write);
    return {
      ...particulars,
      summary: `Restart ${labelOf(object)}`,
      risk: "disruptive",
      targets: await targetsOf(client, [object]),
      check: describeCall(object),
    };
  },
  async apply({ object, write }, { client }) {
    const look = await (isKind(object, "Pod") ? lookAtReplacement(client, [object]) : lookAtRollout(client, object));
    await perform(client, write);
    return { ...(await watch(`Restarted ${labelOf(object)}`, describeCall(object), look)), undo: false };
  },
});

async function ofPod(client: Cluster, pod: Pod): Promise<Particulars> {
  if (!isReplaced(pod)) throw wrongKind(pod, "would not be started again by anything", "k8s_delete removes it.");
  const owner = controllerOf(pod);
  return {
    preview: [{ lines: [`The pod is deleted, and ${owner?.kind} ${owner?.name} replaces it.`] }],
    warnings: scratchWarnings(pod),
    fingerprint: pod.metadata.uid,
    subject: { object: pod, write: await deletionOf(client, pod) },
  };
}

async function ofWorkload(client: Cluster, workload: Rolling): Promise<Particulars | NothingToDo> {
  const blocker = whyNoRollout(workload);
  if (blocker) throw wrongKind(workload, `would not restart: ${blocker}`, "Restart its pods one by one.");
  const pods = isKind(workload, "DaemonSet") ? workload.status?.desiredNumberScheduled : workload.spec?.replicas;
  if (!pods) return nothingToDo(`${labelOf(workload)} runs no pods.`);
  const stopsFirst = isKind(workload, "Deployment") ? workload.spec?.strategy?.type === "Recreate" : pods === 1;
  const manner = stopsFirst ? "it is down until the new ones are ready" : "a rolling update";
  const template = { metadata: { annotations: { [RESTARTED_AT]: new Date().toISOString() } } };
  return {
    preview: [{ lines: [`Replaces ${count(pods, "pod")}: ${manner}.`] }],
    warnings: scratchWarnings(workload),
    fingerprint: [workload.metadata.uid, pods, workload.spec?.template],
    subject: { object: workload, write: await patchOf(client, workload, "merge", { spec: { template } }) },
  };
}
