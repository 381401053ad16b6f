import { findOne } from "@homelab/mcp-core";
import type { Cluster, Storage } from "../cluster/cluster.js";
import type { Guest } from "../cluster/guest.js";

/** The active storages on a node that take this kind of content. */
export function storagesFor({ storages }: Cluster, node: string, content: string): Storage[] {
  return storages.filter(
    (storage) => storage.state === "active" && storage.nodes.includes(node) && storage.content.includes(content),
  );
}

export function findDiskStorage(cluster: Cluster, node: string, guest: Guest, name: string): Storage {
  const candidates = storagesFor(cluster, node, guest.type === "qemu" ? "images" : "rootdir");
  return findOne(name, candidates, {
    what: `active storage for its disks on ${node}`,
    names: ({ id, label }) => [id, label],
  });
}
