import { existsSync, readFileSync } from "node:fs";
import type { Environment } from "@homelab/mcp-core";
import type { Container } from "../container.js";
import { networkOwner } from "../relations.js";

/** The ids, or starts of ids, that the container around this process may have. */
export function ownContainerIds(env: Environment): string[] {
  const [mountinfo, cgroup] = ["/proc/self/mountinfo", "/proc/self/cgroup"].map((file) =>
    existsSync(file) ? readFileSync(file, "utf8") : "",
  );
  return containerIdsIn({ mountinfo, cgroup, hostname: env.HOSTNAME });
}

/** No one sign is enough: a host name can be set, and under cgroup v2 a container sees only "/". */
export function containerIdsIn({ mountinfo = "", cgroup = "", hostname = "" }): string[] {
  return [
    /containers\/([0-9a-f]{64})\/\S* \/etc\/(?:hostname|hosts|resolv\.conf) /.exec(mountinfo)?.[1],
    /(?:docker|libpod)[/-]([0-9a-f]{64})/.exec(cgroup)?.[1],
    /^[0-9a-f]{12}$/.exec(hostname)?.[0],
  ].filter((id) => id !== undefined);
}

/** Containers in one network namespace share the signs of identity, and its owner can cut them all off. */
export function ownContainers(ownIds: string[], all: readonly Container[]): Container[] {
  if (ownIds.length === 0) return [];
  const namespaceOf = (container: Container): Container => networkOwner(container, all) ?? container;
  const own = all.filter(({ id }) => ownIds.some((start) => id.startsWith(start))).map(namespaceOf);
  return all.filter((container) => own.includes(namespaceOf(container)));
}
