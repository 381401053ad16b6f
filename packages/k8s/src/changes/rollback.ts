import { isDeepStrictEqual } from "node:util";
import { callOf, LabError, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { controllerOf, isKind } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { describeCall } from "../rules/finding.js";
import { nameArgument } from "../tools/shared.js";
import { diffObjects } from "./diff.js";
import { managerWarnings } from "./managers.js";
import { RESTARTED_AT } from "./restart.js";
import { isRolling, lookAtRollout, type Rolling, ROLLING_KINDS } from "./rollout.js";
import { changeTool, exactName, findTarget, labelOf, namespaceOfTarget, wrongKind, nothingToDo } from "./shared.js";
import { targetsOf } from "./targets.js";
import { watch } from "./watch.js";
import { patchOf, perform, rehearse } from "./write.js";

type Template = NonNullable<Rolling["spec"]>["template"];

interface Revision {
  number: number;
  template: Template;
}

export const rollback = changeTool({
  name: "k8s_rollback",
  description: "Return a workload's pods to an earlier revision.",
  keywords: "rollout undo revert previous version downgrade deployment statefulset",
  input: {
    name: nameArgument,
    namespace: namespaceOfTarget,
    revision: z.number().int().min(1).optional().describe("Default the last that differs"),
  },
  async plan({ name, namespace, revision }, { client }) {
    const workload = await findTarget(client, name, { namespace, kinds: [...ROLLING_KINDS], what: "workload" });
    if (!isRolling(workload))
      throw wrongKind(workload, "has no revisions", "Name a Deployment, StatefulSet or DaemonSet.");
    const revisions = await revisionsOf(client, workload);
    const isCurrent = ({ template }: Revision): boolean =>
      isDeepStrictEqual(essenceOf(template), essenceOf(workload.spec?.template ?? {}));
    const wanted = revisions.find((each) => (revision ? each.number === revision : !isCurrent(each)));
    if (!wanted) {
      const missing = revision ? `revision ${revision}` : "earlier revision that differs";
      const fix = `It keeps: ${
        some(
          revisions.map(({ number }) => String(number)),
          12,
        ) || "none"
      }.`;
      throw new LabError("not-found", `${labelOf(workload)} has no ${missing}`, { fix });
    }
    if (isCurrent(wanted)) return nothingToDo(`${labelOf(workload)} already matches revision ${wanted.number}.`);

    const write = await patchOf(client, workload, "json", [
      { op: "replace", path: "/spec/template", value: wanted.template },
    ]);
    const after = await rehearse(client, write);
    await maskSecretsOf(client, [workload, after]);
    return {
      summary: `Roll ${labelOf(workload)} back to revision ${wanted.number}`,
      risk: "disruptive",
      targets: await targetsOf(client, [workload], { alters: "definition" }),
      preview: [{ lines: diffObjects(workload, after) }],
      warnings: managerWarnings(workload),
      fingerprint: [workload.metadata.uid, workload.spec?.template, wanted],
      subject: { workload, write, to: wanted.number, from: revisions.find(isCurrent)?.number },
      check: describeCall(workload),
    };
  },
  async apply({ workload, write, from, to }, { client }) {
    const look = await lookAtRollout(client, workload);
    await perform(client, write);
    return {
      ...(await watch(`Rolled ${labelOf(workload)} back to revision ${to}`, describeCall(workload), look)),
      undo: callOf("k8s_rollback", { name: exactName(workload), revision: from }),
    };
  },
});

/** Newest first. */
async function revisionsOf(client: Cluster, workload: Rolling): Promise<Revision[]> {
  const { namespace, uid } = workload.metadata;
  const kept = await client.list(workload.kind === "Deployment" ? "ReplicaSet" : "ControllerRevision", { namespace });
  return kept
    .filter((each) => controllerOf(each)?.uid === uid)
    .flatMap(revisionIn)
    .toSorted((a, b) => b.number - a.number);
}

function revisionIn(object: KubeObject): Revision[] {
  if (isKind(object, "ControllerRevision")) {
    const { $patch: _, ...template } = (object.data as { spec: { template: Template & { $patch?: string } } }).spec
      .template;
    return [{ number: object.revision, template }];
  }
  if (!isKind(object, "ReplicaSet") || !object.spec?.template) return [];
  const template = structuredClone(object.spec.template);
  delete template.metadata?.labels?.["pod-template-hash"];
  return [{ number: Number(object.metadata.annotations?.["deployment.kubernetes.io/revision"]), template }];
}

/** A restart makes a revision too, and going back to the one before it would mend nothing. */
function essenceOf({ metadata, spec }: Template): unknown {
  return { spec, labels: metadata?.labels, annotations: { ...metadata?.annotations, [RESTARTED_AT]: "" } };
}
