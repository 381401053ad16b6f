import { count, findOne, isLabError, LabError, some } from "@homelab/mcp-core";
import * as shapes from "../api/shapes.js";
import type { Client, GuestPlace } from "../client.js";

export interface Guest extends GuestPlace {
  /** Its id, if its name is not known. */
  name: string;
  ref: string;
  /** "running", "stopped", "unknown", or one of QEMU's own states such as "paused" and "io-error". */
  status: string;
  isTemplate: boolean;
  isNodeOnline: boolean;
  tags: string[];
  pool?: string;
  lock?: string;
  hastate?: string;
  uptime?: number;
  cpu?: number;
  maxcpu?: number;
  mem?: number;
  maxmem?: number;
  disk?: number;
  maxdisk?: number;
}

/** QEMU's states in which a VM has halted although nobody asked. */
export const FAULTS: Record<string, string> = {
  "io-error": "paused on an I/O error",
  "internal-error": "halted on an internal QEMU error",
  "guest-panicked": "halted on a kernel panic",
};

export function kindOf(guest: Pick<Guest, "type">): string {
  return guest.type === "qemu" ? "VM" : "CT";
}

/** "k3s-3 (VM 103)". */
export function labelOf(guest: Guest): string {
  const id = `${kindOf(guest)} ${guest.vmid}`;
  return guest.name === String(guest.vmid) ? id : `${guest.name} (${id})`;
}

export function stateOf(guest: Guest): string {
  if (guest.isTemplate) return "template";
  if (!guest.isNodeOnline) return "unknown, node offline";
  return FAULTS[guest.status] ?? guest.status;
}

export function namesOf(guest: Guest): string[] {
  return [guest.name, String(guest.vmid), `${kindOf(guest)} ${guest.vmid}`, labelOf(guest)];
}

export function findGuest(guests: Guest[], name: string): Guest {
  // An id always wins, so that a guest named "101" cannot make VM 101 unreachable.
  const byId = guests.find(({ vmid }) => String(vmid) === name);
  if (byId) return byId;
  try {
    const isLabel = /^(?:vm|ct) \d|\(/i.test(name);
    const names = (guest: Guest): string[] => (isLabel ? namesOf(guest) : [guest.name]);
    return findOne(name, guests, { what: "guest", names, label: labelOf });
  } catch (error) {
    const nameless = guests.filter((guest) => guest.name === String(guest.vmid));
    if (!isLabError(error, "not-found") || nameless.length === 0) throw error;
    const nodes = some([...new Set(nameless.map(({ node }) => node))]);
    const ids = some(nameless.map(labelOf));
    const fix = `${error.fix} It may be among ${count(nameless.length, "guest")} without a name while ${nodes} is not reporting: ${ids}.`;
    throw new LabError("not-found", error.message, { fix });
  }
}

export function requireOnline(guest: Guest): void {
  if (guest.isNodeOnline) return;
  throw new LabError("upstream", `${labelOf(guest)} is on ${guest.node}, which is offline`, {
    fix: "See proxmox_nodes.",
  });
}

/** The guest as its node sees it now. The cluster's list lags by up to ten seconds. */
export async function refreshed(client: Client, guest: Guest): Promise<Guest> {
  const live = await shapes.shaped(shapes.guestStatus, client.guest(guest).status.current.$get());
  return { ...guest, status: live.qmpstatus ?? live.status, lock: live.lock, uptime: live.uptime, mem: live.mem };
}
