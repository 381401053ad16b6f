import { bytes, callOf, findOne, groupBy, LabError, type NothingToDo, type Plan, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { Profile, RootFolder } from "../apps/arr-schemas.js";
import type { Addition, Arr } from "../apps/arr.js";
import { describeFailure, requireAnswer } from "../apps/ask.js";
import { type Hit, holdingOf, lookUp, withFiles, withoutYear } from "../catalogue.js";
import { withYear } from "../titles.js";
import { changeTool } from "./define.js";

/** Without an addition, the title is in the library and is only searched for. */
type Subject = { hit: Hit; addition?: Addition };

export const add = changeTool({
  name: "media_add",
  description: "Add a movie or series to Radarr or Sonarr and search for it, or search again for one that is missing.",
  keywords: "request get grab download want film tv show monitor",
  input: {
    title: z.string().min(1).describe('"Title (year)", or an id from media_search'),
    app: z.string().optional().describe("Which Sonarr or Radarr, such as radarr-4k"),
    profile: z.string().optional().describe("Quality profile; default the library's most used"),
    folder: z.string().optional().describe("Root folder, if there are several"),
    episodes: z.enum(["all", "future", "firstSeason", "lastSeason", "pilot"]).default("all").describe("For a series"),
    search: z.boolean().default(true).describe("Search for downloads now"),
  },
  timeout: 40,
  async plan({ title, app, profile, folder, episodes, search }, { client }) {
    const hit = await chooseTitle(client.arrs, title, app);
    if (hit.title.id) return planSearch(await withFiles(hit), search);
    const { arr } = hit;
    const [quality, root] = await Promise.all([chooseProfile(arr, profile), chooseFolder(arr, folder)]);
    const monitor = arr.kind === "series" ? episodes : undefined;
    const addition = { title: hit.title, profile: quality, folder: root.path, monitor, startsSearch: search };
    const facts = {
      Quality: quality.name,
      Folder: root.freeSpace == null ? root.path : `${root.path}, ${bytes(root.freeSpace)} free`,
      Episodes: monitor,
      Seasons: hit.title.statistics?.seasonCount,
    };
    return {
      ...commonTo(hit),
      summary: `Add ${withYear(hit.title)}, ${hit.id}, to ${arr.label} as ${quality.name}${search ? " and search for it" : ""}`,
      // A whole series can be hundreds of gigabytes.
      risk: monitor === "all" && search ? "disruptive" : "routine",
      preview: [{ facts }],
      fingerprint: [arr.label, hit.id, quality.id, root.path],
      subject: { hit, addition },
    };
  },
  async apply({ hit: { arr, title }, addition }: Subject) {
    const name = withYear(title);
    if (!addition) {
      await arr.startSearch(title.id ?? 0);
      const undo = "media_remove, for whatever it finds";
      return { summary: `${arr.label} is searching for ${name}.`, next: ["media_queue"], undo };
    }
    const { id } = await arr.add(addition);
    return {
      summary: `${arr.label} has ${name} as number ${id}${addition.startsSearch ? ", and is searching for it" : ""}.`,
      next: addition.startsSearch ? ["media_queue"] : [],
      undo: `delete it in ${arr.label}'s own interface`,
    };
  },
});

function commonTo({ title, id }: Hit): Pick<Plan<Subject>, "targets" | "check"> {
  return { targets: [{ name: withYear(title) }], check: callOf("media_search", { title: id }) };
}

function planSearch(hit: Hit, isWanted: boolean): Plan<Subject> | NothingToDo {
  const { arr, title } = hit;
  const { text, isLacking } = holdingOf(hit);
  if (!isLacking || !isWanted || !title.monitored)
    return { nothingToDo: `${arr.label} already has ${withYear(title)}: ${text}.` };
  return {
    ...commonTo(hit),
    summary: `Have ${arr.label} search for ${withYear(title)}, which it already lists (${text})`,
    risk: arr.kind === "series" ? "disruptive" : "routine",
    fingerprint: [arr.label, title.id],
    subject: { hit },
  };
}

/** Only a title that matches in full, and alone, will do. */
async function chooseTitle(all: Arr[], text: string, app?: string): Promise<Hit> {
  const arrs = app
    ? [findOne(app, all, { what: "Sonarr or Radarr", names: ({ label }) => [label] })]
    : defaultsAmong(all);
  const asked = await lookUp(arrs, text);
  const failures = requireAnswer("a Sonarr or Radarr for that kind of title", asked);
  if (failures.length > 0) {
    const fix = "It might know another title of that name, so give app or an id.";
    throw new LabError("upstream", failures.map(describeFailure).join(" "), { fix });
  }
  const hits = asked.answers.flat();
  const [hit, ...others] = findOne(text, [...groupBy(hits, ({ id }) => id).values()] as [Hit, ...Hit[]][], {
    what: "movie or series",
    names: ([{ title, id }]) => [withYear(title), withoutYear(title.title), id],
    label: ([{ title, id, arr }]) => `${id} (${arr.kind} ${withYear(title)})`,
  });
  if (others.length === 0) return hit;
  throw choiceNeeded(
    "app",
    [hit, ...others].map(({ arr }) => arr.label),
  );
}

/** The plain `sonarr` and `radarr`; the named ones count only where there is no plain one. */
function defaultsAmong(arrs: Arr[]): Arr[] {
  return [...groupBy(arrs, ({ kind }) => kind).values()].flatMap(
    (alike) => alike.find(({ label }) => !label.includes("-")) ?? alike,
  );
}

async function chooseProfile(arr: Arr, name?: string): Promise<Profile> {
  const profiles = await arr.profiles();
  if (name) return findOne(name, profiles, { what: `quality profile in ${arr.label}`, names: (one) => [one.name] });
  if (profiles.length === 1 && profiles[0]) return profiles[0];
  const uses = groupBy(await arr.library(), ({ qualityProfileId }) => qualityProfileId);
  const [mostUsed] = [...uses].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  const usual = profiles.find(({ id }) => id === mostUsed);
  if (usual) return usual;
  throw choiceNeeded(
    "profile",
    profiles.map((one) => one.name),
  );
}

async function chooseFolder(arr: Arr, path?: string): Promise<RootFolder> {
  const folders = await arr.rootFolders();
  const names = (one: RootFolder): string[] => [one.path, one.path.replace(/\/$/, "")];
  if (path) return findOne(path, folders, { what: `root folder in ${arr.label}`, names });
  if (!folders[0])
    throw new LabError("upstream", `${arr.label} has no root folder`, { fix: "Add one in its settings." });
  if (folders.length === 1) return folders[0];
  throw choiceNeeded(
    "folder",
    folders.map((one) => one.path),
  );
}

function choiceNeeded(argument: string, choices: string[]): LabError {
  return new LabError("ambiguous", `Give ${argument}, one of: ${some(choices, 12)}`);
}
