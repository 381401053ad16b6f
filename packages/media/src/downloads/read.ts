import { callOf, explain, findOne, isLabError, LabError, type Naming, type Target } from "@homelab/mcp-core";
import { askEach, describeFailure, type Failure, requireAnswer } from "../apps/ask.js";
import type { Stack } from "../client.js";
import { type Download, joinDownloads } from "./download.js";

export interface Downloads {
  downloads: Download[];
  failures: Failure[];
}

export const DOWNLOAD_NAMES: Naming<Download> = {
  what: "download",
  names: (download) => [download.title, download.release, download.id, download.torrent?.hash],
  label: ({ title, id }) => `${id} (${title})`,
};

export async function readDownloads({ arrs, qbittorrent }: Stack): Promise<Downloads> {
  const [queues, transfers] = await Promise.all([
    askEach(arrs, async (arr) => ({ arr, records: await arr.queue() })),
    askEach([qbittorrent], (app) => app.transfers()),
  ]);
  const failures = requireAnswer("Sonarr, Radarr or qBittorrent", queues, transfers);
  return { downloads: joinDownloads(queues.answers, transfers.answers[0]?.torrents ?? []), failures };
}

/** Runs a search among the downloads. A miss says which apps could not be searched. */
export function searching<T>({ failures }: Downloads, find: () => T): T {
  try {
    return find();
  } catch (error) {
    if (!isLabError(error, "not-found") || failures.length === 0) throw error;
    throw new LabError("upstream", `${explain(error)} Not checked: ${failures.map(describeFailure).join(" ")}`);
  }
}

export interface Chosen extends Downloads {
  download: Download;
  /** The parts of a plan that every change to a download shares. */
  plan: { targets: Target[]; check: string; warnings: string[] };
}

/** The one download that a change means. */
export async function chooseDownload(stack: Stack, name: string): Promise<Chosen> {
  const read = await readDownloads(stack);
  const download = searching(read, () => findOne(name, read.downloads, DOWNLOAD_NAMES));
  // The protected setting may name any of these.
  const names = new Set([download.title, download.release, download.torrent?.category]);
  return {
    ...read,
    download,
    plan: {
      targets: [...names].flatMap((one) => (one ? { name: one } : [])),
      check: callOf("media_queue", { name: download.id }),
      warnings: read.failures.map(describeFailure),
    },
  };
}
