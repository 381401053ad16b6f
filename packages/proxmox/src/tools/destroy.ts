import { bytes, callOf, some } from "@homelab/mcp-core";
import { follow } from "../changes/follow.js";
import { inspect, planFor, refuse, refuseLocked } from "../changes/inspect.js";
import { changeTool } from "../client.js";
import { stateOf } from "../cluster/guest.js";
import { readSnapshots } from "../cluster/snapshots.js";
import { guestName } from "./arguments.js";

export const destroy = changeTool({
  name: "proxmox_destroy",
  description: "Delete a stopped VM or container with its disks and snapshots. Its backups stay.",
  keywords: "remove decommission purge template lxc",
  input: { name: guestName },
  applyTimeout: 3600,
  async plan({ name }, { client }) {
    const found = await inspect(client, name);
    const { guest, config, label } = found;
    refuseLocked(found);
    if (config.isProtected)
      refuse(`${label} has Proxmox's protection option`, "Only its owner should lift that, in Proxmox.");
    if (guest.status !== "stopped") {
      refuse(
        `${label} is ${stateOf(guest)}`,
        `Shut it down first: ${callOf("proxmox_shutdown", { name: guest.vmid })}`,
      );
    }
    const snapshots = await readSnapshots(client, guest);
    const disks = config.disks.filter(({ storage }) => storage);
    const names = snapshots.map((snapshot) => snapshot.name);
    const unsaved = disks.filter(({ isBackedUp }) => !isBackedUp).map(({ key }) => key);
    const facts = {
      disks: disks.map(({ volume, size }) => (size ? `${volume} (${bytes(size)})` : volume)).join(", "),
      snapshots: some(names),
    };
    return {
      summary: `Destroy ${label} on ${guest.node} with its disks`,
      risk: "irreversible",
      warnings: unsaved.length > 0 ? [`Backups leave out ${some(unsaved)}.`] : [],
      preview: [{ facts }, { lines: ["It is also taken out of backup jobs, replication and HA."] }],
      ...planFor(found, [disks.map(({ volume }) => volume), names], { redefines: true }),
      check: "proxmox_list_guests",
      subject: found,
    };
  },
  async apply({ guest, label }, { client }) {
    const task = await client.guest(guest).$delete({ purge: true });
    return follow(client, guest, task, () => ({ summary: `${label} is destroyed.`, undo: false }));
  },
});
