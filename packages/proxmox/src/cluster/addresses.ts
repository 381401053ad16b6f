import { isIPv4 } from "node:net";
import * as shapes from "../api/shapes.js";
import type { Client } from "../client.js";
import { Gaps } from "../gaps.js";
import { CONFIGS, type GuestConfig, macsOf, rememberedConfig, REPORTED_ADDRESSES } from "./config.js";
import type { Guest } from "./guest.js";

export interface GuestFacts {
  guest: Guest;
  config?: GuestConfig;
  addresses: string[];
}

const NOT_ROUTED = /^(?:127\.|169\.254\.|::1$|fe80:)/i;

/**
 * Each guest's configuration and addresses, as far as they arrive in `patience` milliseconds. What was last
 * known stands in for the rest, so a paused VM or one on a dead node is still recognised.
 */
export async function readGuestFacts(client: Client, guests: Guest[], patience: number): Promise<GuestFacts[]> {
  const reported = client.memory(REPORTED_ADDRESSES);
  const learn = async (guest: Guest): Promise<void> => {
    // Memory is asked when the turn comes, so that calls that overlap do not each queue a request.
    const config = await client.inSweep(() => rememberedConfig(client, guest));
    if (guest.status !== "running" || (guest.type === "qemu" && !config.hasAgent)) return;
    // A failure is remembered too: a silent agent takes seconds each time that it is asked.
    const ask = (): Promise<string[]> =>
      askAddresses(client, guest, config).catch(() => reported.last(guest.vmid) ?? []);
    const asking = client.inAgentTurn(guest.node, () => reported.get(guest.vmid, ask));
    // Agents are slow, so an address that is known is renewed in the background.
    if (reported.last(guest.vmid)?.length) asking.catch(() => {});
    else await asking;
  };
  const reachable = guests.filter(({ isNodeOnline }) => isNodeOnline);
  await new Gaps().read("addresses", () => Promise.allSettled(reachable.map(learn)), patience);

  const facts = guests.map((guest) => {
    const config = client.memory(CONFIGS).last(guest.vmid);
    const seen = reported.last(guest.vmid) ?? [];
    const addresses = seen.length > 0 ? seen : (config?.staticAddresses ?? []);
    return { guest, config, addresses: guest.isTemplate ? [] : addresses };
  });
  // A stopped guest gives up an address that a running one has, as the original of a clone does.
  const inUse = new Set(facts.flatMap(({ guest, addresses }) => (guest.status === "stopped" ? [] : addresses)));
  return facts.map((fact) =>
    fact.guest.status === "stopped" ? { ...fact, addresses: fact.addresses.filter((ip) => !inUse.has(ip)) } : fact,
  );
}

/** The addresses on the guest's own network cards, IPv4 first: none of its bridges, pods or floating ones. */
export async function askAddresses(client: Client, guest: Guest, config: GuestConfig): Promise<string[]> {
  const macs = macsOf(config);
  const all = guest.type === "qemu" ? await askAgent(client, guest) : await askContainer(client, guest);
  const own = all.filter(({ mac = "", ip }) => macs.includes(mac.toLowerCase()) && !NOT_ROUTED.test(ip));
  const v4 = own.filter(({ ip }) => isIPv4(ip));
  const fixed = v4.filter(({ prefix }) => prefix !== 32);
  const v6 = own.filter(({ ip }) => !isIPv4(ip)).slice(0, 2);
  return [...new Set([...(fixed.length > 0 ? fixed : v4), ...v6].map(({ ip }) => ip))];
}

interface Assigned {
  mac?: string;
  ip: string;
  prefix?: number;
}

async function askAgent(client: Client, guest: Guest): Promise<Assigned[]> {
  const answer = client.vm(guest).agent["network-get-interfaces"].$get();
  const { result } = await shapes.shaped(shapes.agentInterfaces, answer);
  return result.flatMap((card) =>
    card["ip-addresses"].map(({ "ip-address": ip, prefix }) => ({ mac: card["hardware-address"], ip, prefix })),
  );
}

async function askContainer(client: Client, guest: Guest): Promise<Assigned[]> {
  const answer = client.container(guest).interfaces.$get();
  const cards = (await shapes.shaped(shapes.containerInterfaces, answer)) ?? [];
  return cards.flatMap(({ hwaddr, inet, inet6 }) =>
    [inet, inet6].flatMap((cidr) => {
      const [ip, prefix] = cidr?.split("/") ?? [];
      return ip ? { mac: hwaddr, ip, prefix: Number(prefix) } : [];
    }),
  );
}
