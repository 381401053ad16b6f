import type * as z from "zod";
import * as shapes from "../api/shapes.js";
import type { Client, GuestPlace } from "../client.js";

export type Snapshot = z.output<typeof shapes.snapshots>[number] & { time: number; isCurrentParent: boolean };

/** Newest first, without the entry "current" that Proxmox adds for the present state. */
export async function readSnapshots(client: Client, guest: GuestPlace): Promise<Snapshot[]> {
  const entries = await shapes.shaped(shapes.snapshots, client.guest(guest).snapshot.$get());
  const present = entries.find(({ name }) => name === "current");
  return entries
    .filter((entry) => entry !== present)
    .map((entry) => ({ ...entry, time: (entry.snaptime ?? 0) * 1000, isCurrentParent: entry.name === present?.parent }))
    .sort((a, b) => b.time - a.time);
}
