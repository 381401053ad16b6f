import { type ConnectContext, toolsFor } from "@homelab/mcp-core";
import pLimit, { type LimitFunction } from "p-limit";
import { type Api, type ContainerApi, type NodeApi, openApi, type VmApi } from "./api/open.js";
import { reasonIn, Transport } from "./api/transport.js";
import { Memory } from "./memory.js";
import { endpointsOf, parseToken, type Settings } from "./settings.js";

/** Where a guest is in the API. */
export interface GuestPlace {
  type: "qemu" | "lxc";
  node: string;
  vmid: number;
}

/** One kind of thing to remember, and for how long. */
export interface Topic<T> {
  minutes: number;
  /** Never set: it carries the type of what is remembered. */
  value?: T;
}

export class Client {
  /** Bounds the requests that are made for each of many guests or tasks. */
  readonly inTurn: LimitFunction = pLimit(8);
  /** Work on every guest enters `inTurn` a few at a time, so that no other request queues behind all of it. */
  readonly inSweep: LimitFunction = pLimit(6);
  private readonly agentTurns = new Map<string, LimitFunction>();
  private readonly memories = new Map<Topic<unknown>, Memory<unknown>>();

  constructor(
    readonly api: Api,
    readonly transport: Transport,
    readonly tokenId: string,
    /** The first URL. It names the cluster in plans, so it stays the same through a failover. */
    readonly url: string,
    private readonly closing: AbortSignal,
  ) {}

  /** A silent guest agent holds one of its node's three API workers for seconds, so each node's agents queue apart. */
  inAgentTurn<T>(node: string, ask: () => Promise<T>): Promise<T> {
    const inTurn = this.agentTurns.get(node) ?? pLimit(2);
    this.agentTurns.set(node, inTurn);
    return inTurn(ask);
  }

  node(name: string): NodeApi {
    return this.api.nodes.$(name);
  }

  vm({ node, vmid }: GuestPlace): VmApi {
    return this.node(node).qemu.$(vmid);
  }

  container({ node, vmid }: GuestPlace): ContainerApi {
    return this.node(node).lxc.$(vmid);
  }

  guest(place: GuestPlace): VmApi | ContainerApi {
    return place.type === "qemu" ? this.vm(place) : this.container(place);
  }

  memory<T>(topic: Topic<T>): Memory<T> {
    const memory = this.memories.get(topic) ?? new Memory(this.closing, topic.minutes * 60_000);
    this.memories.set(topic, memory);
    return memory as Memory<T>;
  }
}

export async function connect(settings: Settings, { http, maskCredentials, closing }: ConnectContext): Promise<Client> {
  const { id, secret } = parseToken(settings.token);
  maskCredentials([secret]);
  const headers = { ...settings.headers, authorization: `PVEAPIToken=${id}=${secret}` };
  const endpoints = endpointsOf(settings).map((endpoint) =>
    http({ ...endpoint, caFile: settings.caFile, headers, reasonIn }),
  );
  const transport = new Transport(endpoints);
  return new Client(await openApi(transport), transport, id, endpoints[0]?.url ?? "", closing);
}

export const { readTool, changeTool }: ReturnType<typeof toolsFor<Client>> = toolsFor<Client>();
