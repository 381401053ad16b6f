import { bytes, callOf, findOne, some, sum } from "@homelab/mcp-core";
import * as z from "zod";
import { COPY_TIMEOUT, follow } from "../changes/follow.js";
import { inspect, type Inspected, planFor, refuse, refuseLocked, storageWarnings } from "../changes/inspect.js";
import { storagesFor } from "../changes/storage-for.js";
import { changeTool, type Client } from "../client.js";
import { includes, readJobs } from "../cluster/backups.js";
import { type Storage, storageOn } from "../cluster/cluster.js";
import { storageIdsOf } from "../cluster/config.js";
import { troubleOf } from "../cluster/storage.js";
import { guestName } from "./arguments.js";

const SNAPSHOT_TYPES = ["zfspool", "lvmthin", "rbd", "btrfs"];

export const backUp = changeTool({
  name: "proxmox_back_up",
  description: "Back up a VM or container now. No older backup is removed.",
  keywords: "backup vzdump pbs dump archive lxc",
  input: {
    name: guestName,
    storage: z.string().optional().describe("Default: where its backup job writes"),
    mode: z.enum(["snapshot", "suspend", "stop"]).default("snapshot").describe("snapshot keeps it running"),
  },
  applyTimeout: COPY_TIMEOUT,
  async plan({ name, storage: wanted, mode }, { client }) {
    const found = await inspect(client, name);
    const { cluster, guest, config, label } = found;
    refuseLocked(found);
    const storage = await destination(client, found, wanted);
    // Proxmox suspends a container whose storage has no snapshots, whatever mode it was given.
    const canSnapshot =
      guest.type === "qemu" ||
      storageIdsOf(config).every((id) => SNAPSHOT_TYPES.includes(storageOn(cluster, guest.node, id)?.type ?? ""));
    const interrupts = guest.status !== "stopped" && (mode !== "snapshot" || !canSnapshot);
    const leftOut = config.disks.filter(({ isBackedUp, isUnused }) => !isBackedUp && !isUnused).map(({ key }) => key);
    const size = sum(config.disks.filter((disk) => disk.isBackedUp).map((disk) => disk.size));
    const free = storage.total - storage.used;
    const mayFillUp = size > free || troubleOf(storage) !== undefined;
    return {
      summary: `Back up ${label} to ${storage.id} in ${mode} mode`,
      risk: interrupts || mayFillUp ? "disruptive" : "routine",
      warnings: [
        ...(interrupts ? [`It is ${mode === "stop" ? "shut down" : "suspended"} for part of the backup.`] : []),
        ...(leftOut.length > 0 ? [`Its settings leave out ${some(leftOut)}.`] : []),
        ...storageWarnings(cluster, guest.node, [storage.id]),
      ],
      preview: [{ facts: { disks: bytes(size), [`free on ${storage.id}`]: bytes(free) } }],
      ...planFor(found, storage.id, { interrupts }),
      subject: { ...found, storage, mode },
    };
  },
  async apply({ guest, label, storage, mode }, { client }) {
    const task = await client.node(guest.node).vzdump.$post({
      vmid: String(guest.vmid),
      storage: storage.id,
      mode,
      compress: storage.type === "pbs" ? undefined : "zstd",
      // By default Proxmox would prune older backups by the storage's retention rule.
      remove: false,
    });
    return follow(client, guest, task, () => ({
      summary: `${label} is backed up to ${storage.id}.`,
      next: [callOf("proxmox_backups", { name: guest.vmid })],
      undo: false,
    }));
  },
});

async function destination(client: Client, { cluster, guest }: Inspected, wanted?: string): Promise<Storage> {
  const candidates = storagesFor(cluster, guest.node, "backup");
  const naming = { what: `active backup storage on ${guest.node}`, names: ({ id }: Storage) => [id] };
  if (wanted) return findOne(wanted, candidates, naming);
  const jobs = (await readJobs(client)).filter(({ enabled }) => enabled);
  const own = jobs.filter((job) => includes(job, guest));
  const usual = candidates.filter(({ id }) => (own.length > 0 ? own : jobs).some((job) => job.storage === id));
  const [choice, another] = usual.length > 0 || own.length > 0 ? usual : candidates;
  if (choice && !another) return choice;
  const ids = candidates.map(({ id }) => id);
  return refuse("Name the storage to back up to", `Active on ${guest.node}: ${some(ids) || "none"}.`);
}
