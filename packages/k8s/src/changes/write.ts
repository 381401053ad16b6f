import { clip, LabError } from "@homelab/mcp-core";
import { apiPathOf } from "../api/kinds.js";
import type { Cluster } from "../client.js";
import type { KubeObject } from "../model/types.js";

/** One request that changes something. A plan rehearses it, and `apply` performs the very same. */
export interface Write {
  method: "POST" | "PATCH" | "DELETE";
  path: string;
  body: object;
  patchType?: PatchType;
}

const CONTENT_TYPES = {
  strategic: "application/strategic-merge-patch+json",
  merge: "application/merge-patch+json",
  json: "application/json-patch+json",
  apply: "application/apply-patch+yaml",
};
export type PatchType = keyof typeof CONTENT_TYPES;

/** The API server quotes what it refuses, at times the whole object, so these answers are read here. */
const REFUSALS = [400, 422, 500];
const QUOTED_VALUE = /Invalid value: (?:"(?:[^"\\]|\\.)*"|.*?[}\]](?=: [^"{[])|[^:]*): /g;

export async function pathTo(client: Cluster, object: KubeObject): Promise<string> {
  return apiPathOf(await client.kindOf(object), object.metadata.namespace, object.metadata.name);
}

/** A patch that carries the object's uid, so that it fails on another object of the same name. */
export async function patchOf(client: Cluster, object: KubeObject, type: PatchType, patch: object): Promise<Write> {
  const { uid } = object.metadata;
  const body = Array.isArray(patch)
    ? [{ op: "test", path: "/metadata/uid", value: uid }, ...patch]
    : { ...patch, metadata: { ...(patch as Partial<KubeObject>).metadata, uid } };
  return { method: "PATCH", path: await pathTo(client, object), patchType: type, body };
}

export async function deletionOf(client: Cluster, object: KubeObject): Promise<Write> {
  // A Job would otherwise leave its pods behind.
  const body = { preconditions: { uid: object.metadata.uid }, propagationPolicy: "Background" };
  return { method: "DELETE", path: await pathTo(client, object), body };
}

/** A server-side dry run: rights, validation and admission are checked, and nothing is stored. */
export async function rehearse<T = KubeObject>(client: Cluster, write: Write): Promise<T> {
  // A DELETE that has a body takes its options from there alone, and ignores dryRun in the query.
  const body = write.method === "DELETE" ? { ...write.body, dryRun: ["All"] } : write.body;
  const request = requestOf({ ...write, body });
  return accepted(await client.http.json<T>(write.path, { ...request, query: { ...request.query, dryRun: "All" } }));
}

export async function perform<T = KubeObject>(client: Cluster, write: Write): Promise<T> {
  return accepted(await client.change<T>(write.path, requestOf(write)));
}

function requestOf({ method, body, patchType }: Write): Parameters<Cluster["change"]>[1] {
  const force = patchType === "apply" || undefined;
  return {
    method,
    json: body,
    query: method === "DELETE" ? {} : { fieldManager: "homelab-mcp", fieldValidation: "Strict", force },
    headers: patchType && { "content-type": CONTENT_TYPES[patchType] },
    accept: REFUSALS,
  };
}

function accepted<T>(answer: T): T {
  const { status, code, message = "" } = answer as { status?: unknown; code?: number; message?: string };
  if (status !== "Failure") return answer;
  const reason = clip(withoutValues(message), 500);
  throw new LabError("upstream", `Kubernetes refused it: ${reason}`, { status: code, reason });
}

function withoutValues(message: string): string {
  // After the first line comes a diff of the object.
  const [firstLine = ""] = message.split("\n");
  const fieldErrors = firstLine.endsWith(": errors:") ? message.replaceAll("\n", ";") : firstLine;
  return fieldErrors
    .replace(/^.*failed to create typed patch object(?: \(.*?\))?: (?:errors:;)?/, "")
    .replace(/^ "" is invalid: patch: /, "")
    .replace(QUOTED_VALUE, "")
    .replace(/, got &[^;]*/g, "");
}
