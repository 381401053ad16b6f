import { ago, bytes, callOf, count, duration, percent, type Row, some } from "@homelab/mcp-core";
import * as z from "zod";
import * as shapes from "../api/shapes.js";
import { type Client, readTool } from "../client.js";
import { askAddresses } from "../cluster/addresses.js";
import { includes, readJobs } from "../cluster/backups.js";
import { type Cluster, readCluster, storageOn } from "../cluster/cluster.js";
import { cpusOf, type Disk, type GuestConfig, type Nic, readConfig } from "../cluster/config.js";
import { findGuest, type Guest, labelOf, refreshed, requireOnline, stateOf } from "../cluster/guest.js";
import { readPendingKeys } from "../cluster/pending.js";
import { shareOf } from "../cluster/size.js";
import { readSnapshots } from "../cluster/snapshots.js";
import { troubleOf } from "../cluster/storage.js";
import { actionOf, isNoise, readTasks, resultOf } from "../cluster/tasks.js";
import { Gaps } from "../gaps.js";
import { guestName } from "./arguments.js";

const AGENT_PATIENCE = 4000;
const ALWAYS_FULL = ["squashfs", "erofs", "iso9660", "udf", "cdfs"];

export const describeGuest = readTool({
  name: "proxmox_describe",
  description: "One VM or container: state, configuration, disks, addresses, HA and recent tasks.",
  keywords: "vm lxc config details ip mac network cores ram passthrough notes",
  input: {
    name: guestName,
    notes: z.boolean().default(false).describe("Also show its notes, where people often keep passwords"),
  },
  async run({ name, notes }, { client }) {
    const cluster = await readCluster(client);
    const listed = findGuest(cluster.guests, name);
    requireOnline(listed);
    const [guest, config] = await Promise.all([refreshed(client, listed), readConfig(client, listed)]);
    const gaps = new Gaps();
    const [inside, snapshots, jobs, pending, tasks = []] = await Promise.all([
      lookInside(client, guest, config, gaps),
      gaps.read("snapshots", () => readSnapshots(client, guest)),
      gaps.read("backup jobs", () => readJobs(client)),
      gaps.read("pending changes", () => readPendingKeys(client, guest)),
      gaps.read("tasks", () => readTasks(client, guest.node, { vmid: guest.vmid, limit: 20 })),
    ]);
    const covering = jobs?.filter((job) => job.enabled && includes(job, guest));
    const uptime = guest.status === "running" && guest.uptime ? ` for ${duration(guest.uptime * 1000)}` : "";
    const facts: Row = {
      ...settingsOf(guest, config),
      ...inside,
      "waiting for a reboot": pending?.join(", "),
      snapshots: snapshots && some(snapshots.map((snapshot) => snapshot.name)),
      "backup jobs": covering && (covering.map(({ id, schedule }) => `${id} (${schedule})`).join(", ") || "none"),
      notes:
        config.notes && !notes ? `${count(config.notes.split("\n").length, "line")}, shown with notes=true` : undefined,
    };
    const recent = tasks.filter((task) => !isNoise(task)).slice(0, 3);
    return {
      summary: `${labelOf(guest)} on ${guest.node}: ${stateOf(guest)}${uptime}.`,
      sections: [
        { facts },
        { title: "Disks", lines: config.disks.map((disk) => diskLine(disk, guest, cluster)) },
        { title: "Network", lines: config.nics.map(nicLine) },
        {
          title: "Last tasks",
          lines: recent.map(
            (task) => `${actionOf(task)} ${ago(task.starttime * 1000)} by ${task.user}: ${resultOf(task)}`,
          ),
        },
        { title: "Notes", quoted: notes && config.notes ? [config.notes] : [] },
        gaps.section,
      ],
      next: guest.status === "io-error" ? [callOf("proxmox_storage", { name: guest.node })] : undefined,
    };
  },
});

function settingsOf(guest: Guest, config: GuestConfig): Row {
  const isRunning = guest.status === "running";
  const cpus = cpusOf(config) ?? "all of the node's";
  const options = [
    config.startsOnBoot ? "starts on boot" : "does not start on boot",
    config.isProtected && "protected from deletion",
    guest.type === "lxc" && (config.isUnprivileged ? "unprivileged" : "privileged"),
    guest.type === "qemu" && !config.hasAgent && "no guest agent",
  ];
  return {
    lock: guest.lock,
    cpus: isRunning ? `${cpus}, ${percent(guest.cpu ?? 0)} busy` : cpus,
    memory: isRunning ? shareOf(guest.mem, guest.maxmem) : bytes(config.memory),
    os: config.os === "l26" ? "Linux" : config.os,
    options: options.filter(Boolean).join(", "),
    HA: guest.hastate,
    tags: guest.tags.join(", "),
    pool: guest.pool,
    passthrough: config.devices.join(", "),
  };
}

/** What only a running guest can tell. */
async function lookInside(client: Client, guest: Guest, config: GuestConfig, gaps: Gaps): Promise<Row> {
  const configured =
    config.staticAddresses.length > 0 ? `${config.staticAddresses.join(", ")} as configured` : undefined;
  const isVm = guest.type === "qemu";
  if (guest.status !== "running" || (isVm && !config.hasAgent)) return { addresses: configured };
  const [addresses, filesystems] = await Promise.all([
    gaps.read("addresses", () => askAddresses(client, guest, config), AGENT_PATIENCE),
    isVm
      ? gaps.read("filesystems", () => askFilesystems(client, guest), AGENT_PATIENCE)
      : `/ ${shareOf(guest.disk, guest.maxdisk)}`,
  ]);
  return { addresses: addresses?.join(", ") || configured, filesystems };
}

async function askFilesystems(client: Client, guest: Guest): Promise<string> {
  const { result } = await shapes.shaped(shapes.agentFilesystems, client.vm(guest).agent["get-fsinfo"].$get());
  const writable = result
    .filter((mount) => mount["total-bytes"] && !ALWAYS_FULL.includes(mount.type?.toLowerCase() ?? ""))
    .sort((a, b) => a.mountpoint.length - b.mountpoint.length);
  return some(writable.map((mount) => `${mount.mountpoint} ${shareOf(mount["used-bytes"], mount["total-bytes"])}`));
}

function diskLine(disk: Disk, guest: Guest, cluster: Cluster): string {
  const storage = disk.storage ? storageOn(cluster, guest.node, disk.storage) : undefined;
  const trouble = storage && troubleOf(storage);
  const parts = [
    disk.size && bytes(disk.size),
    disk.storage ? `on ${disk.storage}` : `the node's ${disk.volume}`,
    trouble && `(${trouble.problem})`,
    disk.mountPoint && `at ${disk.mountPoint}`,
    !disk.isBackedUp && "(not in backups)",
  ];
  return `${disk.key}: ${parts.filter(Boolean).join(" ")}`;
}

function nicLine({ key, mac, bridge, vlan, isDisconnected }: Nic): string {
  const parts = [mac, bridge && `on ${bridge}`, vlan && `VLAN ${vlan}`, isDisconnected && "(disconnected)"];
  return `${key}: ${parts.filter(Boolean).join(" ")}`;
}
