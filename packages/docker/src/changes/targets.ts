import type { Target } from "@homelab/mcp-core";
import type { DockerClient } from "../client.js";
import { type Container, refOf } from "../container.js";

/** Their projects are targets too, so that protecting a project protects its containers. */
export function targetsOf(client: DockerClient, containers: readonly Container[]): Target[] {
  const projects = new Set(containers.flatMap(({ project }) => project ?? []));
  return [
    ...containers.map((container) => ({
      name: container.name,
      ref: refOf(container),
      isSelf: client.isSelf(container),
    })),
    ...[...projects].map((name) => ({ name })),
  ];
}
