import { callOf } from "@homelab/mcp-core";
import * as z from "zod";
import { follow, reachState } from "../changes/follow.js";
import {
  inspect,
  type Inspected,
  ownStorageWarnings,
  planFor,
  refuse,
  refuseLocked,
  refuseTemplate,
} from "../changes/inspect.js";
import { changeTool } from "../client.js";
import { stateOf } from "../cluster/guest.js";
import { readPendingKeys } from "../cluster/pending.js";
import { guestName } from "./arguments.js";

const RESUMABLE = ["paused", "suspended", "io-error", "prelaunch"];
const LONGEST_WAIT = 1800;

const wait = z.int().min(1).max(LONGEST_WAIT).default(180).describe("Seconds that the guest may take to shut down");

export const start = changeTool({
  name: "proxmox_start",
  description: "Start a VM or container, or resume a paused one.",
  keywords: "power on boot turn on unpause wake lxc",
  input: { name: guestName },
  async plan({ name }, { client }) {
    const found = await inspect(client, name);
    const { guest, label } = found;
    refuseTemplate(found);
    if (guest.status === "running") return { nothingToDo: `${label} is already running.` };
    // Starting is how a hibernated VM is woken.
    if (guest.lock !== "suspended") refuseLocked(found);
    const isResume = RESUMABLE.includes(guest.status);
    if (!isResume && guest.status !== "stopped")
      refuse(`${label} is ${stateOf(guest)}`, "Stop it first with proxmox_stop.");
    return {
      summary: `${isResume ? "Resume" : "Start"} ${label} on ${guest.node}`,
      risk: "disruptive",
      warnings: ownStorageWarnings(found),
      ...planFor(found, undefined, { interrupts: false }),
      subject: { ...found, isResume },
    };
  },
  async apply({ guest, label, isResume }, { client }) {
    const { status } = client.guest(guest);
    const task = await (isResume ? status.resume.$post() : status.start.$post());
    const outcome = { summary: `${label} is running.`, undo: callOf("proxmox_shutdown", { name: guest.vmid }) };
    return follow(client, guest, task, () => reachState(client, guest, "running", outcome));
  },
});

export const shutdown = changeTool({
  name: "proxmox_shutdown",
  description: "Shut a VM or container down cleanly. It is never forced.",
  keywords: "power off turn off halt graceful lxc",
  input: { name: guestName, wait },
  applyTimeout: LONGEST_WAIT + 120,
  async plan({ name, wait: seconds }, { client }) {
    const found = await inspect(client, name);
    const { guest, label } = found;
    if (guest.status === "stopped") return { nothingToDo: `${label} is already stopped.` };
    requireRunning(found);
    return {
      summary: `Shut down ${label} on ${guest.node}`,
      risk: "disruptive",
      warnings: haWarnings(found),
      ...planFor(found, undefined),
      subject: { ...found, seconds },
    };
  },
  async apply({ guest, label, seconds }, { client }) {
    const task = await client.guest(guest).status.shutdown.$post({ timeout: seconds });
    const outcome = { summary: `${label} has shut down.`, undo: callOf("proxmox_start", { name: guest.vmid }) };
    return follow(client, guest, task, () => reachState(client, guest, "stopped", outcome, seconds));
  },
});

export const stop = changeTool({
  name: "proxmox_stop",
  description: "Cut a VM's or container's power, for when it will not shut down.",
  keywords: "force kill hard power off hung stuck lxc",
  input: { name: guestName },
  async plan({ name }, { client }) {
    const found = await inspect(client, name);
    const { guest, label } = found;
    if (guest.status === "stopped") return { nothingToDo: `${label} is already stopped.` };
    refuseLocked(found);
    return {
      summary: `Cut the power of ${label} on ${guest.node}`,
      risk: "disruptive",
      warnings: [
        "What it has not yet written to disk is lost; proxmox_shutdown is the clean way.",
        ...haWarnings(found),
      ],
      ...planFor(found, undefined),
      subject: found,
    };
  },
  async apply({ guest, label }, { client }) {
    const task = await client.guest(guest).status.stop.$post();
    const outcome = { summary: `${label} is stopped.`, undo: callOf("proxmox_start", { name: guest.vmid }) };
    return follow(client, guest, task, () => reachState(client, guest, "stopped", outcome));
  },
});

export const reboot = changeTool({
  name: "proxmox_reboot",
  description: "Shut a VM or container down cleanly and start it again, which applies pending settings.",
  keywords: "restart bounce lxc",
  input: { name: guestName, wait },
  applyTimeout: LONGEST_WAIT + 300,
  async plan({ name, wait: seconds }, { client }) {
    const found = await inspect(client, name);
    requireRunning(found);
    const pending = await readPendingKeys(client, found.guest);
    return {
      summary: `Reboot ${found.label} on ${found.guest.node}`,
      risk: "disruptive",
      preview: [{ facts: { "pending settings that take effect": pending.join(", ") } }],
      ...planFor(found, pending.toSorted()),
      subject: { ...found, seconds },
    };
  },
  async apply({ guest, label, seconds }, { client }) {
    const task = await client.guest(guest).status.reboot.$post({ timeout: seconds });
    const outcome = { summary: `${label} has rebooted and is running.`, undo: false } as const;
    return follow(client, guest, task, () => reachState(client, guest, "running", outcome));
  },
});

function requireRunning(found: Inspected): void {
  const { guest, label } = found;
  refuseTemplate(found);
  refuseLocked(found);
  if (guest.status === "running") return;
  const fix = guest.status === "stopped" ? "Use proxmox_start." : "Resume it with proxmox_start, or use proxmox_stop.";
  refuse(`${label} is ${stateOf(guest)}, so it cannot shut itself down`, fix);
}

function haWarnings({ guest }: Inspected): string[] {
  return guest.hastate === "started" ? ["HA manages it, and will keep it stopped until it is started again."] : [];
}
