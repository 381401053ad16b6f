import { count, duration, isLabError, percent, type Row } from "@homelab/mcp-core";
import * as shapes from "../api/shapes.js";
import { type Client, readTool } from "../client.js";
import { type Cluster, type Node, onlineNodes, readCluster } from "../cluster/cluster.js";
import { shareOf } from "../cluster/size.js";
import { Gaps } from "../gaps.js";

export const nodes = readTool({
  name: "proxmox_nodes",
  description: "The cluster's quorum, and each node's load, version and pending updates.",
  keywords: "hypervisor host pve cluster online offline kernel upgrade capacity ram uptime",
  input: {},
  async run(_, { client }) {
    const cluster = await readCluster(client);
    const gaps = new Gaps();
    if (!cluster.isQuorumKnown) gaps.add("quorum", "the token lacks Sys.Audit on /");
    const offlineFirst = cluster.nodes.toSorted((a, b) => Number(a.isOnline) - Number(b.isOnline));
    const rows = await Promise.all(offlineFirst.map((node) => rowOf(client, cluster, node, gaps)));
    return { summary: summaryOf(cluster), sections: [{ rows }, gaps.section] };
  },
});

function summaryOf(cluster: Cluster): string {
  const { quorum } = cluster;
  const online = `${onlineNodes(cluster).length} of ${count(cluster.nodes.length, "node")} online.`;
  if (!quorum) return online;
  return `Cluster ${quorum.name} has ${quorum.isQuorate ? "quorum" : `NO quorum, as ${quorum.seenFrom} sees it`}: ${online}`;
}

async function rowOf(client: Client, cluster: Cluster, node: Node, gaps: Gaps): Promise<Row> {
  const guests = cluster.guests.filter((guest) => guest.node === node.name && !guest.isTemplate);
  const known = { node: node.name, address: node.ip };
  if (!node.isOnline) return { ...known, state: "offline", guests: `${guests.length} unknown` };
  const api = client.node(node.name);
  const [status, updates] = await Promise.all([
    gaps.read(`status of ${node.name}`, () => shapes.shaped(shapes.nodeStatus, api.status.$get())),
    gaps.read(`updates of ${node.name}`, () =>
      shapes.shaped(shapes.updates, api.apt.update.$get()).catch(sayWhyDenied),
    ),
  ]);
  const running = guests.filter((guest) => guest.status === "running");
  const hasNewKernel = updates?.some(({ Package }) => /^(?:proxmox|pve)-kernel-\d/.test(Package));
  return {
    ...known,
    state: node.uptime ? `up ${duration(node.uptime * 1000)}` : "online",
    guests: node.isReporting ? `${running.length}/${guests.length} running` : `${guests.length} unknown`,
    cpu: node.maxcpu && `${percent(node.cpu ?? 0)} of ${node.maxcpu}`,
    load: status?.loadavg[0],
    "io wait": status?.wait === undefined ? undefined : percent(status.wait),
    memory: shareOf(node.mem, node.maxmem),
    "root disk": shareOf(node.disk, node.maxdisk),
    version: status?.pveversion.split("/")[1],
    kernel: status?.kversion?.split(" ")[1],
    updates: updates && `${updates.length}${hasNewKernel ? ", with a kernel" : ""}`,
  };
}

function sayWhyDenied(error: unknown): never {
  throw isLabError(error) && error.status === 403 ? new Error("listing them needs Sys.Modify") : error;
}
