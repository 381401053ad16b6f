import { findOne, groupBy } from "@homelab/mcp-core";
import * as z from "zod";
import { type Container, isOneOff, shortId } from "./container.js";

export const containerName: z.ZodString = z.string().describe("Container name or id, or Compose service");
export const groupName: z.ZodString = z.string().describe("Container, or Compose project (project:NAME if they clash)");

/** One container, or those of a Compose project. */
export interface Group {
  /** The name that finds it again. */
  name: string;
  /** "sonarr", "project media". */
  title: string;
  isProject: boolean;
  members: Container[];
}

export function findContainer(name: string, all: readonly Container[]): Container {
  return exactly(name, all) ?? findOne(name, all, { what: "container", names: aliasesOf });
}

/** A container's own name wins over a project's. */
export function findGroup(name: string, all: readonly Container[]): Group {
  const exact = exactly(name, all);
  if (exact) return single(exact);
  const services = all.filter((container) => container.project && !container.keptFor && !isOneOff(container));
  const projects = [...groupBy(services, ({ project }) => project)].map(([project, members]) => ({
    group: { name: `project:${project}`, title: `project ${project}`, isProject: true, members },
    names: [project, `project:${project}`],
  }));
  const containers = all.map((container) => ({ group: single(container), names: aliasesOf(container) }));
  return findOne(name, [...projects, ...containers], {
    what: "container or project",
    names: ({ names }) => names,
    label: ({ group }) => group.name,
  }).group;
}

function single(container: Container): Group {
  return { name: container.name, title: container.name, isProject: false, members: [container] };
}

function exactly(name: string, all: readonly Container[]): Container | undefined {
  const named = all.find((container) => container.name === name.replace(/^\//, ""));
  return named ?? all.find(({ id }) => name === id || name === shortId(id));
}

/** A kept container answers only to its full name or id, so that it never makes its successor ambiguous. */
function aliasesOf(container: Container): (string | undefined)[] {
  if (container.keptFor) return [];
  return [container.name, isOneOff(container) ? undefined : container.service];
}
