import { callOf, LabError, type Tool } from "@homelab/mcp-core";
import { notSet } from "../apps/ask.js";
import type { Stack } from "../client.js";
import { conditionOfTorrent, isPaused } from "../downloads/condition.js";
import { chooseDownload } from "../downloads/read.js";
import { watch } from "../downloads/watch.js";
import { changeTool, downloadName } from "./define.js";

export const pause = switchTool(true, "Pause one torrent.", "qbittorrent download stop halt seeding");
export const resume = switchTool(false, "Resume one paused torrent.", "qbittorrent download start unpause continue");

function switchTool(pauses: boolean, description: string, keywords: string): Tool<Stack> {
  const [name, opposite] = pauses ? ["media_pause", "media_resume"] : ["media_resume", "media_pause"];
  return changeTool({
    name,
    description,
    keywords,
    input: { name: downloadName },
    async plan(args, { client }) {
      const { qbittorrent } = client;
      if (!qbittorrent) throw notSet("qBittorrent");
      const { download, plan } = await chooseDownload(client, args.name);
      const { torrent, title, id } = download;
      if (!torrent)
        throw new LabError("input", `${title} was not found in qbittorrent`, { fix: plan.warnings.join(" ") });
      if (isPaused(torrent) === pauses) return { nothingToDo: `${title} is ${conditionOfTorrent(torrent).state}.` };
      return {
        ...plan,
        summary: `${pauses ? "Pause" : "Resume"} ${title} (${id})`,
        risk: "routine",
        fingerprint: torrent.hash,
        subject: { qbittorrent, download },
      };
    },
    async apply({ qbittorrent, download: { key, id, title } }) {
      await qbittorrent.setPaused(key, pauses);
      const undo = callOf(opposite, { name: id });
      return watch(title, undo, async () => {
        const torrent = await qbittorrent.torrent(key);
        const state = torrent ? conditionOfTorrent(torrent).state : "gone from qbittorrent";
        return { isDone: torrent !== undefined && isPaused(torrent) === pauses, summary: `${title} is ${state}.` };
      });
    },
  });
}
