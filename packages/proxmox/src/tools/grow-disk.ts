import { bytes, callOf, findOne, some } from "@homelab/mcp-core";
import * as z from "zod";
import { follow } from "../changes/follow.js";
import { inspect, type Inspected, planFor, refuse, refuseLocked, refuseTemplate } from "../changes/inspect.js";
import { changeTool } from "../client.js";
import { storageOn } from "../cluster/cluster.js";
import { type Disk, readConfig } from "../cluster/config.js";
import { GIBIBYTE, MEBIBYTE, parseSize } from "../cluster/size.js";
import { guestName } from "./arguments.js";

export const growDisk = changeTool({
  name: "proxmox_grow_disk",
  description: "Make a guest's disk larger. It can never be made smaller again.",
  keywords: "resize expand extend enlarge volume rootfs space vm lxc",
  input: {
    name: guestName,
    size: z.string().describe("The new size, such as 64G, or +10G to add"),
    disk: z.string().optional().describe("Such as scsi0 or rootfs, if it has several"),
  },
  async plan({ name, size, disk: key }, { client }) {
    const found = await inspect(client, name);
    const { cluster, guest, label } = found;
    refuseTemplate(found);
    refuseLocked(found);
    const disk = findDisk(found, key);
    const before = disk.size ?? refuse(`The configuration of ${label} gives no size for ${disk.key}`);
    // A bare number could mean bytes or gigabytes, and a mistake cannot be taken back.
    const amount = /[kmgt]/i.test(size) ? parseSize(size.replace(/^\+/, ""), 1) : undefined;
    if (amount === undefined) refuse("size needs a number and a unit, such as 64G or +10G");
    const after = Math.ceil((size.startsWith("+") ? before + amount : amount) / MEBIBYTE) * MEBIBYTE;
    if (after === before) return { nothingToDo: `${disk.key} of ${label} is already ${bytes(before)}.` };
    if (after < before)
      refuse(`${disk.key} is ${bytes(before)}, and Proxmox cannot shrink a disk`, `To add, write +${size}.`);

    const storage = storageOn(cluster, guest.node, disk.storage ?? "");
    const free = storage?.total ? storage.total - storage.used : Infinity;
    const tooLittle = `${disk.storage} has only ${bytes(free)} free; if it fills up, every guest on it stops.`;
    return {
      summary: `Grow ${disk.key} of ${label} from ${bytes(before)} to ${bytes(after)}`,
      // It cannot be undone, but no data is lost.
      risk: "disruptive",
      warnings: ["A disk cannot be shrunk again.", ...(after - before > free ? [tooLittle] : [])],
      ...planFor(found, [disk.volume, before], { interrupts: false, redefines: true }),
      check: callOf("proxmox_describe", { name: guest.vmid }),
      subject: { ...found, disk, after },
    };
  },
  async apply({ guest, config, label, disk, after }, { client }) {
    // The size is absolute, so that the disk cannot grow twice.
    const size = after % GIBIBYTE === 0 ? `${after / GIBIBYTE}G` : `${after / MEBIBYTE}M`;
    // The library's type lists every possible key; this one is from the guest's own configuration.
    const request = { disk: disk.key as never, size, digest: config.digest };
    const task = await (guest.type === "qemu"
      ? client.vm(guest).resize.$put(request)
      : client.container(guest).resize.$put(request));
    return follow(client, guest, task, async () => {
      const now = (await readConfig(client, guest)).disks.find(({ key }) => key === disk.key)?.size ?? 0;
      const rest = guest.type === "qemu" && now >= after ? " Grow its partition and filesystem inside the VM." : "";
      return { summary: `${disk.key} of ${label} is ${bytes(now)}.${rest}`, failed: now < after, undo: false };
    });
  },
});

function findDisk({ config, label }: Inspected, key?: string): Disk {
  const disks = config.disks.filter((disk) => disk.storage && !/^(?:unused|efidisk|tpmstate)/.test(disk.key));
  if (key) return findOne(key, disks, { what: `disk of ${label}`, names: (disk) => [disk.key, disk.mountPoint] });
  const [only, another] = disks;
  if (only && !another) return only;
  return refuse(
    "Name the disk",
    `${label} has: ${
      some(
        disks.map((disk) => disk.key),
        20,
      ) || "none that can grow"
    }.`,
  );
}
