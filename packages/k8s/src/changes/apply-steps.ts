import { explain, isLabError, LabError, quote } from "@homelab/mcp-core";
import { apiPathOf, groupOf, type Kind } from "../api/kinds.js";
import type { Cluster } from "../client.js";
import { isKind } from "../model/objects.js";
import type { AnyObject, KnownKinds, KubeObject } from "../model/types.js";
import { maskValuesOf } from "./edit.js";
import { labelOf } from "./shared.js";
import { rehearse, type Write } from "./write.js";

/** One object of a manifest, and where it goes. */
export interface Step {
  object: KubeObject;
  before?: KubeObject;
  write: Write;
  /** It names no namespace and none was given, so it goes to the context's. */
  isDefaulted: boolean;
  /** The same manifest defines its kind. */
  isKindNew: boolean;
}

interface Definition {
  group?: string;
  scope?: string;
  names?: { kind?: string; plural?: string };
}

export const DEFINITION = "CustomResourceDefinition";
/** What other objects cannot be made without. */
const FIRST = ["Namespace", DEFINITION, "ServiceAccount", "Secret", "ConfigMap", "Role", "ClusterRole"];

export async function stepsOf(client: Cluster, objects: KubeObject[], namespace?: string): Promise<Step[]> {
  const rank = ({ kind }: KubeObject): number => (FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length);
  const ordered = objects.toSorted((a, b) => rank(a) - rank(b));
  const steps = await Promise.all(ordered.map((object) => stepOf(client, object, objects, namespace)));
  const twice = steps.find(({ write }, index) => steps.findIndex((other) => other.write.path === write.path) < index);
  if (twice) throw new LabError("input", `The manifest holds ${labelOf(twice.object)} twice`);
  return steps;
}

/** The object after a dry run, or undefined if that needs something that the same manifest has yet to create. */
export async function rehearseStep(client: Cluster, step: Step, all: Step[]): Promise<KubeObject | undefined> {
  if (step.isKindNew) return undefined;
  try {
    return await rehearse(client, step.write);
  } catch (error) {
    if (!isLabError(error)) throw error;
    // Unknown fields are refused before admission looks for the namespace, so those have been checked.
    const [, plural = "", name] = /([a-z.\d]+) "([^"]+)" not found/.exec(error.message) ?? [];
    const isComing = ({ object, before }: Step): boolean =>
      !before && object.metadata.name === name && plural.startsWith(object.kind.toLowerCase());
    if (all.some(isComing)) return undefined;
    if (plural === "namespaces") await client.checkNamespace(name);
    throw new LabError(error.kind, `${labelOf(step.object)}: ${explain(error)}`);
  }
}

async function stepOf(client: Cluster, given: KubeObject, all: KubeObject[], wanted?: string): Promise<Step> {
  maskValuesOf(given);
  const defined = kindDefinedIn(all, given);
  const served = await client.kindOf(given).catch((error: unknown) => {
    if (!defined || !isLabError(error, "not-found")) throw error;
    return undefined;
  });
  const kind = served ?? (defined as Kind);
  const { name, namespace: own } = given.metadata;
  if (kind.isNamespaced && own && wanted && own !== wanted)
    throw new LabError("input", `${labelOf(given)} is not in the namespace ${quote(wanted)}`, { fix: "Give one." });
  const namespace = kind.isNamespaced ? own || wanted || client.connection.namespace : undefined;
  const object = withEncodedData({ ...given, metadata: { ...given.metadata, namespace } });
  const before = served && (await client.get(served, name, namespace));
  if (before) maskValuesOf(before);
  const body = { ...object, metadata: { ...object.metadata, uid: before?.metadata.uid } };
  return {
    object,
    before,
    write: { method: "PATCH", patchType: "apply", path: apiPathOf(kind, namespace, name), body },
    isDefaulted: kind.isNamespaced && !own && !wanted,
    isKindNew: !served,
  };
}

function kindDefinedIn(objects: KubeObject[], object: KubeObject): Kind | undefined {
  const { names, scope } =
    objects
      .filter(({ kind }) => kind === DEFINITION)
      .map((definition): Definition => (definition as AnyObject).spec ?? {})
      .find((spec) => spec.group === groupOf(object) && spec.names?.kind === object.kind) ?? {};
  if (!names?.plural) return undefined;
  const { kind, apiVersion } = object;
  return { kind, apiVersion, plural: names.plural, isNamespaced: scope === "Namespaced", shortNames: [] };
}

/** Server-side apply does not track stringData, so a key dropped from it later would stay in the Secret. */
function withEncodedData(object: KubeObject): KubeObject {
  if (!isKind(object, "Secret") || !object.stringData) return object;
  const { stringData, ...secret }: KnownKinds["Secret"] = object;
  const encoded = Object.entries(stringData ?? {}).map(([key, value]) => {
    if (typeof value === "string") return [key, Buffer.from(value).toString("base64")];
    throw new LabError("input", `${labelOf(object)}: the value of ${key} is not text`, { fix: "Put it in quotes." });
  });
  return { ...secret, data: { ...secret.data, ...Object.fromEntries(encoded) } } as KubeObject;
}
