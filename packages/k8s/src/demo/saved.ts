import { readFileSync } from "node:fs";
import { isRecord, LabError, messageOf } from "@homelab/mcp-core";
import { parseAllDocuments } from "yaml";
import { BUILT_IN_KINDS } from "../api/kinds.js";
import type { KubeObject } from "../model/types.js";
import { Store } from "./store.js";

const HOW_TO_SAVE = "Save one with: kubectl get pods,deployments,services,nodes,events -A -o json";

/** A cluster from what `kubectl get` printed: a list or one object, in JSON or YAML, or several of these in a row. */
export function readSavedCluster(file: string): Store {
  const objects = documentsIn(file).flatMap((document) => objectsIn(document));
  if (objects.length === 0) throw new LabError("input", `${file} holds no Kubernetes objects`, { fix: HOW_TO_SAVE });
  const used = new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []));
  const namespaces = [...used].map((name) => ({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name, creationTimestamp: undefined },
  }));
  const store = new Store([...namespaces, ...objects]);
  store.isSnapshot = true;
  return store;
}

function documentsIn(file: string): unknown[] {
  const text = readText(file);
  try {
    // Outputs appended to one another each start at the beginning of a line.
    if (/^\s*[[{]/.test(text)) return text.split(/(?<=\})\s*\n(?=\{)/).map((part) => JSON.parse(part));
    return parseAllDocuments(text, { logLevel: "silent" }).map((document) => {
      if (document.errors[0]) throw document.errors[0];
      return document.toJS();
    });
  } catch {
    // A parser's message would quote the file, which may hold secrets.
    throw new LabError("input", `${file} is not complete JSON or YAML`, { fix: HOW_TO_SAVE });
  }
}

function readText(file: string): string {
  try {
    const bytes = readFileSync(file);
    // Windows PowerShell redirects output as UTF-16. The decoder drops a byte order mark.
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  } catch (error) {
    throw new LabError("input", `Cannot read the demo data: ${messageOf(error)}`);
  }
}

/** The items of a typed list, such as a PodList, take their kind from it. */
function objectsIn(value: unknown, inherited: { kind?: string; apiVersion?: unknown } = {}): KubeObject[] {
  if (Array.isArray(value)) return value.flatMap((item) => objectsIn(item, inherited));
  if (!isRecord(value)) return [];
  if (Array.isArray(value.items)) {
    const kind = /^(.+)List$/.exec(String(value.kind))?.[1];
    return objectsIn(value.items, kind ? { kind, apiVersion: value.apiVersion } : {});
  }
  const kind = value.kind ?? inherited.kind;
  const builtIn = BUILT_IN_KINDS.find((each) => each.kind === kind);
  const apiVersion = value.apiVersion ?? inherited.apiVersion ?? builtIn?.apiVersion;
  const { metadata } = value;
  if (
    typeof kind !== "string" ||
    typeof apiVersion !== "string" ||
    !isRecord(metadata) ||
    typeof metadata.name !== "string"
  )
    return [];
  const namespace = builtIn?.isNamespaced && builtIn.apiVersion === apiVersion ? "default" : undefined;
  return [{ ...value, kind, apiVersion, metadata: { namespace, ...metadata, name: metadata.name } }];
}
