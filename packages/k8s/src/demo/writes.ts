// The writing half of the API server. It has no schemas, so it does not refuse unknown fields.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@homelab/mcp-core";
import jsonPatch, { type Operation } from "fast-json-patch";
import type { Context } from "hono";
import mergePatch from "json-merge-patch";
import { isKind } from "../model/objects.js";
import { matchesSelector } from "../model/selectors.js";
import type { AnyObject, KubeObject } from "../model/types.js";
import { allOf, reconcile, removeWithDependents } from "./controllers.js";
import { type Upgrade, execServer } from "./exec.js";
import { suffixOf } from "./objects.js";
import { type Address, addressOf, apiServer, failure } from "./server.js";
import type { Store } from "./store.js";

interface DeleteOptions {
  preconditions?: { uid?: string };
  dryRun?: string[];
}

export function writableServer(store: Store): {
  fetch(request: Request): Response | Promise<Response>;
  upgrade: Upgrade;
} {
  const app = apiServer(store).on(["POST", "PATCH", "DELETE"], "*", async (c) => {
    if (store.isSnapshot) return failure(403, "a --demo-data file cannot be changed");
    const address = addressOf(store, c.req.path);
    return address ? write(store, address, await c.req.json(), c) : c.notFound();
  });
  return { fetch: (request) => app.fetch(request), upgrade: execServer(store) };
}

function write(store: Store, address: Address, body: AnyObject, c: Context): Response {
  const { kind, namespace, name, subresource } = address;
  const type = c.req.header("content-type") ?? "";
  const isDry = c.req.query("dryRun") === "All";
  const old = name ? store.get(kind, name, namespace) : undefined;
  if (!old && (!name || type.includes("apply-patch"))) return create(store, namespace, body, isDry);
  if (!old) return failure(404, `${kind.plural} "${name}" not found`);
  if (c.req.method === "DELETE") return remove(store, old, body as DeleteOptions);
  if (subresource === "eviction") return evict(store, old, (body as { deleteOptions?: DeleteOptions }).deleteOptions);

  if (!Array.isArray(body) && (body.metadata?.uid ?? old.metadata.uid) !== old.metadata.uid) return wrongUid();
  try {
    const changed = patched(structuredClone(old), body, type);
    if (!isDeepStrictEqual(changed.spec, (old as AnyObject).spec))
      changed.metadata.generation = (old.metadata.generation ?? 1) + 1;
    return save(store, changed, isDry);
  } catch {
    return failure(422, "the server rejected our request due to an error in our request");
  }
}

function create(store: Store, namespace: string | undefined, object: AnyObject, isDry: boolean): Response {
  if (namespace && !allOf(store, "Namespace").some(({ metadata }) => metadata.name === namespace))
    return failure(404, `namespaces "${namespace}" not found`);
  const { generateName, name = generateName + suffixOf(randomUUID(), 5) } = object.metadata;
  return save(store, { ...object, metadata: { ...object.metadata, name, namespace, generation: 1 } }, isDry);
}

function save(store: Store, object: KubeObject, isDry: boolean): Response {
  if (isKind(object, "Secret") && object.stringData) {
    const entries = Object.entries(object.stringData).map(([key, text]) => [key, Buffer.from(text).toString("base64")]);
    Object.assign(object, { data: { ...object.data, ...Object.fromEntries(entries) }, stringData: undefined });
  }
  if (isDry) return Response.json(object);
  const stored = store.put(object);
  reconcile(store, stored);
  return Response.json(stored);
}

function remove(store: Store, object: KubeObject, { preconditions, dryRun }: DeleteOptions = {}): Response {
  if (preconditions?.uid && preconditions.uid !== object.metadata.uid) return wrongUid();
  if (!dryRun) removeWithDependents(store, object);
  return Response.json({ kind: "Status", status: "Success" });
}

function evict(store: Store, pod: KubeObject, options?: DeleteOptions): Response {
  const isBlocked = allOf(store, "PodDisruptionBudget", pod.metadata.namespace).some(
    ({ spec, status }) => matchesSelector(spec?.selector ?? {}, pod.metadata.labels) && !status?.disruptionsAllowed,
  );
  return isBlocked
    ? failure(429, "Cannot evict pod as it would violate the pod's disruption budget.")
    : remove(store, pod, options);
}

function wrongUid(): Response {
  return failure(409, "Precondition failed: the UID in the precondition does not match the UID in record");
}

function patched(object: AnyObject, patch: unknown, type: string): AnyObject {
  if (type.includes("json-patch")) return jsonPatch.applyPatch(object, patch as Operation[], true).newDocument;
  return mergePatch.apply(object, type.includes("/merge-patch") ? patch : withMergedLists(object, patch)) as AnyObject;
}

/** A strategic patch as a plain merge patch: lists of named items are merged by name, and others replaced. */
function withMergedLists(old: unknown, patch: unknown): unknown {
  if (isRecord(old) && isRecord(patch))
    return Object.fromEntries(Object.entries(patch).map(([key, value]) => [key, withMergedLists(old[key], value)]));
  if (!isNamedList(old) || !isNamedList(patch)) return patch;
  const merged = old.map((item) => {
    const change = patch.find(({ name }) => name === item.name);
    return change ? mergePatch.apply(item, withMergedLists(item, change)) : item;
  });
  return [...merged, ...patch.filter(({ name }) => !old.some((item) => item.name === name))];
}

function isNamedList(value: unknown): value is { name: string }[] {
  return Array.isArray(value) && value.every((item) => isRecord(item) && typeof item.name === "string");
}
