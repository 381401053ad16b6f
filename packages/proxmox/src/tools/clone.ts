import { bytes, callOf, sum } from "@homelab/mcp-core";
import * as z from "zod";
import * as shapes from "../api/shapes.js";
import { COPY_TIMEOUT, follow } from "../changes/follow.js";
import { inspect, planFor, refuse, refuseLocked, storageWarnings } from "../changes/inspect.js";
import { findDiskStorage } from "../changes/storage-for.js";
import { changeTool } from "../client.js";
import { findNode, storageOn } from "../cluster/cluster.js";
import { cpusOf, storageIdsOf } from "../cluster/config.js";
import { kindOf, labelOf } from "../cluster/guest.js";

export const clone = changeTool({
  name: "proxmox_clone",
  description: "Make a new VM or container from a template, and leave it stopped.",
  keywords: "create provision deploy copy new vm lxc",
  input: {
    template: z.string().describe("Template name or id"),
    name: z.hostname().describe("Host name of the new guest"),
    id: z.int().min(100).max(999_999_999).optional().describe("Default: the next free one"),
    node: z.string().optional().describe("Default: the template's"),
    storage: z.string().optional().describe("Default: the template's"),
    linked: z.boolean().default(false).describe("Share the template's disks instead of copying them"),
  },
  applyTimeout: COPY_TIMEOUT,
  async plan({ template, name, id, node, storage, linked }, { client }) {
    const found = await inspect(client, template);
    const { cluster, guest, config, label } = found;
    if (!guest.isTemplate) refuse(`${label} is not a template`, "See proxmox_list_guests search=template.");
    refuseLocked(found);
    const namesake = cluster.guests.find(
      (other) => other.name.toLowerCase() === name.toLowerCase() || other.vmid === id,
    );
    if (namesake) refuse(`${labelOf(namesake)} already exists`, "Choose another name or id.");
    if (linked && storage) refuse("A linked clone stays on its template's storage");
    const target = node ? findNode(cluster, node).name : guest.node;
    const sources = storageIdsOf(config);
    if (target !== guest.node && !sources.every((source) => storageOn(cluster, guest.node, source)?.isShared)) {
      refuse(`${label} is on storage that only ${guest.node} has`, "Clone it there, then use proxmox_migrate.");
    }
    const storageId = storage && findDiskStorage(cluster, target, guest, storage).id;
    const storages = storageId ? [storageId] : sources;
    const newid = await shapes.shaped(shapes.nextId, client.api.cluster.nextid.$get({ vmid: id }));
    const size = sum(config.disks.map((disk) => disk.size));
    const disks = `${bytes(size)} on ${storages.join(", ")}, ${linked ? "linked" : "copied"}`;
    const copied = config.staticAddresses.map((address) => `The clone gets the template's fixed address ${address}.`);
    const created = `${name} (${kindOf(guest)} ${newid})`;
    return {
      summary: `Clone ${label} to ${created} on ${target}`,
      risk: "disruptive",
      warnings: [...copied, ...storageWarnings(cluster, target, storages)],
      preview: [{ facts: { cpus: cpusOf(config), memory: bytes(config.memory), disks } }],
      ...planFor(found, [newid, target, config.digest]),
      targets: [{ name }],
      subject: {
        guest,
        name,
        created,
        request: { newid, full: !linked, storage: storageId, target: target === guest.node ? undefined : target },
      },
    };
  },
  async apply({ guest, name, created, request }, { client }) {
    const task = await (guest.type === "qemu"
      ? client.vm(guest).clone.$post({ ...request, name })
      : client.container(guest).clone.$post({ ...request, hostname: name }));
    return follow(client, guest, task, () => ({
      summary: `${created} is created, and stopped.`,
      next: [callOf("proxmox_start", { name: request.newid })],
      undo: callOf("proxmox_destroy", { name: request.newid }),
    }));
  },
});
