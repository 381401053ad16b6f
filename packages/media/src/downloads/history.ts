import { groupBy } from "@homelab/mcp-core";
import type { HistoryRecord } from "../apps/arr-schemas.js";
import type { Arr } from "../apps/arr.js";
import { named, said } from "../apps/text.js";
import { titleOf } from "../titles.js";

/** Something that finished, well or badly. */
export interface Arrival {
  time: number;
  app: string;
  title: string;
  what: string;
  hasFailed?: boolean;
}

export interface History {
  arrivals: Arrival[];
  /** The downloads that it tells of, in lower case. */
  downloadIds: string[];
  /** Those that it sent to a download client. */
  grabbedIds: string[];
}

/** Imports, a line for each series or movie, and failures, a line for each release. */
export async function readHistory(arr: Arr, since: Date): Promise<History> {
  const records = await arr.history(since);
  const imported = records.filter(({ eventType }) => eventType === "downloadFolderImported");
  const failed = records.filter(({ eventType }) => eventType === "downloadFailed");
  const arrival = (group: HistoryRecord[], what: string): Arrival => ({
    time: Math.max(...group.map(({ date }) => Date.parse(date))),
    app: arr.label,
    title: titleOf(group) ?? named(group[0]?.sourceTitle ?? "unknown"),
    what,
  });
  const byTitle = groupBy(imported, ({ series, movie, sourceTitle }) => (series ?? movie)?.id ?? sourceTitle);
  const byRelease = groupBy(failed, ({ sourceTitle }) => sourceTitle);
  return {
    arrivals: [
      ...[...byTitle.values()].map((group) => arrival(group, `imported ${qualitiesOf(group)}`.trim())),
      ...[...byRelease.values()].map((group) => ({ ...arrival(group, failureOf(group)), hasFailed: true })),
    ],
    downloadIds: idsOf([...imported, ...failed]),
    grabbedIds: idsOf(records.filter(({ eventType }) => eventType === "grabbed")),
  };
}

function idsOf(records: HistoryRecord[]): string[] {
  return records.flatMap(({ downloadId }) => downloadId?.toLowerCase() ?? []);
}

function qualitiesOf(records: HistoryRecord[]): string {
  return [...new Set(records.flatMap(({ quality }) => quality?.quality.name ?? []))].join(", ");
}

function failureOf([first]: HistoryRecord[]): string {
  return first?.data?.message ? `failed: ${said(first.data.message)}` : "failed";
}
