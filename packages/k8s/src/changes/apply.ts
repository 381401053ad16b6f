import { callOf, count, explain, isLabError, type Outcome, progress, some, waitUntil } from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { conditionOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import { describeCall } from "../rules/finding.js";
import { DEFINITION, rehearseStep, type Step, stepsOf } from "./apply-steps.js";
import { diffObjects } from "./diff.js";
import { parseManifest } from "./documents.js";
import { type Edit, examineEdit, maskValuesOf } from "./edit.js";
import { isRolling, lookAtRollout } from "./rollout.js";
import { changeTool, exactName, labelOf, reread, nothingToDo } from "./shared.js";
import { targetsOf } from "./targets.js";
import { type Effect, type Look, watch } from "./watch.js";
import { perform } from "./write.js";

type Change = Step & Edit;

const ESTABLISHED_WITHIN = 30_000;

export const apply = changeTool({
  name: "k8s_apply",
  description: "Create or update the objects of a manifest, by server-side apply.",
  keywords: "yaml deploy install create",
  input: {
    manifest: z.string().meta({ json: true }).describe("YAML or JSON; may hold several objects"),
    namespace: z.string().optional().describe("For objects that name none; default the context's"),
  },
  timeout: 60,
  async plan({ manifest, namespace }, { client }) {
    const steps = await stepsOf(client, await parseManifest(manifest), namespace);
    const changes = (await Promise.all(steps.map((step) => examine(client, step, steps)))).flat();
    const [first] = changes;
    if (!first) return nothingToDo(`the cluster already matches: ${labelsOf(steps)}.`);

    const defaulted = changes.filter(({ isDefaulted }) => isDefaulted);
    const guess = `No namespace is given for ${labelsOf(defaulted)}, so the context's is used: ${client.connection.namespace}.`;
    const unchanged = steps.length - changes.length;
    // A person types the first target's name to approve what is irreversible, so that comes first.
    const byRisk = changes.toSorted((a, b) => Number(b.isIrreversible) - Number(a.isIrreversible));
    return {
      summary: `Apply a manifest: ${tally(changes, "create", "update")}`,
      risk: byRisk[0]?.isIrreversible ? "irreversible" : "disruptive",
      targets: byRisk.flatMap(({ targets }) => targets),
      preview: [
        ...changes.map(({ object, before, lines }) => ({
          lines: [`${before ? "Update" : "Create"} ${labelOf(object)}`, ...lines],
        })),
        { lines: unchanged > 0 ? [`Unchanged: ${count(unchanged, "object")}.`] : [] },
      ],
      warnings: [...(defaulted.length > 0 ? [guess] : []), ...new Set(changes.flatMap(({ warnings }) => warnings))],
      fingerprint: changes.map(({ fingerprint }) => fingerprint),
      subject: changes,
      check: describeCall(first.object),
    };
  },
  async apply(changes, { client }) {
    const rollouts: [KubeObject, Look][] = [];
    for (const [index, { object, before, write }] of changes.entries()) {
      progress(`applying ${labelOf(object)}`);
      maskValuesOf(object);
      try {
        const workload = before ?? object;
        const look = isRolling(workload) && (await lookAtRollout(client, workload));
        const stored = await perform(client, write);
        if (look && stored.metadata.generation !== before?.metadata.generation) rollouts.push([object, look]);
        if (object.kind === DEFINITION) await untilEstablished(client, object);
      } catch (error) {
        if (index === 0 || !isLabError(error) || error.kind === "unreachable") throw error;
        return stoppedAt(index, changes, explain(error));
      }
    }
    const effects = await Promise.all(
      rollouts.map(([object, look]) => watch(`Applied ${labelOf(object)}`, describeCall(object), look)),
    );
    return { ...combine(changes, effects), undo: undoOf(changes) };
  },
});

async function examine(client: Cluster, step: Step, all: Step[]): Promise<Change[]> {
  const { object, before } = step;
  const after = await rehearseStep(client, step, all);
  if (before) {
    const edit = await examineEdit(client, before, after ?? object);
    return edit ? [{ ...step, ...edit }] : [];
  }
  const creation: Edit = {
    // The server's defaults would bury what the manifest says.
    lines: diffObjects(undefined, object),
    warnings: after ? [] : ["What depends on another new object can be validated in full only when it is applied."],
    isIrreversible: false,
    targets: await targetsOf(client, [object], { identity: "" }),
    fingerprint: step.write.path,
    undo: callOf("k8s_delete", { name: exactName(object) }),
  };
  return [{ ...step, ...creation }];
}

async function untilEstablished(client: Cluster, definition: KubeObject): Promise<void> {
  await waitUntil(
    () => reread(client, definition),
    (current) => current !== undefined && conditionOf(current, "Established")?.status === "True",
    ESTABLISHED_WITHIN,
  );
  client.kinds.forget();
}

function stoppedAt(index: number, changes: Change[], why: string): Outcome {
  const [done, rest] = [changes.slice(0, index), changes.slice(index)];
  const summary = `Applied in part: ${tally(done, "created", "updated")}. Not applied: ${labelsOf(rest)}. ${why}`;
  return { summary, failed: true, undo: undoOf(done) };
}

function combine(changes: Change[], effects: Effect[]): Effect {
  if (changes.length === 1 && effects[0]) return effects[0];
  const failures = effects.filter(({ failed }) => failed);
  const trouble = failures.length > 0 ? ` Not ready: ${count(failures.length, "workload")}.` : "";
  return {
    summary: `Applied: ${tally(changes, "created", "updated")}.${trouble}`,
    sections: [{ lines: effects.map(({ summary }) => summary.replace(/^Applied /, "")) }],
    next: effects.flatMap(({ next }) => next ?? []),
    failed: failures.length > 0,
  };
}

function undoOf(changes: Change[]): string | false {
  if (changes.some(({ undo }) => !undo)) return false;
  const newNamespaces = changes.filter(({ object, before }) => !before && object.kind === "Namespace");
  const goesWithNamespace = ({ object }: Change): boolean =>
    newNamespaces.some((each) => each.object.metadata.name === object.metadata.namespace);
  const calls = changes.filter((change) => !goesWithNamespace(change)).map(({ undo }) => undo);
  return calls.toReversed().join("; ");
}

function tally(steps: Step[], create: string, update: string): string {
  const groups = { [create]: steps.filter(({ before }) => !before), [update]: steps.filter(({ before }) => before) };
  return Object.entries(groups)
    .flatMap(([verb, members]) => (members.length > 0 ? `${verb} ${labelsOf(members)}` : []))
    .join("; ");
}

function labelsOf(steps: Step[]): string {
  return some(
    steps.map(({ object }) => labelOf(object)),
    3,
  );
}
