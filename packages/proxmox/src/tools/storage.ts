import { bytes, clip, findAll, list, type Row, type Section } from "@homelab/mcp-core";
import * as z from "zod";
import { type Client, readTool } from "../client.js";
import { type Cluster, onlineNodes, readCluster, requirePrivilege, type Storage } from "../cluster/cluster.js";
import { labelOf } from "../cluster/guest.js";
import { type Hardware, readHardware } from "../cluster/hardware.js";
import { shareOf } from "../cluster/size.js";
import { configOf, readStorageConfigs, readVolumes, type StorageConfig, troubleOf } from "../cluster/storage.js";
import { Gaps } from "../gaps.js";

const VOLUMES_SHOWN = 10;

export const storage = readTool({
  name: "proxmox_storage",
  description: "Storage use, and the health of ZFS pools, disks and Ceph; for one storage, what fills it.",
  keywords: "disk space full pool datastore zpool scrub smart ssd wear lvm nfs osd",
  input: { name: z.string().optional().describe("A storage or a node") },
  async run({ name }, { client }) {
    const cluster = await readCluster(client);
    if (cluster.storages.length === 0) await requirePrivilege(client, "Datastore.Audit", "storage");
    const storages = name ? select(cluster, name) : cluster.storages;
    const only = storages.length === 1 ? storages[0] : undefined;
    const isUnder = (node: string): boolean =>
      !name || storages.some(({ isShared, nodes }) => !isShared && nodes.includes(node));
    const nodes = onlineNodes(cluster).filter((node) => isUnder(node.name));

    const gaps = new Gaps();
    for (const node of cluster.nodes)
      if (!node.isOnline && isUnder(node.name)) gaps.add(node.name, "the node is offline");
    const [configs, hardware, largest = []] = await Promise.all([
      gaps.read("storage settings", () => readStorageConfigs(client)),
      readHardware(client, nodes, storages, gaps),
      only?.state === "active" ? gaps.read("volumes", () => largestVolumes(client, cluster, only)) : undefined,
    ]);
    const answer = list("storages", storages, (item) => rowOf(item, configOf(item, configs)), {
      isProblem: (item) => troubleOf(item) !== undefined,
    });
    const sections = [...(answer.sections ?? []), { title: "Largest volumes", rows: largest }];
    return { ...answer, sections: [...sections, ...hardwareSections(hardware), gaps.section] };
  },
});

function select({ storages }: Cluster, name: string): Storage[] {
  return findAll(name, storages, { what: "storage or node", names: ({ label, id, nodes }) => [label, id, ...nodes] });
}

function rowOf(item: Storage, config?: StorageConfig): Row {
  const isActive = item.state === "active";
  const trouble = troubleOf(item);
  const fullness = trouble?.isCritical ? "FULL" : "nearly full";
  return {
    storage: item.label,
    type: [item.type, config?.server].filter(Boolean).join(" on "),
    used: isActive ? shareOf(item.used, item.total) : undefined,
    free: isActive && item.total > 0 ? bytes(item.total - item.used) : undefined,
    holds: item.content.toSorted().join(","),
    problem: isActive ? trouble && fullness : (trouble?.problem ?? "state unknown"),
  };
}

async function largestVolumes(client: Client, { guests }: Cluster, item: Storage): Promise<Row[]> {
  return (await readVolumes(client, item)).slice(0, VOLUMES_SHOWN).map(({ volid, vmid, size, used }) => {
    const guest = guests.find((candidate) => candidate.vmid === vmid);
    return {
      volume: volid.slice(item.id.length + 1),
      size: size && bytes(size),
      written: used && bytes(used),
      guest: guest ? labelOf(guest) : vmid && `${vmid}, not among the guests`,
    };
  });
}

function hardwareSections({ pools, disks, ceph }: Hardware): Section[] {
  const poolRows = pools.map((pool) => ({
    pool: `${pool.node}/${pool.name}`,
    health: pool.problem ?? pool.health,
    used: shareOf(pool.alloc, pool.size),
    scan: pool.scan && clip(pool.scan, 120),
  }));
  const diskRows = disks
    .toSorted((a, b) => Number(!a.problem) - Number(!b.problem))
    .map((disk) => ({
      disk: `${disk.node} ${disk.devpath}`,
      model: disk.model,
      size: bytes(disk.size),
      SMART: disk.health,
      worn: disk.wear === undefined ? undefined : `${disk.wear}%`,
    }));
  return [
    { title: "Ceph", lines: ceph ? [ceph.status, ...ceph.problems] : [] },
    { title: "ZFS", rows: poolRows },
    { title: "Disks", rows: diskRows },
  ];
}
