import { bytes, duration, groupBy, NEARLY_FULL, percent } from "@homelab/mcp-core";
import type { Labels } from "@homelab/prometheus-model";
import type { Prometheus, Reading } from "./client.js";

export interface Disk {
  instance: string;
  mountpoint: string;
  /** The share in use as df counts it, which leaves out the blocks reserved for root. */
  used: number;
  available: number;
  /** Milliseconds until it is full, if it is filling. */
  fullIn?: number;
  /** For a network mount: `//nas/media` or `nas:/media`, and the server in it. */
  share?: { path: string; server: string };
}

const DAY = 86_400_000;
const SOON = 7 * DAY;
/** A mostly empty disk that fills fast is usually taking one large copy. */
const WORTH_A_FORECAST = 0.6;
const REAL =
  '{fstype!~"(dev)?tmpfs|ramfs|rootfs|overlay|squashfs|erofs|iso9660|nsfs|efivarfs|autofs|fuse.(lxcfs|portal|gvfsd-fuse)?",' +
  'mountpoint!~"/(run|var/lib/(kubelet|docker|containers))/.*"}';
const AVAILABLE = `node_filesystem_avail_bytes${REAL}`;
// A forecast needs six hours of history, and a fall that has not turned round since.
const FALL = `deriv(${AVAILABLE}[1d]) < 0 and ${AVAILABLE} < last_over_time(${AVAILABLE}[1h] offset 6h)`;

/** The writable filesystems of every machine, fullest first. */
export async function disksOf(client: Prometheus): Promise<Disk[]> {
  const [available, taken, falls] = await Promise.all([
    client.readings(`${AVAILABLE} unless node_filesystem_readonly == 1`),
    client.readings(`node_filesystem_size_bytes${REAL} - node_filesystem_free_bytes`).then(byMount),
    client.readings(FALL).then(byMount),
  ]);
  const disks = withoutBindMounts(available).map(({ labels, value }): Disk => {
    const [inUse = NaN, slope] = [taken.get(mountOf(labels)), falls.get(mountOf(labels))];
    const fullIn = slope ? (value / -slope) * 1000 : Infinity;
    return {
      instance: labels.instance ?? "",
      mountpoint: labels.mountpoint ?? "",
      used: inUse / (inUse + value),
      available: value,
      share: shareOf(labels.device),
      fullIn: fullIn > 0 && fullIn < 365 * DAY ? fullIn : undefined,
    };
  });
  return disks.filter(({ used }) => Number.isFinite(used)).sort((a, b) => b.used - a.used);
}

export function isInTrouble({ used, fullIn = Infinity }: Disk): boolean {
  return used >= NEARLY_FULL || (used >= WORTH_A_FORECAST && fullIn < SOON);
}

/** "/mnt/tank 91% full, 657Gi free, full in about 9d". */
export function describeDisk({ mountpoint, used, available, fullIn }: Disk): string {
  const forecast = fullIn ? `, full in about ${roughly(fullIn)}` : "";
  return `${mountpoint} ${percent(used)} full, ${bytes(available)} free${forecast}`;
}

export function roughly(milliseconds: number): string {
  const unit = [DAY, 3_600_000].find((size) => milliseconds >= size) ?? 60_000;
  return duration(Math.max(1, Math.round(milliseconds / unit)) * unit);
}

function shareOf(path = ""): Disk["share"] {
  const [, smb, nfs] = /^\/\/([^/]+)\/|^([^/:]+):\//.exec(path) ?? [];
  const server = smb ?? nfs;
  return server ? { path, server } : undefined;
}

/** One device mounted in several places is one disk, known by its shortest path. */
function withoutBindMounts(readings: Reading[]): Reading[] {
  const lengthOf = ({ labels }: Reading): number => labels.mountpoint?.length ?? 0;
  const byDevice = groupBy(readings, ({ labels }) => `${labels.instance}\n${labels.device ?? labels.mountpoint}`);
  return [...byDevice.values()].map((mounts) => mounts.reduce((a, b) => (lengthOf(b) < lengthOf(a) ? b : a)));
}

function byMount(readings: Reading[]): Map<string, number> {
  return new Map(readings.map(({ labels, value }) => [mountOf(labels), value]));
}

function mountOf({ instance, mountpoint }: Labels): string {
  return `${instance}\n${mountpoint}`;
}
