import { callOf, type Finding, some } from "@homelab/mcp-core";
import { type Cluster, nodeRef } from "../cluster/cluster.js";
import { type Hardware, isOnCeph, type ZfsPool } from "../cluster/hardware.js";
import { configOf, type StorageConfig, troubleOf } from "../cluster/storage.js";

export function storageFindings({ storages }: Cluster, configs?: StorageConfig[]): Finding[] {
  return storages.flatMap((storage): Finding[] => {
    const trouble = troubleOf(storage);
    if (!trouble) return [];
    const server = storage.state === "inactive" ? configOf(storage, configs)?.server : undefined;
    return [
      {
        subject: `${storage.label} (storage)`,
        problem: server ? `${trouble.problem}; its ${storage.type} server is ${server}` : trouble.problem,
        severity: trouble.isCritical ? "critical" : "warning",
        about: { ref: storage.ref },
        next: callOf("proxmox_storage", { name: storage.label }),
      },
    ];
  });
}

export function hardwareFindings(
  cluster: Cluster,
  { disks, pools, ceph }: Hardware,
  configs?: StorageConfig[],
): Finding[] {
  const next = "proxmox_storage";
  const findings: Finding[] = [];
  for (const pool of pools) {
    if (!pool.problem) continue;
    const severity = ["ONLINE", "DEGRADED"].includes(pool.health) ? "warning" : "critical";
    const about = { ref: refsOnPool(cluster, pool, configs) };
    findings.push({ subject: `${pool.node}/${pool.name} (ZFS)`, problem: pool.problem, severity, about, next });
  }
  for (const { node, devpath, model, problem } of disks) {
    if (!problem) continue;
    const subject = `${node} ${devpath}${model ? ` (${model})` : ""}`;
    findings.push({ subject, problem, severity: "warning", about: { ref: nodeRef(node) }, next });
  }
  if (ceph && ceph.status !== "HEALTH_OK") {
    findings.push({
      subject: "Ceph",
      problem: `${ceph.status}: ${some(ceph.problems, 3)}`,
      severity: ceph.status === "HEALTH_WARN" ? "warning" : "critical",
      about: { ref: cluster.storages.filter(isOnCeph).map(({ ref }) => ref) },
      next,
    });
  }
  return findings;
}

/** The storages that a ZFS pool holds, or else its node. */
function refsOnPool({ storages }: Cluster, { node, name }: ZfsPool, configs?: StorageConfig[]): string[] {
  const held = storages.filter(
    (storage) =>
      storage.type === "zfspool" &&
      storage.nodes.includes(node) &&
      configOf(storage, configs)?.pool?.split("/")[0] === name,
  );
  return held.length > 0 ? held.map(({ ref }) => ref) : [nodeRef(node)];
}
