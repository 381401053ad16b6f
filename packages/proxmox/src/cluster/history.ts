import { bytes, describeSeries, groupBy, number, percent, type Plot, type Point, type Row } from "@homelab/mcp-core";
import * as shapes from "../api/shapes.js";
import type { Client } from "../client.js";
import type { Cluster, Node, Storage } from "./cluster.js";
import { type Guest, labelOf, namesOf } from "./guest.js";

const HOUR = 3_600_000;
/** Proxmox keeps these spans, each coarser than the one before. */
const TIMEFRAMES = [
  ["hour", HOUR],
  ["day", 24 * HOUR],
  ["week", 7 * 24 * HOUR],
  ["month", 30 * 24 * HOUR],
] as const;

type Timeframe = (typeof TIMEFRAMES)[number][0] | "year";

interface Metric {
  name: string;
  column: string;
  /** The column that holds its limit. */
  of?: string;
  format(value: number): string;
}

/** Anything that Proxmox keeps a history of. */
export interface Measured {
  ref: string;
  label: string;
  names: string[];
  metrics: Metric[];
  read(timeframe: Timeframe): Promise<unknown>;
}

const share = (value: number): string => percent(value);
const rate = (value: number): string => `${bytes(value)}/s`;
const stalled = (value: number): string => percent(value, 100);

const CPU: Metric = { name: "cpu", column: "cpu", format: share };
const NETWORK: Metric[] = [
  { name: "net in", column: "netin", format: rate },
  { name: "net out", column: "netout", format: rate },
];
const PRESSURE: Metric[] = [
  { name: "cpu pressure", column: "pressurecpusome", format: stalled },
  { name: "io pressure", column: "pressureiosome", format: stalled },
  { name: "memory pressure", column: "pressurememorysome", format: stalled },
];
const GUEST_METRICS: Metric[] = [
  CPU,
  { name: "memory", column: "mem", of: "maxmem", format: bytes },
  { name: "root disk", column: "disk", of: "maxdisk", format: bytes },
  { name: "disk read", column: "diskread", format: rate },
  { name: "disk write", column: "diskwrite", format: rate },
  ...NETWORK,
  ...PRESSURE,
];
const NODE_METRICS: Metric[] = [
  CPU,
  { name: "memory", column: "memused", of: "memtotal", format: bytes },
  { name: "io wait", column: "iowait", format: share },
  { name: "load", column: "loadavg", format: (value) => number(+value.toFixed(2)) },
  { name: "ZFS cache", column: "arcsize", format: bytes },
  { name: "swap", column: "swapused", of: "swaptotal", format: bytes },
  { name: "root disk", column: "rootused", of: "roottotal", format: bytes },
  ...NETWORK,
  ...PRESSURE,
];

export function measuredIn(client: Client, { guests, nodes, storages }: Cluster): Measured[] {
  const ofGuest = (guest: Guest): Measured => ({
    ref: guest.ref,
    label: labelOf(guest),
    names: namesOf(guest),
    metrics: GUEST_METRICS,
    read: (timeframe) => client.guest(guest).rrddata.$get({ timeframe }),
  });
  const ofNode = ({ ref, name }: Node): Measured => ({
    ref,
    label: `node ${name}`,
    names: [name, `node ${name}`],
    metrics: NODE_METRICS,
    read: (timeframe) => client.node(name).rrddata.$get({ timeframe }),
  });
  const ofStorage = ({ ref, id, label, nodes: [node] }: Storage): Measured => ({
    ref,
    label: `storage ${label}`,
    names: [id, label, `storage ${label}`],
    metrics: [{ name: "used", column: "used", of: "total", format: bytes }],
    read: (timeframe) => client.node(node).storage.$(id).rrddata.$get({ timeframe }),
  });
  return [...guests.map(ofGuest), ...nodes.map(ofNode), ...storages.map(ofStorage)];
}

interface Recorded {
  label: string;
  points: Point[];
  format: Metric["format"];
}

export async function readHistory(measured: Measured, since: Date): Promise<Row[]> {
  return (await readRecorded(measured, since)).map(toRow);
}

export function toRow({ label, points, format }: Recorded): Row {
  return { metric: label, ...describeSeries(points, format) };
}

/** Metrics of one unit share a plot. */
export function toPlots(recorded: Recorded[]): Plot[] {
  return [...groupBy(recorded, ({ format }) => format)].map(([format, series]) => ({ format, series }));
}

/** Metrics that were zero throughout, as a VM's root disk is, are left out. */
export async function readRecorded(measured: Measured, since: Date): Promise<Recorded[]> {
  // A minute's grace, because "1h" was turned into a time a moment ago.
  const span = Date.now() - since.getTime() - 60_000;
  const timeframe = TIMEFRAMES.find(([, length]) => span <= length)?.[0] ?? "year";
  const all = await shapes.shaped(shapes.history, measured.read(timeframe));
  const samples = all.filter(({ time }) => time * 1000 >= since.getTime());
  return measured.metrics.flatMap(({ name, column, of = "", format }) => {
    const points = samples.map((sample): Point => [sample.time * 1000, sample[column] ?? NaN]);
    if (!points.some(([, value]) => value > 0)) return [];
    const limit = samples.findLast((sample) => sample[of])?.[of];
    return { label: limit ? `${name} (of ${bytes(limit)})` : name, points, format };
  });
}
