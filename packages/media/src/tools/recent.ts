import { age, ago, bytes, groupBy, list, type Row, timeArgument } from "@homelab/mcp-core";
import { askEach, notChecked, requireAnswer } from "../apps/ask.js";
import { type Item, MOST_NEW_ITEMS } from "../apps/jellyfin.js";
import type { Torrent } from "../apps/qbittorrent.js";
import { named } from "../apps/text.js";
import { type Arrival, type History, readHistory } from "../downloads/history.js";
import { subjectOfItem, titleOf } from "../titles.js";
import { readTool } from "./define.js";

const DAY = 86_400_000;

export const recent = readTool({
  name: "media_recent",
  description: "What was downloaded and imported lately, and what failed.",
  keywords: "sonarr radarr jellyfin overnight last night new episodes movies shows added finished history",
  input: { since: timeArgument().optional().describe("default 24h") },
  async run({ since = new Date(Date.now() - DAY) }, { client: { arrs, qbittorrent, jellyfin } }) {
    const [histories, transfers, libraries] = await Promise.all([
      askEach(arrs, (arr) => readHistory(arr, since)),
      askEach([qbittorrent], (app) => app.transfers()),
      askEach([jellyfin], (app) => app.newest()),
    ]);
    const failures = requireAnswer("Sonarr, Radarr, qBittorrent or Jellyfin", histories, transfers, libraries);
    const items = libraries.answers.flat().filter((item) => createdAt(item) >= since.getTime());
    const completed = completions(transfers.answers[0]?.torrents ?? [], histories.answers);
    const fromArrs = histories.answers.flatMap(({ arrivals }) => arrivals);
    const arrivals = [...withAdditions(fromArrs, items), ...completed.filter(({ time }) => time >= since.getTime())];
    arrivals.sort((a, b) => b.time - a.time);

    const isProblem = ({ hasFailed = false }: Arrival): boolean => hasFailed;
    const answer = list(`arrivals in the last ${age(since)}`, arrivals, rowOf, { isProblem });
    const cut = items.length === MOST_NEW_ITEMS ? [`Only jellyfin's newest ${MOST_NEW_ITEMS} items were read.`] : [];
    return { ...answer, sections: [notChecked(failures), { lines: cut }, ...(answer.sections ?? [])] };
  },
});

function rowOf({ title, what, time, app }: Arrival): Row {
  return { title, what, when: ago(time), app };
}

/** Finished torrents whose outcome no *arr tells. */
function completions(torrents: Torrent[], histories: History[]): Arrival[] {
  const told = new Set(histories.flatMap(({ downloadIds }) => downloadIds));
  const grabbed = new Set(histories.flatMap(({ grabbedIds }) => grabbedIds));
  return torrents
    .filter(({ hash, progress }) => progress === 1 && !told.has(hash))
    .map(({ hash, name, size, completion_on }) => ({
      time: completion_on * 1000,
      app: "qbittorrent",
      title: named(name),
      what: `downloaded ${bytes(size)}${grabbed.has(hash) ? ", not imported" : ""}`,
    }));
}

/** Marks the imports that Jellyfin has picked up, and adds what reached it some other way. */
function withAdditions(arrivals: Arrival[], items: Item[]): Arrival[] {
  const added = [...groupBy(items, (item) => item.SeriesName ?? item).values()].map((group) => ({
    time: Math.max(...group.map(createdAt)),
    app: "jellyfin",
    title: titleOf(group.map(subjectOfItem)) ?? "",
    what: "added",
  }));
  const isSame = (arrival: Arrival, addition: Arrival): boolean =>
    !arrival.hasFailed && arrival.title === addition.title;
  const marked = arrivals.map((arrival) =>
    added.some((addition) => isSame(arrival, addition))
      ? { ...arrival, what: `${arrival.what}, in jellyfin` }
      : arrival,
  );
  return [...marked, ...added.filter((addition) => !arrivals.some((arrival) => isSame(arrival, addition)))];
}

function createdAt({ DateCreated }: Item): number {
  return Date.parse(DateCreated ?? "");
}
