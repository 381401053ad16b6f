import { count, type Finding, type Health, some } from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { type Cluster, type Node, onlineNodes, readCluster } from "../cluster/cluster.js";
import { readHardware } from "../cluster/hardware.js";
import { readStorageConfigs } from "../cluster/storage.js";
import { Gaps } from "../gaps.js";
import { guestFindings } from "./guest-findings.js";
import { CLUSTER_REF } from "./inventory.js";
import { backupFindings, replicationFindings } from "./job-findings.js";
import { hardwareFindings, storageFindings } from "./storage-findings.js";

export async function health(client: Client): Promise<Health> {
  const cluster = await readCluster(client);
  const gaps = new Gaps();
  const online = onlineNodes(cluster);
  if (!cluster.isQuorumKnown) gaps.add("quorum", "the token lacks Sys.Audit on /");
  if (cluster.storages.length === 0) gaps.add("storage", "the token lacks Datastore.Audit");
  const [guests, configs, hardware, backups, replication] = await Promise.all([
    guestFindings(client, cluster, gaps),
    gaps.read("storage settings", () => readStorageConfigs(client)),
    readHardware(client, online, cluster.storages, gaps),
    backupFindings(client, cluster, gaps),
    replicationFindings(client, cluster, gaps),
  ]);
  const real = cluster.guests.filter(({ isTemplate }) => !isTemplate);
  const running = real.filter(({ status }) => status === "running");
  return {
    counts: [
      `nodes ${online.length}/${cluster.nodes.length} online`,
      `guests ${running.length}/${real.length} running`,
    ],
    findings: [
      ...quorumFindings(cluster),
      ...cluster.nodes.flatMap((node) => nodeFindings(node, cluster)),
      ...storageFindings(cluster, configs),
      ...guests,
      ...hardwareFindings(cluster, hardware, configs),
      ...backups,
      ...replication,
    ],
    gaps: gaps.lines,
  };
}

function quorumFindings({ quorum }: Cluster): Finding[] {
  if (!quorum || quorum.isQuorate) return [];
  return [
    {
      subject: `${quorum.name} (Proxmox cluster)`,
      problem: `no quorum on ${quorum.seenFrom ?? "the node that answered"}: guests there cannot be started or changed`,
      severity: "critical",
      about: { ref: CLUSTER_REF },
      next: "proxmox_nodes",
    },
  ];
}

function nodeFindings(node: Node, { guests }: Cluster): Finding[] {
  if (node.isReporting) return [];
  const finding = { subject: `${node.name} (Proxmox node)`, about: { ref: node.ref }, next: "proxmox_nodes" };
  if (node.isOnline) {
    const problem = "online but reports no status: pvestatd is stopped or stuck, so its guests' state is unknown";
    return [{ ...finding, problem, severity: "warning" }];
  }
  const names = guests.filter((guest) => guest.node === node.name && !guest.isTemplate).map(({ name }) => name);
  const held = names.length > 0 ? `, with ${count(names.length, "guest")}: ${some(names)}` : "";
  return [{ ...finding, problem: `offline${held}`, severity: "critical" }];
}
