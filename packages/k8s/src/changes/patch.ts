import { isRecord, LabError } from "@homelab/mcp-core";
import * as z from "zod";
import { groupOf } from "../api/kinds.js";
import type { KubeObject } from "../model/types.js";
import { describeCall } from "../rules/finding.js";
import { nameArgument } from "../tools/shared.js";
import { parseDocuments } from "./documents.js";
import { examineEdit, maskValuesOf } from "./edit.js";
import { isRolling, lookAtRollout } from "./rollout.js";
import { changeTool, findAnyTarget, kindOfTarget, labelOf, namespaceOfTarget, nothingToDo } from "./shared.js";
import { watch } from "./watch.js";
import { patchOf, perform, rehearse } from "./write.js";

/** The others read a value, and could bring a secret to where it is shown. */
const WRITING_OPERATIONS = ["add", "remove", "replace"];

export const patch = changeTool({
  name: "k8s_patch",
  description: "Change some fields of any object.",
  keywords:
    "edit set label annotate suspend resume resources limits env taint finalizer memory cpu requests deployment",
  input: {
    name: nameArgument,
    kind: kindOfTarget,
    namespace: namespaceOfTarget,
    patch: z.string().meta({ json: true }).describe("YAML or JSON: the fields to set (null removes), or a JSON Patch"),
    type: z.enum(["strategic", "merge", "json"]).optional().describe("Default as fits; merge replaces whole lists"),
  },
  async plan({ name, patch: text, type, ...search }, { client }) {
    const body = await parsePatch(text, type);
    const object = await findAnyTarget(client, name, search);
    maskValuesOf(object);
    maskValuesOf({ ...object, ...body });
    const write = await patchOf(client, object, Array.isArray(body) ? "json" : (type ?? usualTypeFor(object)), body);
    const edit = await examineEdit(client, object, await rehearse(client, write));
    if (!edit) return nothingToDo(`the patch leaves ${labelOf(object)} as it is.`);
    return {
      summary: `Patch ${labelOf(object)}: ${edit.lines.length === 1 ? edit.lines[0] : `${edit.lines.length} lines differ`}`,
      risk: edit.isIrreversible ? "irreversible" : "disruptive",
      targets: edit.targets,
      preview: [{ lines: edit.lines }],
      warnings: edit.warnings,
      fingerprint: edit.fingerprint,
      subject: { object, write, undo: edit.undo },
      check: describeCall(object),
    };
  },
  async apply({ object, write, undo }, { client }) {
    const look = isRolling(object) && (await lookAtRollout(client, object));
    const stored = await perform(client, write);
    const made = `Patched ${labelOf(object)}`;
    const rollsOut = look && stored.metadata.generation !== object.metadata.generation;
    return { ...(rollsOut ? await watch(made, describeCall(object), look) : { summary: `${made}.` }), undo };
  },
});

async function parsePatch(text: string, type?: string): Promise<object> {
  const [body, another] = await parseDocuments(text, "patch");
  if (another === undefined && isRecord(body) && type !== "json") return body;
  if (another !== undefined || !Array.isArray(body))
    throw new LabError("input", "The patch must be one mapping of fields, or for type json a list of operations");
  if (body.every((step) => isRecord(step) && WRITING_OPERATIONS.includes(String(step.op)))) return body;
  throw new LabError(
    "input",
    `Each step of a JSON Patch must have one of these as op: ${WRITING_OPERATIONS.join(", ")}`,
  );
}

/** Custom resources take no strategic merge. Some, such as the Gateway API's, are in k8s.io groups too. */
function usualTypeFor(object: KubeObject): "strategic" | "merge" {
  return /^(?:[a-z]*|admissionregistration\.k8s\.io)$/.test(groupOf(object)) ? "strategic" : "merge";
}
