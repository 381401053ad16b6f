import type MiniSearch from "minisearch";
import * as z from "zod";
import { notChecked, SOURCE_LIMIT } from "../across/survey.js";
import { clip, quote } from "../answer/format.js";
import { shapeOf, signatureOf } from "../input/schema.js";
import type { Call, Entry } from "../lab/call.js";
import { discoverAll } from "../lab/discovered.js";
import { coreTool } from "./core-tool.js";

const HITS_SHOWN = 6;
const HITS_WITH_ARGUMENTS = 3;
const FILLER = new Set(
  "a an and any are at be can did do does for from has have how i in is it me my of on or please show that the there this to was what which with".split(
    " ",
  ),
);

export const find = coreTool({
  name: "find",
  description: "Search all tools, reads and changes, by what you want to do. Gives signatures for lab_call.",
  input: { search: z.string().max(500).optional().describe("Plain words; omit to list every tool") },
  async run({ search }, call) {
    const { prefix, instances } = call.lab;
    const { entries: discovered, failures } = await discoverAll(call.lab, SOURCE_LIMIT);
    const byName = new Map([...discovered, ...usableEntries(call)].map((entry) => [entry.name, entry]));
    const entries = [...byName.values()];
    const closing = notChecked(failures);
    const systems = [...new Set(instances.map(({ plugin }) => plugin.id))].join(", ") || "none";
    if (!search) {
      const lines = entries.map((entry) => signature(entry) + (entry.refusal ? " (off)" : ""));
      return { summary: `${entries.length} tools. Systems: ${systems}.`, sections: [{ lines }], closing };
    }
    // Discovered tools come and go, so an index that holds them is not kept.
    const index = await (discovered.length > 0 ? indexOf(entries) : keptIndexOf(call));
    const hits = index
      .search(search)
      .slice(0, HITS_SHOWN)
      .flatMap(({ id }) => byName.get(id) ?? []);
    if (hits.length === 0)
      return { summary: `No tool matches ${quote(search)}. Systems: ${systems}.`, next: [`${prefix}_find`], closing };
    return {
      summary: `Best first; run one with ${prefix}_call.`,
      sections: [{ lines: hits.map((entry, rank) => describe(entry, rank < HITS_WITH_ARGUMENTS)) }],
      closing,
    };
  },
});

function usableEntries({ lab, catalogue }: Call): Entry[] {
  const isMachinery = (entry: Entry): boolean => !entry.plugin && /_(?:find|call|more|confirm)$/.test(entry.name);
  const isOn = (entry: Entry): boolean => !entry.plugin || lab.instances.some(({ plugin }) => plugin === entry.plugin);
  return [...catalogue.values()].filter((entry) => isOn(entry) && !isMachinery(entry));
}

function signature({ name, schema, discovered }: Entry): string {
  return discovered ? `${name}(${clip(discovered.tool.parameters, 500)})` : signatureOf(name, schema);
}

function describe(entry: Entry, withArguments: boolean): string {
  const policy = entry.refusal ? " Off until the operator allows it." : "";
  if (entry.discovered) {
    const { description, notes } = entry.discovered.tool;
    const shownNotes = withArguments && notes ? ` [${quote(notes, 400)}]` : "";
    return `- ${signature(entry)}: ${quote(description, withArguments ? 300 : 120)}${shownNotes}${policy}`;
  }
  const fields = withArguments ? Object.entries(shapeOf(entry.schema).properties ?? {}) : [];
  const notes = fields.flatMap(([name, { description }]) => (description ? `${name}: ${description}` : []));
  return `- ${signature(entry)}: ${entry.description}${notes.length > 0 ? ` [${notes.join(". ")}]` : ""}${policy}`;
}

const indexes = new WeakMap<Call["catalogue"], MiniSearch>();

async function keptIndexOf(call: Call): Promise<MiniSearch> {
  const index = indexes.get(call.catalogue) ?? (await indexOf(usableEntries(call)));
  indexes.set(call.catalogue, index);
  return index;
}

async function indexOf(entries: Entry[]): Promise<MiniSearch> {
  const [{ default: Index }, { stemmer }] = await Promise.all([import("minisearch"), import("stemmer")]);
  const index = new Index({
    idField: "name",
    fields: ["name", "description", "keywords", "system"],
    processTerm: (term) => (FILLER.has(term.toLowerCase()) ? null : stemmer(term)),
    searchOptions: {
      boost: { name: 2, keywords: 1.5 },
      prefix: (term) => term.length > 3,
      fuzzy: (term) => (term.length > 5 ? 1 : 0),
    },
  });
  index.addAll(
    entries.map(({ name, description, keywords, plugin }) => ({
      name,
      description,
      keywords,
      system: plugin?.title,
    })),
  );
  return index;
}
