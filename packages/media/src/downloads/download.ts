import { groupBy } from "@homelab/mcp-core";
import type { QueueRecord } from "../apps/arr-schemas.js";
import type { Arr } from "../apps/arr.js";
import type { Torrent } from "../apps/qbittorrent.js";
import { named } from "../apps/text.js";
import { titleOf } from "../titles.js";

/** One *arr's queue, or its records of one download. */
export interface Queue {
  arr: Arr;
  records: QueueRecord[];
}

/** One download, as the download client and the *arrs that wait for it see it. */
export interface Download {
  /** The torrent's hash, or whatever else tells it from all others. */
  key: string;
  /** The key, shortened if it is a hash. */
  id: string;
  title: string;
  release: string;
  torrent?: Torrent;
  queues: Queue[];
}

/** A season pack is one record for each episode, and the *arrs write hashes in upper case. */
export function joinDownloads(queues: Queue[], torrents: Torrent[]): Download[] {
  const entries = queues.flatMap(({ arr, records }) => records.map((record) => ({ arr, record })));
  const entriesByKey = groupBy(entries, ({ arr, record }) => record.downloadId?.toLowerCase() ?? heldKey(arr, record));
  const torrentsByKey = new Map(torrents.map((torrent) => [torrent.hash, torrent]));
  return [...new Set([...entriesByKey.keys(), ...torrentsByKey.keys()])].map((key) => {
    const torrent = torrentsByKey.get(key);
    const byArr = groupBy(entriesByKey.get(key) ?? [], ({ arr }) => arr);
    const own = [...byArr].map(([arr, members]) => ({ arr, records: members.map(({ record }) => record) }));
    const records = own[0]?.records ?? [];
    const release = named(torrent?.name ?? records[0]?.title ?? key);
    const id = records[0] && !records[0].downloadId ? `${own[0]?.arr.label}-${records[0].id}` : shortened(key);
    return { key, id, title: titleOf(records) ?? release, release, torrent, queues: own };
  });
}

/** A release that an *arr holds back has reached no client, and so has no download id. */
function heldKey(arr: Arr, record: QueueRecord): string {
  return `${arr.label} ${record.title ?? record.id}`;
}

function shortened(key: string): string {
  return /^[\da-f]{40}$/.test(key) ? key.slice(0, 8) : key;
}

export function recordOf({ queues }: Download): QueueRecord | undefined {
  return queues[0]?.records[0];
}

/** The app that answers for it. */
export function ownerOf({ queues }: Download): string {
  return queues[0]?.arr.label ?? "qbittorrent";
}

export function isHeldBack(download: Download): boolean {
  return !download.torrent && !recordOf(download)?.downloadId;
}

export function pathOf(download: Download): string | undefined {
  return download.torrent?.content_path || recordOf(download)?.outputPath || undefined;
}

export function sizeOf(download: Download): number {
  return download.torrent?.size ?? recordOf(download)?.size ?? 0;
}

export function progressOf(download: Download): number | undefined {
  const { size, sizeleft } = recordOf(download) ?? {};
  return download.torrent?.progress ?? (size ? 1 - (sizeleft ?? 0) / size : undefined);
}
