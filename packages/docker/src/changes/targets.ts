import type { Target } from "@homelab/mcp-core";
import { type Container, refOf } from "../container.js";

/** Their projects are targets too, so that protecting a project protects its containers. */
export function targetsOf(containers: readonly Container[]): Target[] {
  const projects = new Set(containers.flatMap(({ project }) => project ?? []));
  return [
    ...containers.map((container) => ({
      name: container.name,
      ref: refOf(container),
      identity: container.id,
      isSelf: container.isSelf,
    })),
    ...[...projects].map((name) => ({ name })),
  ];
}
