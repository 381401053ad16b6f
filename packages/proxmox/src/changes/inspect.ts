import { networkInterfaces } from "node:os";
import { callOf, LabError, type Plan, type Target } from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { type Cluster, readCluster, storageOn } from "../cluster/cluster.js";
import { type GuestConfig, macsOf, readConfig, storageIdsOf } from "../cluster/config.js";
import { findGuest, type Guest, labelOf, refreshed, requireOnline } from "../cluster/guest.js";
import { troubleOf } from "../cluster/storage.js";

/** A guest as it is this moment, which every plan starts from. */
export interface Inspected {
  cluster: Cluster;
  guest: Guest;
  config: GuestConfig;
  label: string;
}

export async function inspect(client: Client, name: string): Promise<Inspected> {
  const cluster = await readCluster(client);
  const listed = findGuest(cluster.guests, name);
  requireOnline(listed);
  const [live, config] = await Promise.all([refreshed(client, listed), readConfig(client, listed)]);
  const guest = { ...live, name: config.name ?? live.name, isTemplate: config.isTemplate };
  return { cluster, guest, config, label: labelOf(guest) };
}

export function refuse(message: string, fix?: string): never {
  throw new LabError("input", message, { fix });
}

export function refuseTemplate({ guest, label }: Inspected): void {
  if (guest.isTemplate) refuse(`${label} is a template`, "Make a guest from it with proxmox_clone.");
}

export function refuseLocked({ guest, label }: Inspected): void {
  if (guest.lock) refuse(`${label} is locked (${guest.lock})`, `See ${callOf("proxmox_tasks", { name: guest.vmid })}.`);
}

/** The parts that all plans for a guest share. `matters` is whatever else must not change before confirmation. */
export function planFor(
  { guest, config }: Inspected,
  matters: unknown,
  { interrupts = true, redefines = false } = {},
): Pick<Plan<unknown>, "targets" | "fingerprint" | "check"> {
  const macs = macsOf(config);
  const isSelf = Object.values(networkInterfaces()).some((cards) => cards?.some(({ mac }) => macs.includes(mac)));
  const target: Target = {
    name: guest.name,
    ref: guest.ref,
    identity: JSON.stringify([guest.vmid, config.uuid ?? macs]),
    keepsRunning: !interrupts,
    isSelf: isSelf && interrupts,
    alters: redefines ? "definition" : undefined,
  };
  return {
    // The id is a target too, so that the protected setting can name either.
    targets: [target, { name: String(guest.vmid) }],
    // Ids are given out again, so the uuid and MACs tell this guest from its successor.
    fingerprint: [guest.vmid, guest.node, guest.status, config.uuid, macs, matters],
    check: callOf("proxmox_tasks", { name: guest.vmid }),
  };
}

export function storageWarnings(cluster: Cluster, node: string, ids: string[]): string[] {
  return ids.flatMap((id) => {
    const storage = storageOn(cluster, node, id);
    const trouble = storage && troubleOf(storage);
    return trouble ? `Storage ${id} is ${trouble.problem}.` : [];
  });
}

export function ownStorageWarnings({ cluster, guest, config }: Inspected): string[] {
  return storageWarnings(cluster, guest.node, storageIdsOf(config));
}
