import { bytes, count, duration, list, percent, quote, type Row } from "@homelab/mcp-core";
import * as z from "zod";
import { readTool } from "../client.js";
import { readGuestFacts } from "../cluster/addresses.js";
import { type Cluster, findNode, readCluster } from "../cluster/cluster.js";
import { FAULTS, findGuest, type Guest, kindOf, stateOf } from "../cluster/guest.js";
import { shareOf } from "../cluster/size.js";
import { guestFindings } from "../facets/guest-findings.js";
import { Gaps } from "../gaps.js";

const PATIENCE = 1500;
const FEW = 40;
const TOP = 15;

const LOADS = {
  cpu: ({ cpu = 0, maxcpu = 0 }: Guest) => cpu * maxcpu,
  memory: ({ mem = 0 }: Guest) => mem,
};

export const listGuests = readTool({
  name: "proxmox_list_guests",
  description: "Proxmox VMs and containers with state, load and address.",
  keywords: "virtual machines vm lxc ct qemu running stopped templates ip top busiest",
  featured: true,
  input: {
    search: z.string().optional().describe("Name, id, tag, pool or state"),
    node: z.string().optional(),
    top: z.enum(["cpu", "memory"]).optional().describe("Only the heaviest users"),
  },
  async run({ search, node, top }, { client }) {
    const cluster = await readCluster(client);
    const nodeName = node && findNode(cluster, node).name;
    const onNode = cluster.guests.filter((guest) => !nodeName || guest.node === nodeName);
    const matching = search ? select(onNode, search) : onNode;
    const guests = top ? matching.toSorted((a, b) => LOADS[top](b) - LOADS[top](a)).slice(0, TOP) : matching;
    const gaps = new Gaps();
    const [facts, findings] = await Promise.all([
      readGuestFacts(client, guests.length <= FEW ? guests : [], PATIENCE),
      guestFindings(client, cluster, gaps, guests),
    ]);
    const addresses = new Map(facts.map(({ guest, addresses: [first] }) => [guest, first]));
    const problems = new Map(findings.map(({ about, problem }) => [about.ref, problem]));

    const scope = [nodeName && `on ${nodeName}`, search && `matching ${quote(search)}`, top && `by ${top}`];
    const what = ["guests", ...scope].filter(Boolean).join(" ");
    const answer = list(what, guests, (guest) => rowOf(guest, addresses.get(guest), problems.get(guest.ref)), {
      isProblem: (guest) => !top && problems.has(guest.ref),
      group: { by: "node and state", of: (guest) => `${guest.node} ${stateOf(guest)}` },
      few: FEW,
    });
    const summary = [answer.summary, tallyOf(guests), ...offlineNotes(cluster, nodeName)].filter(Boolean).join(" ");
    return { ...answer, summary, sections: [...(answer.sections ?? []), gaps.section] };
  },
});

const STATES = ["running", "stopped", "paused", "template", "unknown"];
const TYPES: Record<string, string> = { vm: "qemu", qemu: "qemu", ct: "lxc", lxc: "lxc", container: "lxc" };

function select(guests: Guest[], search: string): Guest[] {
  const word = search.toLowerCase();
  const singular = word.replace(/s$/, "");
  if (STATES.includes(singular)) return guests.filter((guest) => stateOf(guest).startsWith(singular));
  if (Object.hasOwn(TYPES, singular)) return guests.filter(({ type }) => type === TYPES[singular]);
  const hits = guests.filter(
    ({ name, vmid, tags, pool = "", status }) =>
      name.toLowerCase().includes(word) ||
      [String(vmid), pool, status, ...tags].some((label) => label.toLowerCase() === word),
  );
  return hits.length > 0 ? hits : [findGuest(guests, search)];
}

function tallyOf(guests: Guest[]): string {
  if (guests.length < 2) return "";
  const inState = (state: string): number => guests.filter((guest) => stateOf(guest) === state).length;
  const templates = inState("template");
  return `${inState("running")} running, ${inState("stopped")} stopped${templates ? `, ${count(templates, "template")}` : ""}.`;
}

function offlineNotes({ nodes }: Cluster, only?: string): string[] {
  return nodes
    .filter(({ name, isReporting }) => !isReporting && (!only || name === only))
    .map(
      ({ name, isOnline }) =>
        `Node ${name} is ${isOnline ? "not reporting" : "offline"}, so its guests' state is unknown.`,
    );
}

function rowOf(guest: Guest, address?: string, problem?: string): Row {
  const isRunning = guest.status === "running";
  const uptime = isRunning && guest.uptime ? ` ${duration(guest.uptime * 1000)}` : "";
  const notes = [isRunning && problem, guest.lock && `locked (${guest.lock})`];
  const state = !isRunning && problem && !FAULTS[guest.status] ? problem : stateOf(guest) + uptime;
  return {
    id: `${kindOf(guest)} ${guest.vmid}`,
    name: guest.name === String(guest.vmid) ? undefined : guest.name,
    node: guest.node,
    state: [state, ...notes].filter(Boolean).join(", "),
    cpu: isRunning ? `${percent(guest.cpu ?? 0)} of ${guest.maxcpu}` : guest.maxcpu,
    memory: isRunning ? shareOf(guest.mem, guest.maxmem) : guest.maxmem && bytes(guest.maxmem),
    address,
    tags: guest.tags.join(","),
  };
}
