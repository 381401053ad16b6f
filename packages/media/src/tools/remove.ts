import { bytes, callOf, count, explain, LabError, percent, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { Stack } from "../client.js";
import { conditionOf } from "../downloads/condition.js";
import {
  type Download,
  isHeldBack,
  joinDownloads,
  ownerOf,
  pathOf,
  progressOf,
  sizeOf,
} from "../downloads/download.js";
import { chooseDownload } from "../downloads/read.js";
import { watch } from "../downloads/watch.js";
import { changeTool, downloadName } from "./define.js";

interface Removal {
  download: Download;
  deleteFiles: boolean;
  replace: boolean;
}

export const remove = changeTool({
  name: "media_remove",
  description: "Remove one download, and optionally delete its files or have another release found.",
  keywords: "sonarr radarr qbittorrent torrent delete cancel blocklist bad release replace queue",
  input: {
    name: downloadName,
    deleteFiles: z.boolean().default(false),
    replace: z.boolean().default(false).describe("Blocklist this release, so that another is sought"),
  },
  async plan({ name, deleteFiles: wantsDeleted, replace }, { client }) {
    const { download, downloads, failures, plan } = await chooseDownload(client, name);
    const { title, id, queues } = download;
    if (replace && queues.length === 0) {
      const fix = plan.warnings.join(" ") || "Leave out replace.";
      throw new LabError("input", `No Sonarr or Radarr is known to wait for ${title}, so none would replace it`, {
        fix,
      });
    }
    const deleteFiles = wantsDeleted && !isHeldBack(download);
    const isClientSilent = failures.some(({ app }) => app === client.qbittorrent);
    const files = deleteFiles ? "and delete its files" : "but keep its files";
    const facts = {
      Release: download.release,
      State: `${conditionOf(download).state}, ${percent(progressOf(download) ?? 0)} of ${bytes(sizeOf(download))}`,
      Files: pathOf(download),
    };
    const unseen =
      deleteFiles && isClientSilent ? ["Whether other torrents use these files could not be checked."] : [];
    return {
      ...plan,
      summary: `Remove ${title} (${id})${isHeldBack(download) ? "" : ` ${files}`}${replace ? ", and blocklist the release" : ""}`,
      risk: deleteFiles ? "irreversible" : "disruptive",
      preview: [{ facts }],
      warnings: [...plan.warnings, ...unseen, ...warningsFor({ download, deleteFiles, replace }, downloads)],
      fingerprint: [
        download.key,
        pathOf(download),
        Boolean(download.torrent),
        queues.map(({ arr }) => arr.label),
        deleteFiles &&
          sharersOf(download, downloads)
            .map(({ key }) => key)
            .sort(),
      ],
      subject: { download, deleteFiles, replace },
    };
  },
  async apply(removal: Removal, { client }) {
    const { download, deleteFiles, replace } = removal;
    const { title, torrent, queues } = download;
    const undo = deleteFiles ? false : `add ${download.release} again by hand`;
    // Once its torrent is gone, an *arr drops the record by itself; being told to would make it ignore that release.
    const told = torrent && !replace ? [] : queues;
    const steps = told.map(({ arr, records }) => () => {
      const ids = records.map(({ id }) => id);
      return arr.dequeue(ids, { removeFromClient: deleteFiles && !torrent, blocklist: replace });
    });
    const { qbittorrent } = client;
    if (torrent && qbittorrent) steps.push(() => qbittorrent.remove(torrent.hash, deleteFiles));
    for (const [index, step] of steps.entries()) {
      try {
        await step();
      } catch (error) {
        if (index === 0) throw error;
        const summary = `${title} left the queue of ${ownerOf(download)}, but the rest failed: ${explain(error)}`;
        return { summary, failed: true, undo: false, next: [callOf("media_queue", { name: download.id })] };
      }
    }
    // Without this they notice within a minute, so a refusal does no harm.
    await Promise.allSettled(queues.map(({ arr }) => arr.refreshDownloads()));
    const files = isHeldBack(download) ? "" : `; its files were ${deleteFiles ? "deleted" : "kept"}`;
    const removed = `${title} is removed${files}.${replace ? " The release is blocklisted." : ""}`;
    return watch(title, undo, async () => {
      const isDone = await isGone(download, client);
      return { isDone, summary: isDone ? removed : `${title} is still listed.` };
    });
  },
});

async function isGone({ key, torrent, queues }: Download, { qbittorrent }: Stack): Promise<boolean> {
  if (torrent) return !(await qbittorrent?.torrent(key));
  const now = await Promise.all(queues.map(async ({ arr }) => ({ arr, records: await arr.queue() })));
  return !joinDownloads(now, []).some((other) => other.key === key);
}

function warningsFor({ download, deleteFiles, replace }: Removal, all: Download[]): string[] {
  const { torrent, queues } = download;
  const sharers = deleteFiles ? sharersOf(download, all).map(({ id }) => id) : [];
  const owner = ownerOf(download);
  return [
    sharers.length > 0 &&
      `The same path holds the files of ${count(sharers.length, "other download")}: ${some(sharers)}.`,
    torrent?.private && "Its tracker is private, and may require more seeding.",
    !torrent &&
      !deleteFiles &&
      !isHeldBack(download) &&
      `It stays in its download client; ${owner} only stops waiting for it.`,
    queues.length > 0 && !replace && `${owner} may fetch it again; replace=true blocklists this release.`,
  ].filter((warning) => typeof warning === "string");
}

/** Cross-seeded torrents share their files. */
function sharersOf(download: Download, all: Download[]): Download[] {
  const folderOf = (one: Download): string | undefined => pathOf(one)?.replaceAll("\\", "/").replace(/\/?$/, "/");
  const own = folderOf(download);
  return all.filter((other) => {
    const theirs = folderOf(other);
    return other !== download && own && theirs && (own.startsWith(theirs) || theirs.startsWith(own));
  });
}
