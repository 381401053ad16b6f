import { duration, list, type Row } from "@homelab/mcp-core";
import { notSet } from "../apps/ask.js";
import type { Stream } from "../apps/jellyfin.js";
import { named } from "../apps/text.js";
import { subjectOfItem, titleOf } from "../titles.js";
import { readTool } from "./define.js";

const TICKS_PER_MILLISECOND = 10_000;

export const playing = readTool({
  name: "media_playing",
  description: "Who is watching what on Jellyfin now, and whether it is being transcoded.",
  keywords: "streams streaming sessions viewers anyone listening transcoding buffering",
  input: {},
  async run(_, { client: { jellyfin } }) {
    if (!jellyfin) throw notSet("Jellyfin");
    return list("streams playing on jellyfin", await jellyfin.streams(), rowOf);
  },
});

function rowOf(stream: Stream): Row {
  const { UserName, DeviceName, Client, RemoteEndPoint, NowPlayingItem: item, PlayState: state } = stream;
  const position = [state?.PositionTicks ?? 0, ...(item.RunTimeTicks ? [item.RunTimeTicks] : [])]
    .map((ticks) => duration(ticks / TICKS_PER_MILLISECOND))
    .join(" of ");
  return {
    user: UserName && named(UserName),
    title: titleOf([subjectOfItem(item)]),
    at: state?.IsPaused ? `${position}, paused` : position,
    device: named([DeviceName, Client].filter(Boolean).join(", ")),
    from: RemoteEndPoint,
    how: methodOf(stream),
  };
}

/** Jellyfin says "Transcode" even when it only repackages the streams. */
function methodOf({ PlayState, TranscodingInfo: info }: Stream): string {
  if (PlayState?.PlayMethod !== "Transcode") return "direct";
  if (!info) return "transcoding";
  const reasons = [info.TranscodeReasons ?? []].flat().join(", ");
  const because = reasons && ` (${reasons})`;
  if (info.IsVideoDirect) return `${info.IsAudioDirect ? "remuxing" : "transcoding audio"}${because}`;
  if (!info.VideoCodec) return `transcoding audio${because}`;
  const hardware = info.HardwareAccelerationType ?? "none";
  const target = `${info.VideoCodec}${info.Height ? ` ${info.Height}p` : ""}`;
  return `transcoding to ${target} on ${hardware === "none" ? "the CPU" : hardware}${because}`;
}
