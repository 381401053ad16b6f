import { bytes, callOf, count, findAll, list, number, percent, type Row } from "@homelab/mcp-core";
import * as z from "zod";
import { askEach, notChecked } from "../apps/ask.js";
import { said } from "../apps/text.js";
import type { Stack } from "../client.js";
import { conditionOf, isFinished } from "../downloads/condition.js";
import { type Download, ownerOf, pathOf, progressOf, recordOf, sizeOf } from "../downloads/download.js";
import { DOWNLOAD_NAMES, readDownloads, searching } from "../downloads/read.js";
import { readTool } from "./define.js";

const MOST_TRACKERS_ASKED = 10;
const TRACKER_LIMIT = 2000;

export const queue = readTool({
  name: "media_queue",
  description: "What is downloading or waiting to be imported, and why an item is stuck.",
  keywords: "sonarr radarr qbittorrent torrents downloads stalled slow progress eta import blocked seeding ratio",
  input: { name: z.string().optional().describe("Part of a title, or an id; also finds finished torrents") },
  async run({ name }, { client }) {
    const read = await readDownloads(client);
    const shown = name
      ? searching(read, () => findAll(name, read.downloads, DOWNLOAD_NAMES))
      : read.downloads.filter((download) => !isFinished(download));
    const complaints = await trackerComplaints(client, shown);
    const toRow = (download: Download): Row => {
      const { state, detail } = conditionOf(download);
      const progress = progressOf(download);
      return {
        id: download.id,
        title: download.title,
        app: ownerOf(download),
        state,
        done: progress === undefined ? undefined : `${percent(progress)} of ${bytes(sizeOf(download))}`,
        detail: [detail, complaints.get(download)].filter(Boolean).join("; "),
      };
    };
    const isProblem = (download: Download): boolean => Boolean(conditionOf(download).isStuck);
    const answer = list(name ? "matching downloads" : "downloads in the queue", shown, toRow, {
      isProblem,
      group: { by: "state", of: (download) => conditionOf(download).state },
    });
    const finished = name ? 0 : read.downloads.length - shown.length;
    const [only] = name && shown.length === 1 ? shown : [];
    const stuck = shown.find(isProblem);
    return {
      ...answer,
      summary: finished > 0 ? `${answer.summary} Not listed: ${count(finished, "finished torrent")}.` : answer.summary,
      sections: [notChecked(read.failures), ...(answer.sections ?? []), { facts: only ? particularsOf(only) : {} }],
      next: stuck ? [callOf("media_retry", { name: stuck.id })] : [],
    };
  },
});

/** A tracker that refuses a torrent is the usual reason for a stall. */
async function trackerComplaints({ qbittorrent }: Stack, downloads: Download[]): Promise<Map<Download, string>> {
  const idle = downloads.filter((one) => one.torrent && /^(?:stalled|waiting)/.test(conditionOf(one).state));
  const complaints = new Map<Download, string>();
  const asking = idle.slice(0, MOST_TRACKERS_ASKED).map(async (download) => {
    const { answers } = await askEach([qbittorrent], (app) => app.trackerComplaint(download.key), TRACKER_LIMIT);
    if (answers[0]) complaints.set(download, `tracker: ${said(answers[0])}`);
  });
  await Promise.all(asking);
  return complaints;
}

function particularsOf(download: Download): Row {
  const { torrent, release, title } = download;
  return {
    Release: release === title ? undefined : release,
    Path: pathOf(download),
    Client: torrent ? undefined : recordOf(download)?.downloadClient,
    Category: torrent?.category,
    Ratio: torrent && number(torrent.ratio),
  };
}
