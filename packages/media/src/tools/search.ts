import { groupBy, list, quote, type Row } from "@homelab/mcp-core";
import * as z from "zod";
import { askEach, notChecked, requireAnswer } from "../apps/ask.js";
import { named } from "../apps/text.js";
import { type Hit, holdingOf, lookUp, withFiles, withoutYear } from "../catalogue.js";
import { subjectOfItem, titleOf, withYear } from "../titles.js";
import { readTool } from "./define.js";

const BEST_FEW = 5;
const JELLYFIN_TYPES = { series: "Series", movie: "Movie" };

export const search = readTool({
  name: "media_search",
  description: "Find a movie or series by title, and whether the library has it.",
  keywords: "sonarr radarr jellyfin lookup film tv show do I have own missing episodes",
  input: { title: z.string().min(1), kind: z.enum(["movie", "series"]).optional() },
  async run({ title, kind }, { client }) {
    const types = kind ? [JELLYFIN_TYPES[kind]] : Object.values(JELLYFIN_TYPES);
    const arrs = client.arrs.filter((arr) => !kind || arr.kind === kind);
    const [found, watchable] = await Promise.all([
      lookUp(arrs, title, (hits) => Promise.all(hits.filter(isWorthShowing).map(withFiles))),
      askEach([client.jellyfin], (app) => app.search(withoutYear(title), types)),
    ]);
    const failures = requireAnswer("Sonarr, Radarr or Jellyfin", found, watchable);
    const titles = [...groupBy(found.answers.flat(), ({ id }) => id).values()].map(rowOf);
    const inJellyfin = watchable.answers.flat().map((item) => titleOf([subjectOfItem(item)]));
    const ownedFirst = titles.toSorted((a, b) => Number(Boolean(b.library)) - Number(Boolean(a.library)));
    const answer =
      titles.length === 0 && inJellyfin.length > 0
        ? { summary: `Titles like ${quote(title)}: ${inJellyfin.length}.`, sections: [] }
        : list(`titles like ${quote(title)}`, ownedFirst, (row) => ({ ...row, library: row.library || "not added" }));
    const jellyfin = watchable.answers.length > 0 ? inJellyfin.join(", ") || "no match" : undefined;
    return {
      ...answer,
      sections: [notChecked(failures), ...(answer.sections ?? []), { facts: { "In jellyfin": jellyfin } }],
    };
  },
});

function isWorthShowing({ title }: Hit, rank: number): boolean {
  return rank < BEST_FEW || Boolean(title.id);
}

/** The same title, from each *arr that found it. */
function rowOf(hits: Hit[]): Row {
  const [{ arr, title, id }] = hits as [Hit];
  const holdings = hits.filter((hit) => hit.title.id).map((hit) => `${hit.arr.label}: ${holdingOf(hit).text}`);
  return {
    title: withYear(title),
    id,
    about: named([arr.kind, title.network ?? title.studio, title.status].filter(Boolean).join(", ")),
    library: holdings.join("; "),
  };
}
