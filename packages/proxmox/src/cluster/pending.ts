import * as shapes from "../api/shapes.js";
import type { Client, GuestPlace } from "../client.js";

/** The settings whose new values take effect when Proxmox next starts the guest. */
export async function readPendingKeys(client: Client, guest: GuestPlace): Promise<string[]> {
  const entries = await shapes.shaped(shapes.pending, client.guest(guest).pending.$get());
  return entries.filter((entry) => entry.pending !== undefined || entry.delete).map(({ key }) => key);
}
