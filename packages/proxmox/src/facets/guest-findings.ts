import { ago, callOf, clip, count, type Finding, messageOf, percent, quote } from "@homelab/mcp-core";
import type { Client } from "../client.js";
import { type Cluster, storageOn } from "../cluster/cluster.js";
import { rememberedConfig, storageIdsOf } from "../cluster/config.js";
import { FAULTS, type Guest, labelOf } from "../cluster/guest.js";
import { troubleOf } from "../cluster/storage.js";
import { actionOf, hasFailed, isRunning, isSuccess, readTasks } from "../cluster/tasks.js";
import type { Gaps } from "../gaps.js";

type Fault = Pick<Finding, "problem" | "severity" | "topic">;

const FULL_ROOT_DISK = 0.95;
const HA_FAULTS = ["error", "fence", "recovery"];
const STARTS = /^(?:qm|vz|ha)(?:start|reboot|resume)$/;
const STOPS = /^(?:qm|vz|ha)(?:stop|shutdown|suspend|rollback|create|restore)$/;
/** After a boot, guests start one by one, with the delays that they are given. */
const BOOT_GRACE_SECONDS = 600;

export async function guestFindings(
  client: Client,
  cluster: Cluster,
  gaps: Gaps,
  guests = cluster.guests,
): Promise<Finding[]> {
  const examined = guests.filter(({ isTemplate, isNodeOnline }) => isNodeOnline && !isTemplate);
  const findings: Finding[] = [];
  const examine = async (guest: Guest): Promise<void> => {
    const fault = await faultOf(client, cluster, guest);
    const next = callOf("proxmox_describe", { name: guest.vmid });
    if (fault) findings.push({ subject: labelOf(guest), ...fault, about: { ref: guest.ref }, next });
  };
  await gaps.read("stopped guests", async () => {
    const failed = (await Promise.allSettled(examined.map(examine))).filter((result) => result.status === "rejected");
    if (failed[0]) gaps.add(count(failed.length, "stopped guest"), clip(messageOf(failed[0].reason)));
  });
  return findings.sort((a, b) => a.subject.localeCompare(b.subject));
}

async function faultOf(client: Client, cluster: Cluster, guest: Guest): Promise<Fault | undefined> {
  const halt = FAULTS[guest.status];
  if (halt) {
    const cause = guest.status === "io-error" ? await storageCause(client, cluster, guest).catch(() => "") : "";
    return { problem: halt + cause, severity: "critical" };
  }
  if (HA_FAULTS.includes(guest.hastate ?? "")) return { problem: `HA state is ${guest.hastate}`, severity: "critical" };
  // A lock means that a backup, migration or hibernation has stopped it.
  if (guest.status === "stopped" && !guest.lock) return unwantedStop(client, cluster, guest);
  const { disk = 0, maxdisk = 0 } = guest;
  if (guest.status !== "running" || maxdisk === 0 || disk / maxdisk < FULL_ROOT_DISK) return undefined;
  return { problem: `root disk ${percent(disk, maxdisk)} full`, severity: "warning", topic: "disk /" };
}

async function storageCause(client: Client, cluster: Cluster, guest: Guest): Promise<string> {
  const ids = storageIdsOf(await rememberedConfig(client, guest));
  for (const id of ids) {
    const storage = storageOn(cluster, guest.node, id);
    const trouble = storage && troubleOf(storage);
    if (trouble) return `; storage ${id} is ${trouble.problem}`;
  }
  return ids.length > 0 ? `; its disks are on ${ids.join(", ")}` : "";
}

async function unwantedStop(client: Client, cluster: Cluster, guest: Guest): Promise<Fault | undefined> {
  const isManaged = guest.hastate !== undefined && guest.hastate !== "ignored";
  const shouldRun = isManaged ? guest.hastate === "started" : (await rememberedConfig(client, guest)).startsOnBoot;
  if (!shouldRun) return undefined;

  const tasks = await client.inTurn(() => readTasks(client, guest.node, { vmid: guest.vmid, limit: 50 }));
  const last = tasks.find(({ type }) => STARTS.test(type) || STOPS.test(type));
  if (last && isRunning(last)) return undefined;
  // The cluster's list lags, so a guest that has just started is still shown as stopped.
  const isJustStarted = last && STARTS.test(last.type) && Date.now() / 1000 - (last.endtime ?? 0) < 20;
  if (last && STARTS.test(last.type) && hasFailed(last)) {
    const failure = `${actionOf(last)} failed ${ago(last.starttime * 1000)}: ${quote(last.status ?? "", 120)}`;
    return { problem: `stopped; ${failure}`, severity: "critical" };
  }
  if (isJustStarted) return undefined;
  if (isManaged) return { problem: "stopped, though HA wants it started", severity: "critical" };

  const { uptime = Infinity } = cluster.nodes.find(({ name }) => name === guest.node) ?? {};
  if (uptime < BOOT_GRACE_SECONDS) return undefined;
  const bootedAt = Date.now() / 1000 - uptime;
  if (last && last.starttime > bootedAt) {
    if (STOPS.test(last.type)) return undefined;
    // Neither a power-off from inside nor a crash leaves a task or a status, so this may well be wanted.
    return {
      problem: "stopped without a task: shut down from inside or crashed, Proxmox does not say",
      severity: "warning",
    };
  }
  // If the node started its guests and did not try this one, it came later: as a clone, or moved here stopped.
  const [startAll] = await client.inTurn(() => readTasks(client, guest.node, { typefilter: "startall", limit: 1 }));
  if (startAll && startAll.starttime > bootedAt && isSuccess(startAll.status)) return undefined;
  return { problem: "stopped, though set to start on boot", severity: "warning" };
}
