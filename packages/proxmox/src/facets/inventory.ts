import { callOf, type Entity, type Link, type NamedAddress, percent } from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { type GuestFacts, readGuestFacts } from "../cluster/addresses.js";
import { type Cluster, type Node, nodeRef, readCluster, type Storage, storageOn } from "../cluster/cluster.js";
import { macsOf, storageIdsOf } from "../cluster/config.js";
import { stateOf } from "../cluster/guest.js";
import { configOf, readStorageConfigs, serverOf, type StorageConfig } from "../cluster/storage.js";
import { Gaps } from "../gaps.js";

export const CLUSTER_REF = "proxmox:cluster";

const INVENTORY_PATIENCE = 2500;
const ADDRESS_PATIENCE = 500;

export async function inventory(client: Client): Promise<Entity[]> {
  const cluster = await readCluster(client);
  const [guests, configs] = await Promise.all([
    readGuestFacts(client, cluster.guests, INVENTORY_PATIENCE),
    new Gaps().read("storage settings", () => readStorageConfigs(client), INVENTORY_PATIENCE),
  ]);
  return [
    ...clusterEntities(cluster),
    ...cluster.nodes.map(nodeEntity),
    ...cluster.storages.map((storage) => storageEntity(storage, configOf(storage, configs))),
    ...guests.map((facts) => guestEntity(facts, cluster)),
  ];
}

export async function addresses(client: Client): Promise<NamedAddress[]> {
  const { nodes, guests } = await readCluster(client);
  const facts = await readGuestFacts(client, guests, ADDRESS_PATIENCE);
  return [
    ...nodes.flatMap(({ name, ip }) => (ip ? { address: ip, name } : [])),
    ...facts.flatMap((fact) => fact.addresses.map((address) => ({ address, name: fact.guest.name }))),
  ];
}

function clusterEntities({ quorum }: Cluster): Entity[] {
  if (!quorum) return [];
  const state = quorum.isQuorate ? "quorate" : "no quorum";
  return [{ ref: CLUSTER_REF, kind: "Proxmox cluster", name: quorum.name, state, next: "proxmox_nodes" }];
}

function nodeEntity({ ref, name, ip, isOnline }: Node): Entity {
  return {
    ref,
    kind: "Proxmox node",
    name,
    state: isOnline ? "online" : "offline",
    isDown: !isOnline,
    layer: "platform",
    identity: { ip, host: name },
    next: "proxmox_nodes",
  };
}

function storageEntity(storage: Storage, config?: StorageConfig): Entity {
  const { ref, id, nodes, state, used, total, isShared } = storage;
  const server = serverOf(config);
  const needs: Link[] = isShared ? [] : [{ relation: "runs on", to: { ref: nodeRef(nodes[0]) } }];
  if (server) needs.push({ relation: "stored on", to: server });
  return {
    ref,
    kind: "storage",
    name: id,
    namespace: isShared ? undefined : nodes[0],
    state: state === "active" && total > 0 ? `${percent(used, total)} full` : state,
    isDown: state === "inactive",
    needs,
    next: callOf("proxmox_storage", { name: storage.label }),
  };
}

function guestEntity({ guest, config, addresses: ip }: GuestFacts, cluster: Cluster): Entity {
  const storages = (config ? storageIdsOf(config) : []).flatMap((id) => storageOn(cluster, guest.node, id) ?? []);
  const entity: Entity = {
    ref: guest.ref,
    kind: guest.type === "qemu" ? "VM" : "LXC container",
    name: guest.name,
    state: stateOf(guest),
    needs: [
      { relation: "runs on", to: { ref: nodeRef(guest.node) } },
      ...storages.map(({ ref }): Link => ({ relation: "stored on", to: { ref } })),
    ],
    next: callOf("proxmox_describe", { name: guest.vmid }),
  };
  if (guest.isTemplate) return entity;
  const host = guest.name === String(guest.vmid) ? undefined : guest.name;
  return {
    ...entity,
    isDown: !guest.isNodeOnline || !["running", "unknown"].includes(guest.status),
    layer: "guest",
    identity: { uuid: config?.uuid, mac: config && macsOf(config), ip, host },
    holdsData: true,
  };
}
