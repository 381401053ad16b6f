import { findOne, groupBy, isLabError, LabError } from "@homelab/mcp-core";
import type * as z from "zod";
import * as shapes from "../api/shapes.js";
import type { Client } from "../client.js";
import { CONFIGS, REPORTED_ADDRESSES } from "./config.js";
import type { Guest } from "./guest.js";

type Resource = z.output<typeof shapes.resources>[number];

export interface Node extends Partial<
  Pick<Resource, "uptime" | "cpu" | "maxcpu" | "mem" | "maxmem" | "disk" | "maxdisk">
> {
  name: string;
  ref: string;
  ip?: string;
  isOnline: boolean;
  /** False when the node is a member but its status daemon is silent: nothing is known of its guests or storage. */
  isReporting: boolean;
}

export interface Storage {
  id: string;
  ref: string;
  /** "pve2/scratch", or the id alone if it is shared. */
  label: string;
  /** Shared storage is one thing for all the nodes that see it in the same state. */
  nodes: [string, ...string[]];
  type: string;
  content: string[];
  isShared: boolean;
  state: "active" | "inactive" | "unknown";
  used: number;
  total: number;
}

export interface Cluster {
  /** Absent on a single node, and when the token may not ask. */
  quorum?: { name: string; isQuorate: boolean; seenFrom?: string };
  /** False when the token may not read the cluster's membership. */
  isQuorumKnown: boolean;
  nodes: Node[];
  guests: Guest[];
  storages: Storage[];
}

export async function readCluster(client: Client): Promise<Cluster> {
  const view = await readView(client);
  if (view.quorum?.isQuorate !== false) return view;
  // A node that is cut off sees all the others as offline. The majority's view is the true one.
  const hasQuorum = (data: unknown): boolean => shapes.members.parse(data).some(({ quorate }) => quorate);
  return (await client.transport.moveTo("/cluster/status", hasQuorum)) ? readView(client) : view;
}

async function readView(client: Client): Promise<Cluster> {
  const [resources, members] = await Promise.all([
    shapes.shaped(shapes.resources, client.api.cluster.resources.$get()),
    shapes.shaped(shapes.members, client.api.cluster.status.$get()).catch((error: unknown) => {
      if (isLabError(error) && error.status === 403) return undefined;
      throw error;
    }),
  ]);
  const ofType = (...types: string[]): Resource[] => resources.filter(({ type }) => types.includes(type));
  const nodes = ofType("node")
    .map((row) => nodeOf(row, members))
    .sort((a, b) => a.name.localeCompare(b.name));
  const guests = ofType("qemu", "lxc")
    .map((row) => guestOf(client, row, nodes))
    .sort((a, b) => a.vmid - b.vmid);
  if (guests.length === 0) await requirePrivilege(client, "VM.Audit", "guests");

  const vmids = new Set(guests.map(({ vmid }) => vmid));
  client.memory(CONFIGS).keepOnly(vmids);
  client.memory(REPORTED_ADDRESSES).keepOnly(vmids);

  const header = members?.find(({ type }) => type === "cluster");
  const seenFrom = members?.find(({ local }) => local)?.name;
  return {
    quorum: header && { name: header.name, isQuorate: header.quorate, seenFrom },
    isQuorumKnown: members !== undefined,
    nodes,
    guests,
    storages: storagesOf(ofType("storage"), nodes),
  };
}

/** Proxmox answers a token without rights with empty lists, not with a refusal. */
export async function requirePrivilege(
  client: Client,
  privilege: "VM.Audit" | "Datastore.Audit",
  what: string,
): Promise<void> {
  const granted = await shapes.shaped(shapes.permissions, client.api.access.permissions.$get());
  const scope = privilege === "VM.Audit" ? /^\/(?:vms|pool)/ : /^\/(?:storage|pool)/;
  // The value says whether the privilege is passed on to the paths below.
  const reaches = (path: string, propagates: unknown): boolean =>
    path === "/" ? Boolean(propagates) : scope.test(path) && propagates !== undefined;
  if (Object.entries(granted).some(([path, privileges]) => reaches(path, privileges[privilege]))) return;
  throw new LabError("denied", `${client.tokenId} lacks ${privilege}, so Proxmox hides all ${what} from it`, {
    fix: `A token needs a role of its own, and so does its user. On a node, run: pveum acl modify / --roles PVEAuditor --tokens '${client.tokenId}'`,
  });
}

function nodeOf(row: Resource, members: z.output<typeof shapes.members> = []): Node {
  const name = row.node ?? "";
  const member = members.find((candidate) => candidate.type === "node" && candidate.name === name);
  const isOnline = member?.online ?? row.status !== "offline";
  const isReporting = isOnline && row.status === "online";
  return { ...(isReporting && row), name, ref: nodeRef(name), ip: member?.ip, isOnline, isReporting };
}

function guestOf(client: Client, row: Resource, nodes: Node[]): Guest {
  const { vmid = 0, node = "" } = row;
  const type = row.type === "lxc" ? "lxc" : "qemu";
  const isNodeOnline = nodes.find(({ name }) => name === node)?.isOnline ?? true;
  // The guests of an offline node keep their last status for five minutes, and then lose even their names.
  const remembered = client.memory(CONFIGS).last(vmid);
  return {
    ...row,
    type,
    vmid,
    node,
    name: row.name || remembered?.name || String(vmid),
    ref: `proxmox:guest/${vmid}`,
    status: isNodeOnline ? (row.status ?? "unknown") : "unknown",
    isTemplate: row.template || (!row.name && Boolean(remembered?.isTemplate)),
    isNodeOnline,
    tags: row.tags?.split(/[;, ]+/).filter(Boolean) ?? [],
  };
}

function storagesOf(rows: Resource[], nodes: Node[]): Storage[] {
  const perNode = nodes.flatMap((node) =>
    rows.filter((row) => row.node === node.name).map((row) => storageOf(row, node)),
  );
  const isKnownElsewhere = ({ id, isShared, state }: Storage): boolean =>
    isShared && state === "unknown" && perNode.some((other) => other.id === id && other.state !== "unknown");
  const views = perNode.filter((storage) => !isKnownElsewhere(storage));
  return [...groupBy(views, ({ label, state }) => `${label} ${state}`).values()]
    .map((same): Storage => {
      const [first, ...others] = same as [Storage, ...Storage[]];
      return { ...first, nodes: [...first.nodes, ...others.flatMap((other) => other.nodes)] };
    })
    .sort((a, b) => a.label.localeCompare(b.label));
}

function storageOf(row: Resource, node: Node): Storage {
  const id = row.storage ?? "";
  const reported = row.status === "available" ? "active" : "inactive";
  return {
    id,
    ref: `proxmox:storage/${node.name}/${id}`,
    label: row.shared ? id : `${node.name}/${id}`,
    nodes: [node.name],
    type: row.plugintype ?? "",
    content: row.content?.split(",") ?? [],
    isShared: row.shared,
    state: node.isReporting ? reported : "unknown",
    used: row.disk ?? 0,
    total: row.maxdisk ?? 0,
  };
}

export function nodeRef(name: string): string {
  return `proxmox:node/${name}`;
}

export function onlineNodes({ nodes }: Cluster): Node[] {
  return nodes.filter(({ isOnline }) => isOnline);
}

export function findNode({ nodes }: Cluster, name: string): Node {
  return findOne(name, nodes, { what: "node", names: (node) => [node.name] });
}

/** The storage that a guest on this node means by this id. */
export function storageOn({ storages }: Cluster, node: string, id: string): Storage | undefined {
  const candidates = storages.filter((storage) => storage.id === id);
  return candidates.find(({ nodes }) => nodes.includes(node)) ?? candidates.find(({ isShared }) => isShared);
}
