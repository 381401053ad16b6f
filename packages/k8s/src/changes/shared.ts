import { LabError, notFound, type NothingToDo, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { groupOf } from "../api/kinds.js";
import type { Cluster } from "../client.js";
import { findObject, type Search, WORKLOAD_KINDS } from "../find.js";
import { pathOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";

/** Plans read from the server itself, and leave the copies in place for the preview's impact and for later calls. */
export const changeTool: ReturnType<typeof toolsFor<Cluster>>["changeTool"] = (tool) =>
  toolsFor<Cluster>().changeTool({
    ...tool,
    plan: (args, context) => tool.plan(args, { ...context, client: context.client.direct() }),
  });

export const namespaceOfTarget = z.string().optional().describe("Needed only if the name is in several");

/** The whole, current object that a name means. No kind is preferred to another, since that would be a guess. */
export async function findTarget(
  client: Cluster,
  name: string,
  { kinds, ...search }: Omit<Search, "among"> & { kinds?: string[] },
): Promise<KubeObject> {
  const listed = await findObject(client, name, { ...search, among: kinds && [kinds], expectsExactName: true });
  const object = await reread(client, listed);
  if (!object) throw notFound(listed.kind, pathOf(listed), []);
  return object;
}

export async function reread<T extends KubeObject>(client: Cluster, object: T): Promise<T | undefined> {
  const { name, namespace } = object.metadata;
  return (await client.get(await client.kindOf(object), name, namespace)) as T | undefined;
}

export function nothingToDo(why: string): NothingToDo {
  return { nothingToDo: why };
}

export function wrongKind(object: KubeObject, cannot: string, fix: string): LabError {
  return new LabError("input", `${labelOf(object)} ${cannot}`, { fix });
}

/** "Deployment media/plex". */
export function labelOf(object: KubeObject): string {
  return `${object.kind} ${pathOf(object)}`;
}

/** "Deployment/media/plex": a name that no other object goes by. */
export function exactName(object: KubeObject): string {
  // Operators share names such as Backup and Node.
  const kind = groupOf(object).includes(".") ? `${object.kind}.${groupOf(object)}` : object.kind;
  return `${kind}/${pathOf(object)}`;
}

export function uidsOf(objects: readonly KubeObject[]): (string | undefined)[] {
  return objects.map(({ metadata }) => metadata.uid);
}

export const kindOfTarget = z
  .string()
  .optional()
  .describe("Needed if several kinds have the name, or for a rarer kind");

const COMMON_KINDS = [...WORKLOAD_KINDS, "Pod", "Job", "Service", "Ingress", "ConfigMap", "Secret"];

export function findAnyTarget(client: Cluster, name: string, search: Search): Promise<KubeObject> {
  const kinds = [...COMMON_KINDS, "PersistentVolumeClaim", ...(search.namespace ? [] : ["Namespace", "Node"])];
  return findTarget(client, name, { ...search, kinds, what: "object of a common kind" });
}
