import { callOf, LabError, type Outcome, type Risk } from "@homelab/mcp-core";
import type { Arr } from "../apps/arr.js";
import type { Qbittorrent } from "../apps/qbittorrent.js";
import type { Stack } from "../client.js";
import { conditionOf, conditionOfTorrent, describeCondition, isBroken } from "../downloads/condition.js";
import { type Download, isHeldBack, joinDownloads } from "../downloads/download.js";
import { chooseDownload } from "../downloads/read.js";
import { type Sight, watch } from "../downloads/watch.js";
import { changeTool, downloadName } from "./define.js";

interface Remedy {
  /** What is done, with the download's name to follow. */
  verb: string;
  risk: Risk;
  warning?: string;
  undo: Outcome["undo"];
  /** Starts it, and gives the way to see how it went. */
  start(): Promise<() => Promise<Sight>>;
}

export const retry = changeTool({
  name: "media_retry",
  description: "Retry a stuck download: import it again, recheck its files, ask its trackers again, or send it now.",
  keywords: "sonarr radarr qbittorrent torrent fix unstick stalled failed import force reannounce",
  input: { name: downloadName },
  async plan({ name }, { client }) {
    const { download, plan } = await chooseDownload(client, name);
    const { title, id, key } = download;
    const condition = conditionOf(download);
    const remedy = remedyFor(download, client);
    if (!remedy && !condition.isStuck) return { nothingToDo: `${title} is ${condition.state}, not stuck.` };
    if (!remedy) {
      const fix = `${plan.warnings.join(" ")} To have another release found: ${replacing(download)}`.trim();
      throw new LabError("input", `${title} cannot be retried from here (${describeCondition(condition)})`, { fix });
    }
    return {
      ...plan,
      summary: `${remedy.verb} ${title} (${id})`,
      risk: remedy.risk,
      preview: [{ facts: { Now: describeCondition(condition) } }],
      warnings: [...plan.warnings, ...(remedy.warning ? [remedy.warning] : [])],
      fingerprint: [key, remedy.verb],
      subject: { download, remedy },
    };
  },
  async apply({ download, remedy }) {
    const outcome = await watch(download.title, remedy.undo, await remedy.start());
    return { ...outcome, next: outcome.failed && download.queues.length > 0 ? [replacing(download)] : [] };
  },
});

function replacing({ id }: Download): string {
  return callOf("media_remove", { name: id, replace: true });
}

function remedyFor(download: Download, { qbittorrent }: Stack): Remedy | undefined {
  const { torrent, queues } = download;
  const { state } = conditionOf(download);
  if (torrent && qbittorrent) {
    if (isBroken(torrent)) return rechecking(download, qbittorrent);
    if (state === "stalled" || state === "waiting for peers") return reannouncing(download, qbittorrent);
  }
  const queue = queues.find((one) => conditionOf({ ...download, queues: [one] }).state === state);
  const [record] = queue?.records ?? [];
  if (!queue || !record) return undefined;
  if (isHeldBack(download)) return grabbing(download, queue.arr, record.id);
  return state === "import stuck" ? importing(download, queue.arr) : undefined;
}

function rechecking({ key, id, title }: Download, qbittorrent: Qbittorrent): Remedy {
  return {
    verb: "Recheck and resume",
    undo: callOf("media_pause", { name: id }),
    risk: "disruptive",
    warning: "Whatever is missing will be downloaded again. If a disk is only unmounted, mount it first.",
    async start() {
      await qbittorrent.recheck(key);
      await qbittorrent.setPaused(key, false);
      return async () => {
        const torrent = await qbittorrent.torrent(key);
        if (!torrent) return { isDone: false, summary: `${title} is gone from qbittorrent.` };
        const condition = conditionOfTorrent(torrent);
        // Before 5.0 a recheck of a stopped torrent ends by stopping it again.
        if (condition.state === "paused") await qbittorrent.setPaused(key, false);
        return {
          isDone: !isBroken(torrent) && condition.state !== "paused",
          summary: `${title}: ${describeCondition(condition)}.`,
        };
      };
    },
  };
}

function reannouncing({ key, title }: Download, qbittorrent: Qbittorrent): Remedy {
  return {
    verb: "Ask the trackers again for peers of",
    risk: "routine",
    undo: "none is needed",
    async start() {
      await qbittorrent.reannounce(key);
      return async () => ({
        isDone: true,
        summary: `qbittorrent is asking for peers of ${title}. They can take minutes to appear.`,
      });
    },
  };
}

function grabbing(download: Download, arr: Arr, recordId: number): Remedy {
  return {
    verb: `Have ${arr.label} start downloading`,
    undo: callOf("media_remove", { name: download.title }),
    risk: "routine",
    async start() {
      await arr.grab(recordId);
      return async () => {
        const isDone = !(await reread(download, arr));
        return { isDone, summary: `${arr.label} ${isDone ? "has sent off" : "still holds back"} ${download.title}.` };
      };
    },
  };
}

function importing(download: Download, arr: Arr): Remedy {
  return {
    verb: `Have ${arr.label} try again to import`,
    undo: false,
    risk: "routine",
    async start() {
      const { id } = await arr.refreshDownloads();
      return async () => {
        const { status } = await arr.command(id);
        const now = await reread(download, arr);
        if (!now) return { isDone: true, summary: `${download.title} has left ${arr.label}'s queue.` };
        const condition = conditionOf(now);
        const advice = condition.isStuck ? ` Fix that, or import it by hand under Activity in ${arr.label}.` : "";
        return {
          isDone: status === "completed" && !condition.isStuck,
          summary: `${download.title}: ${describeCondition(condition)}.${advice}`,
        };
      };
    },
  };
}

async function reread({ key }: Download, arr: Arr): Promise<Download | undefined> {
  return joinDownloads([{ arr, records: await arr.queue() }], []).find((one) => one.key === key);
}
