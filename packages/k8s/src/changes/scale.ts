import { callOf, count } from "@homelab/mcp-core";
import * as z from "zod";
import { isKind } from "../model/objects.js";
import { describeCall } from "../rules/finding.js";
import { nameArgument } from "../tools/shared.js";
import { lossesOfEdit } from "./losses.js";
import { replicaWarnings } from "./managers.js";
import { lookAtRollout } from "./rollout.js";
import { changeTool, exactName, findTarget, labelOf, namespaceOfTarget, wrongKind, nothingToDo } from "./shared.js";
import { targetsOf } from "./targets.js";
import { watch } from "./watch.js";
import { patchOf, perform, rehearse } from "./write.js";

export const scale = changeTool({
  name: "k8s_scale",
  description: "Set how many replicas a Deployment or StatefulSet has.",
  keywords: "stop start up down pods",
  input: { name: nameArgument, namespace: namespaceOfTarget, replicas: z.number().int().min(0) },
  async plan({ name, namespace, replicas }, { client }) {
    const kinds = ["Deployment", "StatefulSet"];
    const workload = await findTarget(client, name, { namespace, kinds, what: "Deployment or StatefulSet" });
    if (!isKind(workload, "Deployment", "StatefulSet"))
      throw wrongKind(workload, "is not a Deployment or StatefulSet", "k8s_patch changes other kinds.");
    const was = workload.spec?.replicas ?? 1;
    if (was === replicas) return nothingToDo(`${labelOf(workload)} already has ${count(was, "replica")}.`);

    const patch = await patchOf(client, workload, "merge", { spec: { replicas } });
    const write = { ...patch, path: `${patch.path}/scale` };
    const scaled = { ...workload, spec: { ...workload.spec, replicas } };
    const [losses, warnings] = await Promise.all([
      lossesOfEdit(client, workload, scaled),
      replicaWarnings(client, workload),
      rehearse(client, write),
    ]);
    const lost = losses.flatMap(({ objects }) => objects);
    return {
      summary: `Scale ${labelOf(workload)} from ${was} to ${replicas}`,
      risk: losses.length > 0 ? "irreversible" : "disruptive",
      targets: [
        ...(await targetsOf(client, [workload], { alters: "replicas", keepsRunning: replicas > was })),
        ...(await targetsOf(client, lost)),
      ],
      preview: [{ lines: [`spec.replicas: ${was} → ${replicas}`] }],
      warnings: [...losses.map(({ warning }) => warning), ...warnings],
      fingerprint: [workload.metadata.uid, was],
      subject: { workload, write, was, replicas, losesData: losses.length > 0 },
      check: describeCall(workload),
    };
  },
  async apply({ workload, write, was, replicas, losesData }, { client }) {
    const look = await lookAtRollout(client, workload, { onlyCount: replicas < was });
    await perform(client, write);
    return {
      ...(await watch(`Scaled ${labelOf(workload)} to ${replicas}`, describeCall(workload), look)),
      undo: !losesData && callOf("k8s_scale", { name: exactName(workload), replicas: was }),
    };
  },
});
