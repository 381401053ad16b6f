import { ago, bytes, duration } from "@homelab/mcp-core";
import type { QueueRecord } from "../apps/arr-schemas.js";
import type { Torrent } from "../apps/qbittorrent.js";
import { said } from "../apps/text.js";
import type { Download } from "./download.js";

export interface Condition {
  state: string;
  isStuck?: boolean;
  /** Why it is stuck, or how it is getting on. */
  detail?: string;
}

/** Torrents often go without peers for some minutes. */
const PATIENCE = 3_600_000;
/** The `eta` that stands for "unknown". */
const NO_ETA = 8_640_000;

/** The client knows best until the files are complete, and the *arr from then on. */
export function conditionOf({ torrent, queues }: Download): Condition {
  const tracked = queues.flatMap(({ records }) => records.map(conditionOfRecord));
  const inArr = tracked.find(({ isStuck }) => isStuck) ?? tracked[0];
  if (!torrent) return inArr ?? { state: "unknown" };
  const inClient = conditionOfTorrent(torrent);
  if (!inArr || inClient.isStuck) return inClient;
  return torrent.progress === 1 && inArr.state.startsWith("import") ? inArr : inClient;
}

/** It is complete, and no *arr waits for it. */
export function isFinished(download: Download): boolean {
  return download.queues.length === 0 && download.torrent?.progress === 1 && !conditionOf(download).isStuck;
}

/** 5.0 renamed "paused" to "stopped". */
export function isPaused({ state }: Torrent): boolean {
  return /^(?:paused|stopped)/.test(state);
}

export function isBroken({ state }: Torrent): boolean {
  return state === "error" || state === "missingFiles";
}

export function conditionOfTorrent(torrent: Torrent): Condition {
  const { state, dlspeed, eta } = torrent;
  if (state === "missingFiles") return { state: "files missing", isStuck: true, detail: "they were moved or deleted" };
  if (state === "error")
    return { state: "failed", isStuck: true, detail: "qbittorrent cannot read or write its files" };
  if (isPaused(torrent)) return { state: "paused" };
  if (state.startsWith("checking")) return { state: "checking" };
  if (state.startsWith("queued")) return { state: "queued" };
  if (state === "uploading" || state.endsWith("UP")) return { state: "seeding" };
  if (/^(?:stalledDL|metaDL|forcedMetaDL)$/.test(state) || (state === "forcedDL" && dlspeed === 0))
    return conditionWithoutPeers(torrent);
  if (state !== "downloading" && state !== "forcedDL") return { state };
  return { state: "downloading", detail: `${bytes(dlspeed)}/s${eta < NO_ETA ? `, ${duration(eta * 1000)} left` : ""}` };
}

function conditionWithoutPeers({ state, added_on, last_activity, num_complete }: Torrent): Condition {
  const idle = Date.now() - 1000 * Math.max(added_on, last_activity);
  if (idle < PATIENCE) return { state: "waiting for peers" };
  const lacking = /meta/i.test(state) ? "no metadata" : "no data";
  const seeds = num_complete > 0 ? `seeds known ${num_complete}` : "no seeds";
  return { state: "stalled", isStuck: true, detail: `${lacking} for ${duration(idle)}, ${seeds}` };
}

function conditionOfRecord(record: QueueRecord): Condition {
  // Version 3 of the apps capitalises some of these.
  const status = record.status.toLowerCase();
  const stage = record.trackedDownloadState ?? "";
  const isTroubled = /^(?:warning|error)$/i.test(record.trackedDownloadStatus ?? "");
  const stuck = (state: string): Condition => ({ state, isStuck: true, detail: reasonOf(record) });
  const due = record.estimatedCompletionTime ? ago(record.estimatedCompletionTime) : undefined;

  if (status === "failed" || stage.startsWith("failed")) return stuck("failed");
  // A stuck import still says "completed".
  if (status === "completed")
    return isTroubled || stage === "importBlocked" ? stuck("import stuck") : { state: "importing" };
  if (status === "downloadclientunavailable")
    return { ...stuck("not sent"), detail: "its download client is unavailable" };
  if (status === "delay") return { state: "delayed", detail: due && `by a delay profile, due ${due}` };
  if (status === "warning" || isTroubled) {
    const isNew = Date.now() - Date.parse(record.added ?? "") < PATIENCE;
    return { ...stuck("in trouble"), isStuck: !isNew };
  }
  return { state: status, detail: status === "downloading" && due ? `done ${due}` : undefined };
}

/** A message with no lines of its own is all in its title; otherwise the title is a file's name. */
function reasonOf({ errorMessage, statusMessages }: QueueRecord): string | undefined {
  const specific = (statusMessages ?? []).flatMap(({ messages }) => messages ?? []);
  const general = (statusMessages ?? []).map(({ title }) => title);
  const reasons = new Set([errorMessage, ...(specific.length > 0 ? specific : general)].filter(Boolean));
  return reasons.size > 0 ? said([...reasons].join("; "), 220) : undefined;
}

export function describeCondition({ state, detail }: Condition): string {
  return detail ? `${state}: ${detail}` : state;
}
