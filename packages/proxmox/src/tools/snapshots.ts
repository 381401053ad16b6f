import { ago, callOf, findOne, some } from "@homelab/mcp-core";
import * as z from "zod";
import { COPY_TIMEOUT, follow, reachState } from "../changes/follow.js";
import {
  inspect,
  type Inspected,
  ownStorageWarnings,
  planFor,
  refuse,
  refuseLocked,
  refuseTemplate,
} from "../changes/inspect.js";
import { changeTool, type Client } from "../client.js";
import { storageOn } from "../cluster/cluster.js";
import { storageIdsOf } from "../cluster/config.js";
import { readSnapshots, type Snapshot } from "../cluster/snapshots.js";
import { guestName } from "./arguments.js";

const snapshotName = z.string().describe("Snapshot name");

export const createSnapshot = changeTool({
  name: "proxmox_create_snapshot",
  description: "Take a snapshot of a VM or container.",
  keywords: "checkpoint restore point before upgrade lxc",
  input: {
    name: guestName,
    snapshot: snapshotName.regex(
      /^[a-z][\w-]{1,39}$/i,
      "must be 2 to 40 letters, digits, - or _, and start with a letter",
    ),
    description: z.string().max(1000).optional(),
    memory: z.boolean().default(false).describe("Also save a running VM's memory, which pauses it"),
  },
  applyTimeout: COPY_TIMEOUT,
  async plan({ name, snapshot, description, memory }, { client }) {
    const found = await inspect(client, name);
    const { guest, label } = found;
    refuseTemplate(found);
    refuseLocked(found);
    if (["current", "pending", "vzdump"].includes(snapshot.toLowerCase()))
      refuse(`Proxmox reserves the name ${snapshot}`);
    if (memory && (guest.type === "lxc" || guest.status === "stopped")) refuse("Only a running VM has memory to save");
    const existing = (await readSnapshots(client, guest)).find((other) => other.name === snapshot);
    if (existing)
      refuse(`${label} already has a snapshot ${snapshot}, taken ${ago(existing.time)}`, "Choose another name.");
    return {
      summary: `Take snapshot ${snapshot} of ${label}${memory ? ", with its memory" : ""}`,
      risk: memory ? "disruptive" : "routine",
      warnings: ownStorageWarnings(found),
      ...planFor(found, undefined, { interrupts: memory }),
      subject: { ...found, snapshot, description, memory },
    };
  },
  async apply({ guest, label, snapshot, description, memory }, { client }) {
    const request = { snapname: snapshot, description, ...(memory && { vmstate: true }) };
    return follow(client, guest, await client.guest(guest).snapshot.$post(request), () => ({
      summary: `${label} has the snapshot ${snapshot}.`,
      undo: callOf("proxmox_delete_snapshot", { name: guest.vmid, snapshot }),
    }));
  },
});

export const rollbackSnapshot = changeTool({
  name: "proxmox_rollback_snapshot",
  description: "Return a VM or container to a snapshot, losing everything written since.",
  keywords: "revert restore roll back undo lxc",
  input: { name: guestName, snapshot: snapshotName },
  applyTimeout: COPY_TIMEOUT,
  async plan({ name, snapshot: wanted }, { client }) {
    const found = await inspect(client, name);
    const { cluster, guest, config, label } = found;
    const { snapshot, newer } = await findSnapshot(client, found, wanted);
    const isOnZfs = storageIdsOf(config).some((id) => storageOn(cluster, guest.node, id)?.type === "zfspool");
    if (isOnZfs && newer.length > 0) {
      refuse(`ZFS can only roll back to the newest snapshot, and ${label} has newer ones: ${some(newer)}`);
    }
    const runsAfter = guest.status !== "stopped" || snapshot.vmstate;
    return {
      summary: `Roll ${label} back to snapshot ${snapshot.name}`,
      risk: "irreversible",
      warnings: [`The snapshot was taken ${ago(snapshot.time)}. All data and settings since then are lost.`],
      preview: [{ facts: { now: guest.status, afterwards: runsAfter ? "running, from the snapshot" : "stopped" } }],
      ...planFor(found, [snapshot.name, snapshot.time]),
      subject: { ...found, snapshot, runsAfter },
    };
  },
  async apply({ guest, label, snapshot, runsAfter }, { client }) {
    // A snapshot with memory starts by itself.
    const request = runsAfter && !snapshot.vmstate ? { start: true } : {};
    const task = await client.guest(guest).snapshot.$(snapshot.name).rollback.$post(request);
    const state = runsAfter ? "running" : "stopped";
    const outcome = { summary: `${label} is back at ${snapshot.name}, and ${state}.`, undo: false } as const;
    return follow(client, guest, task, () => reachState(client, guest, state, outcome));
  },
});

export const deleteSnapshot = changeTool({
  name: "proxmox_delete_snapshot",
  description: "Delete a snapshot. The guest's present data stays.",
  keywords: "remove clean up free space lxc",
  input: { name: guestName, snapshot: snapshotName },
  applyTimeout: COPY_TIMEOUT,
  async plan({ name, snapshot: wanted }, { client }) {
    const found = await inspect(client, name);
    const { snapshot } = await findSnapshot(client, found, wanted);
    return {
      summary: `Delete snapshot ${snapshot.name} of ${found.label}`,
      risk: "irreversible",
      warnings: [`The guest can never again return to this state, saved ${ago(snapshot.time)}.`],
      ...planFor(found, [snapshot.name, snapshot.time], { interrupts: false }),
      subject: { ...found, snapshot },
    };
  },
  async apply({ guest, label, snapshot }, { client }) {
    const task = await client.guest(guest).snapshot.$(snapshot.name).$delete();
    return follow(client, guest, task, () => ({
      summary: `Snapshot ${snapshot.name} of ${label} is deleted.`,
      undo: false,
    }));
  },
});

async function findSnapshot(
  client: Client,
  found: Inspected,
  name: string,
): Promise<{ snapshot: Snapshot; newer: string[] }> {
  refuseLocked(found);
  const all = await readSnapshots(client, found.guest);
  const snapshot = findOne(name, all, { what: `snapshot of ${found.label}`, names: (candidate) => [candidate.name] });
  return { snapshot, newer: all.filter(({ time }) => time > snapshot.time).map((other) => other.name) };
}
