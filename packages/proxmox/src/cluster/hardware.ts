// The health of what lies under storage: disks, ZFS pools and Ceph.
import { clip, isLabError } from "@homelab/mcp-core";
import type * as z from "zod";
import * as shapes from "../api/shapes.js";
import type { Client, Topic } from "../client.js";
import type { Gaps } from "../gaps.js";
import type { Node, Storage } from "./cluster.js";

export type PhysicalDisk = z.output<typeof shapes.disks>[number] & { node: string; wear?: number; problem?: string };
export type ZfsPool = z.output<typeof shapes.zfsPools>[number] & { node: string; scan?: string; problem?: string };
type ZfsDevice = z.output<typeof shapes.zfsDetail>["children"][number];

export interface Ceph {
  status: string;
  problems: string[];
}

export interface Hardware {
  disks: PhysicalDisk[];
  pools: ZfsPool[];
  ceph?: Ceph;
}

/** Listing disks runs smartctl on each, which takes seconds. */
const DISKS: Topic<PhysicalDisk[]> = { minutes: 30 };
const WORN_OUT_PERCENT = 90;

export async function readHardware(client: Client, nodes: Node[], storages: Storage[], gaps: Gaps): Promise<Hardware> {
  const fromEach = async <T>(what: string, read: (node: string) => Promise<T[]>): Promise<T[]> => {
    const lists = await Promise.all(nodes.map(({ name }) => gaps.read(`${what} on ${name}`, () => read(name))));
    return lists.flatMap((items) => items ?? []);
  };
  const [disks, pools, ceph] = await Promise.all([
    fromEach("SMART", (node) => client.memory(DISKS).get(node, () => readDisks(client, node))),
    fromEach("ZFS", (node) => readPools(client, node)),
    storages.some(isOnCeph) ? gaps.read("Ceph", () => readCeph(client)) : undefined,
  ]);
  return { disks, pools, ceph };
}

export function isOnCeph({ type }: Storage): boolean {
  return type === "rbd" || type === "cephfs";
}

async function readDisks(client: Client, node: string): Promise<PhysicalDisk[]> {
  const disks = await shapes.shaped(shapes.disks, client.node(node).disks.list.$get());
  return disks.map((disk) => {
    // Despite its name, wearout is the life that is left, or "N/A".
    const wear = /^\d/.test(disk.wearout ?? "") ? 100 - Number(disk.wearout) : undefined;
    const worn = wear !== undefined && wear >= WORN_OUT_PERCENT ? `${wear}% worn` : undefined;
    const isFailing = !/^(?:PASSED|OK|UNKNOWN|SMART Disabled)$/i.test(disk.health ?? "UNKNOWN");
    return { ...disk, node, wear, problem: isFailing ? `SMART ${disk.health}` : worn };
  });
}

async function readPools(client: Client, node: string): Promise<ZfsPool[]> {
  const { zfs } = client.node(node).disks;
  const pools = (await shapes.shaped(shapes.zfsPools, zfs.$get()).catch(unlessAbsent)) ?? [];
  const withDetail = async (pool: (typeof pools)[number]): Promise<ZfsPool> => {
    const { scan, errors = "", children } = await shapes.shaped(shapes.zfsDetail, zfs.$(pool.name).$get());
    const faults = children.flatMap(deviceFaults);
    if (errors && !errors.startsWith("No known data errors")) faults.push(clip(errors, 80));
    const isSound = pool.health === "ONLINE" && faults.length === 0;
    return { ...pool, node, scan, problem: isSound ? undefined : [pool.health, ...faults].join(", ") };
  };
  return Promise.all(pools.map(withDetail));
}

function deviceFaults({ name, state = "ONLINE", read = 0, write = 0, cksum = 0, children }: ZfsDevice): string[] {
  if (children?.length) return children.flatMap(deviceFaults);
  const device = name.replace(/^\/dev\/disk\/[^/]+\//, "");
  if (!["ONLINE", "AVAIL", "INUSE"].includes(state)) return [`${device} ${state}`];
  return read + write + cksum > 0 ? [`${device} has ${read} read, ${write} write and ${cksum} checksum errors`] : [];
}

async function readCeph(client: Client): Promise<Ceph | undefined> {
  const answer = await shapes.shaped(shapes.cephStatus, client.api.cluster.ceph.status.$get()).catch(unlessAbsent);
  if (!answer) return undefined;
  const checks = Object.values(answer.health.checks).filter(({ muted }) => !muted);
  return { status: answer.health.status, problems: checks.map(({ summary }) => clip(summary.message, 100)) };
}

/** A node without ZFS, or one that uses another cluster's Ceph, answers 500. */
function unlessAbsent(error: unknown): undefined {
  if (isLabError(error) && /not installed|not initialized/.test(error.reason ?? "")) return undefined;
  throw error;
}
