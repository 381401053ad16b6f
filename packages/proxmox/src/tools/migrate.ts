import { bytes, callOf, currentScope, type Outcome, some, sum, waitUntil } from "@homelab/mcp-core";
import * as z from "zod";
import * as shapes from "../api/shapes.js";
import { COPY_TIMEOUT, follow } from "../changes/follow.js";
import { inspect, type Inspected, planFor, refuse, refuseLocked, storageWarnings } from "../changes/inspect.js";
import { findDiskStorage } from "../changes/storage-for.js";
import { changeTool, type Client } from "../client.js";
import { findNode, readCluster, storageOn } from "../cluster/cluster.js";
import type { Guest } from "../cluster/guest.js";
import { guestName } from "./arguments.js";

/** How long HA may take to begin a migration that it was asked for. */
const HA_DELAY = 60_000;

export const migrate = changeTool({
  name: "proxmox_migrate",
  description: "Move a guest to another node: live for a running VM, with a restart for a container.",
  keywords: "relocate evacuate balance host vm lxc",
  input: {
    name: guestName,
    node: z.string().describe("The node to move it to"),
    storage: z.string().optional().describe("For its local disks there; default: the same names"),
  },
  applyTimeout: COPY_TIMEOUT,
  async plan({ name, node, storage }, { client }) {
    const found = await inspect(client, name);
    const { cluster, guest, config, label } = found;
    const target = findNode(cluster, node);
    if (target.name === guest.node) return { nothingToDo: `${label} is already on ${guest.node}.` };
    if (!target.isOnline) refuse(`${target.name} is offline`);
    refuseLocked(found);
    if (guest.type === "qemu") await refusePassthrough(client, found, target.name);

    const local = config.disks.filter(
      (disk) => disk.storage && !storageOn(cluster, guest.node, disk.storage)?.isShared,
    );
    const storageId = storage && findDiskStorage(cluster, target.name, guest, storage).id;
    if (storageId && guest.hastate) refuse(`HA manages ${label}, and moves disks only to storage of the same name`);
    const destinations = storageId ? [storageId] : [...new Set(local.flatMap((disk) => disk.storage ?? []))];
    const missing = destinations.filter((id) => !storageOn(cluster, target.name, id));
    if (missing.length > 0) refuse(`${target.name} has no storage ${some(missing)}`, "Name another with storage.");

    const isRunning = guest.status !== "stopped";
    const method = guest.type === "qemu" ? "live" : "with a restart";
    const size = sum(local.map((disk) => disk.size));
    const freeMemory = (target.maxmem ?? Infinity) - (target.mem ?? 0);
    const isTight = isRunning && config.memory > freeMemory;
    return {
      summary: `Migrate ${label} from ${guest.node} to ${target.name}, ${isRunning ? method : "stopped"}`,
      risk: "disruptive",
      warnings: [
        ...(isTight
          ? [`It may use ${bytes(config.memory)} of memory, and ${target.name} has ${bytes(freeMemory)} free.`]
          : []),
        ...storageWarnings(cluster, target.name, destinations),
      ],
      preview: [{ facts: { "disks to copy": local.length > 0 ? `${bytes(size)} to ${some(destinations)}` : "none" } }],
      ...planFor(found, [target.name, destinations], { redefines: true }),
      subject: { ...found, target: target.name, storageId, isRunning, origin: local[0]?.storage },
    };
  },
  async apply({ guest, label, target, storageId, isRunning, origin }, { client }) {
    const live = isRunning ? { online: true, "with-local-disks": true } : {};
    const task = await (guest.type === "qemu"
      ? client.vm(guest).migrate.$post({ target, targetstorage: storageId, ...live })
      : client.container(guest).migrate.$post({ target, "target-storage": storageId, restart: isRunning }));
    const undo = callOf("proxmox_migrate", { name: guest.vmid, node: guest.node, storage: storageId && origin });
    return follow(client, guest, task, async (): Promise<Outcome> => {
      if (await arrives(client, guest, target)) return { summary: `${label} is on ${target}.`, undo };
      const next = [callOf("proxmox_tasks", { name: guest.vmid })];
      return { summary: `The task ended well, but ${label} has not arrived on ${target}.`, next, failed: true, undo };
    });
  },
});

async function refusePassthrough(client: Client, { guest, label }: Inspected, target: string): Promise<void> {
  const { local_resources: devices } = await shapes.shaped(
    shapes.migrationCheck,
    client.vm(guest).migrate.$get({ target }),
  );
  if (devices.length > 0)
    refuse(`${label} uses devices of ${guest.node}: ${some(devices)}`, "Remove or map them first.");
}

/** Under HA the task only files a request, and the migration follows as a task of its own. */
async function arrives(client: Client, { vmid }: Guest, target: string): Promise<boolean> {
  const asked = Date.now();
  const locate = async (): Promise<Guest | undefined> =>
    (await readCluster(client)).guests.find((guest) => guest.vmid === vmid);
  const isMoving = (guest?: Guest): boolean =>
    guest?.lock === "migrate" || ["migrate", "relocate"].includes(guest?.hastate ?? "");
  const isSettled = (guest?: Guest): boolean =>
    guest?.node === target || (!isMoving(guest) && Date.now() - asked > HA_DELAY);
  const { value } = await waitUntil(locate, isSettled, currentScope().deadline - Date.now());
  return value?.node === target;
}
