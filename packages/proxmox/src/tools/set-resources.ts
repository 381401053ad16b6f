import { bytes, callOf, diffFields } from "@homelab/mcp-core";
import * as z from "zod";
import { follow } from "../changes/follow.js";
import { inspect, type Inspected, planFor, refuse, refuseLocked } from "../changes/inspect.js";
import { changeTool } from "../client.js";
import { findNode } from "../cluster/cluster.js";
import { cpusOf } from "../cluster/config.js";
import { readPendingKeys } from "../cluster/pending.js";
import { MEBIBYTE, parseSize } from "../cluster/size.js";
import { guestName } from "./arguments.js";

const LEAST_MEMORY = 64 * MEBIBYTE;

export const setResources = changeTool({
  name: "proxmox_set_resources",
  description: "Set a VM's or container's CPU count and memory.",
  keywords: "cores vcpu ram resize scale give more lxc",
  input: {
    name: guestName,
    cpus: z.int().min(1).optional().describe("In all, over every socket"),
    memory: z.string().optional().describe("Such as 8G or 512M"),
  },
  async plan({ name, cpus, memory: memoryText }, { client }) {
    if (!cpus && !memoryText) refuse("Give cpus, memory or both");
    const found = await inspect(client, name);
    const { guest, config, label } = found;
    refuseLocked(found);
    const before = { cpus: cpusOf(config), memory: config.memory };
    const after = { cpus: cpus ?? before.cpus, memory: memoryText ? checkedMemory(found, memoryText) : before.memory };
    if (cpus) checkCpus(found, cpus);
    const changes = diffFields(shown(before), shown(after));
    if (changes.length === 0) return { nothingToDo: `${label} already has that.` };

    const isRunning = guest.status !== "stopped";
    const isSqueezed = isRunning && after.memory < (guest.mem ?? 0) && after.memory < before.memory;
    const isCpusChanged = after.cpus !== before.cpus;
    const isMemoryChanged = after.memory !== before.memory;
    return {
      summary: `Set ${label} ${changes.join(", ")}`,
      risk: "disruptive",
      warnings: [
        ...(isSqueezed ? [`It uses ${bytes(guest.mem ?? 0)} now, so processes may be killed.`] : []),
        ...(isRunning && guest.type === "qemu"
          ? ["Without hotplug, this takes effect at its next proxmox_reboot."]
          : []),
      ],
      ...planFor(found, before, { interrupts: after.memory < before.memory, redefines: true }),
      check: callOf("proxmox_describe", { name: guest.vmid }),
      subject: {
        ...found,
        cores: cpus && isCpusChanged ? cpus / config.sockets : undefined,
        mebibytes: isMemoryChanged ? after.memory / MEBIBYTE : undefined,
      },
    };
  },
  async apply({ guest, config, label, cores, mebibytes }, { client }) {
    // With the digest, Proxmox refuses if someone has edited the guest meanwhile.
    const request = { cores, digest: config.digest };
    await (guest.type === "qemu"
      ? client.vm(guest).config.$put({ ...request, memory: mebibytes?.toString() })
      : client.container(guest).config.$put({ ...request, memory: mebibytes }));
    return follow(client, guest, undefined, async () => {
      const waiting = (await readPendingKeys(client, guest)).filter((key) => key === "cores" || key === "memory");
      // A container without a CPU limit could use every one of its node's.
      const before = {
        cpus: cores && (cpusOf(config) ?? guest.maxcpu),
        memory: mebibytes && `${config.memory / MEBIBYTE}M`,
      };
      const undo = callOf("proxmox_set_resources", { name: guest.vmid, ...before });
      if (waiting.length === 0) return { summary: `${label} has its new resources.`, undo };
      const summary = `Saved, but ${label} keeps its old ${waiting.join(" and ")} until Proxmox restarts it.`;
      return { summary, next: [callOf("proxmox_reboot", { name: guest.vmid })], undo };
    });
  },
});

/** Exact, so that a small change cannot round away. */
function shown({ cpus, memory }: { cpus?: number; memory: number }): Record<string, unknown> {
  const mebibytes = memory / MEBIBYTE;
  return { cpus: cpus ?? "all", memory: mebibytes % 1024 === 0 ? `${mebibytes / 1024}Gi` : `${mebibytes}Mi` };
}

function checkedMemory({ cluster, guest, config }: Inspected, text: string): number {
  const memory = Math.round((parseSize(text, MEBIBYTE) ?? 0) / MEBIBYTE) * MEBIBYTE;
  if (memory < LEAST_MEMORY) refuse("memory must be a size of at least 64M, such as 8G");
  const { maxmem = Infinity } = findNode(cluster, guest.node);
  if (memory > maxmem) refuse(`${guest.node} has only ${bytes(maxmem)} of memory`);
  if (config.balloon && memory < config.balloon)
    refuse(`Its ballooning minimum is ${bytes(config.balloon)}`, "Lower that in Proxmox first.");
  return memory;
}

function checkCpus({ cluster, guest, config }: Inspected, cpus: number): void {
  const { maxcpu = Infinity } = findNode(cluster, guest.node);
  if (cpus > maxcpu) refuse(`${guest.node} has only ${maxcpu} CPUs`);
  if (cpus % config.sockets !== 0) refuse(`It has ${config.sockets} sockets, so cpus must be a multiple of that`);
}
