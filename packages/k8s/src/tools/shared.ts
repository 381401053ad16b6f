import { toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { parseSelector } from "../model/selectors.js";
import type { LabelSelector } from "../model/types.js";

export const { readTool }: ReturnType<typeof toolsFor<Cluster>> = toolsFor<Cluster>();

export const nameArgument = z.string().describe("Name, namespace/name or kind/name");
export const namespaceArgument = z.string().optional().describe("Default all");
export const selectorArgument = z.string().optional().describe("Labels, such as app=web");

/** What a list tool was asked to look at. */
export interface Scope {
  namespace?: string;
  selector?: string;
}

/** The namespace that is meant. Models write "all" or "*" for none, and no namespace can be called "*". */
export async function namespaceIn(client: Cluster, namespace?: string): Promise<string | undefined> {
  if (!namespace || /^(?:\*|-A|--all-namespaces)$/.test(namespace)) return undefined;
  if (namespace !== "all") return namespace;
  const existing = await client.listIfAllowed("Namespace");
  return existing?.some(({ metadata }) => metadata.name === namespace) ? namespace : undefined;
}

export function filterOf({ namespace, selector }: Scope): { namespace?: string; selector?: LabelSelector } {
  return { namespace, selector: selector ? parseSelector(selector) : undefined };
}

/** " in media with app=plex": what a list of this kind covered. Call it once the list is read. */
export function describeScope(client: Cluster, kind: string, { namespace, selector }: Scope): string {
  const labels = selector ? ` with ${selector}` : "";
  if (namespace) return ` in ${namespace}${labels}`;
  const limit = client.limitedTo(kind);
  return limit ? ` in ${limit}${labels} (this user may not list all namespaces)` : labels;
}
