import { ago, list, quote, type Row } from "@homelab/mcp-core";
import { readTool } from "../client.js";
import { readCluster } from "../cluster/cluster.js";
import { findGuest, labelOf, requireOnline } from "../cluster/guest.js";
import { readSnapshots, type Snapshot } from "../cluster/snapshots.js";
import { Gaps } from "../gaps.js";
import { guestName } from "./arguments.js";

export const listSnapshots = readTool({
  name: "proxmox_list_snapshots",
  description: "Snapshots of one guest, newest first, or of all guests, oldest first.",
  keywords: "vm lxc checkpoint restore point old forgotten",
  input: { name: guestName.optional() },
  async run({ name }, { client }) {
    const { guests } = await readCluster(client);
    if (name) {
      const guest = findGuest(guests, name);
      requireOnline(guest);
      return list(`snapshots of ${labelOf(guest)}`, await readSnapshots(client, guest), rowOf);
    }
    const gaps = new Gaps();
    const lists = guests.map(async (guest) => {
      if (!guest.isNodeOnline) return void gaps.add(labelOf(guest), `${guest.node} is offline`);
      const snapshots = await gaps.read(labelOf(guest), () => client.inSweep(() => readSnapshots(client, guest)));
      return snapshots?.map((snapshot) => ({ guest, snapshot }));
    });
    const all = (await Promise.all(lists))
      .flatMap((found) => found ?? [])
      .sort((a, b) => a.snapshot.time - b.snapshot.time);
    const answer = list("snapshots of any guest", all, ({ guest, snapshot }) => ({
      guest: labelOf(guest),
      ...rowOf(snapshot),
    }));
    return { ...answer, sections: [gaps.section, ...(answer.sections ?? [])] };
  },
});

function rowOf({ name, time, vmstate, description, isCurrentParent }: Snapshot): Row {
  return {
    snapshot: name,
    taken: ago(time),
    note: [vmstate && "with memory", isCurrentParent && "parent of now"].filter(Boolean).join(", "),
    description: description?.trim() && quote(description, 120),
  };
}
