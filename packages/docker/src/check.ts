import { resolve } from "node:path";
import {
  type CheckContext,
  type Checkup,
  type Environment,
  isLabError,
  type MissingPrivilege,
} from "@homelab/mcp-core";
import type { DockerClient } from "./client.js";

/** A socket proxy allows or forbids each of these by itself. */
const READS: MissingPrivilege[] = [
  { privilege: "/containers/json", neededFor: "every tool" },
  { privilege: "/info", neededFor: "the overview" },
  { privilege: "/events", neededFor: "docker_events and recent changes", isOptional: true },
  { privilege: "/images/json", neededFor: "listing images", isOptional: true },
  { privilege: "/volumes", neededFor: "listing volumes", isOptional: true },
  { privilege: "/networks", neededFor: "listing networks", isOptional: true },
];

export function environment({ DOCKER_CONFIG, XDG_RUNTIME_DIR }: Environment): Environment {
  return { DOCKER_CONFIG: DOCKER_CONFIG && resolve(DOCKER_CONFIG), XDG_RUNTIME_DIR };
}

export async function run({ client }: CheckContext<DockerClient>): Promise<Checkup> {
  const { Version, ApiVersion } = await client.version();
  const allowed = await Promise.all(READS.map(({ privilege }) => mayRead(client, privilege)));
  return {
    version: `${Version} (API ${ApiVersion})`,
    missing: READS.filter((_, index) => !allowed[index]).map((read) => ({
      ...read,
      privilege: `GET ${read.privilege} on the socket proxy`,
    })),
  };
}

async function mayRead(client: DockerClient, path: string): Promise<boolean> {
  try {
    // A span in the past ends the stream of events at once.
    const body = await client.stream(path, { query: path === "/events" ? { since: 1, until: 2 } : {} });
    for await (const _ of body) break;
    return true;
  } catch (error) {
    if (!isLabError(error) || error.status !== 403) throw error;
    return false;
  }
}
