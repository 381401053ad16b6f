import type MiniSearch from "minisearch";
import * as z from "zod";
import { quote } from "../answer/format.js";
import { shapeOf, signatureOf } from "../input/schema.js";
import type { Call, Entry } from "../lab/call.js";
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
    const entries = usableEntries(call);
    const systems = [...new Set(call.lab.instances.map(({ plugin }) => plugin.id))].join(", ") || "none";
    if (!search) {
      const lines = entries.map((entry) => signatureOf(entry.name, entry.schema) + (entry.refusal ? " (off)" : ""));
      return { summary: `${entries.length} tools. Systems: ${systems}.`, sections: [{ lines }] };
    }
    const index = await indexOf(call);
    const hits = index
      .search(search)
      .slice(0, HITS_SHOWN)
      .flatMap(({ id }) => call.catalogue.get(id) ?? []);
    if (hits.length === 0)
      return { summary: `No tool matches ${quote(search)}. Systems: ${systems}.`, next: ["lab_find"] };
    return {
      summary: "Best first; run one with lab_call.",
      sections: [{ lines: hits.map((entry, rank) => describe(entry, rank < HITS_WITH_ARGUMENTS)) }],
    };
  },
});

function usableEntries({ lab, catalogue }: Call): Entry[] {
  const isMachinery = (entry: Entry): boolean => /^lab_(?:find|call|more|confirm)$/.test(entry.name);
  const isOn = (entry: Entry): boolean => !entry.plugin || lab.instances.some(({ plugin }) => plugin === entry.plugin);
  return [...catalogue.values()].filter((entry) => isOn(entry) && !isMachinery(entry));
}

function describe(entry: Entry, withArguments: boolean): string {
  const fields = withArguments ? Object.entries(shapeOf(entry.schema).properties ?? {}) : [];
  const notes = fields.flatMap(([name, { description }]) => (description ? `${name}: ${description}` : []));
  const policy = entry.refusal ? " Off until the operator allows it." : "";
  return `- ${signatureOf(entry.name, entry.schema)}: ${entry.description}${notes.length > 0 ? ` [${notes.join(". ")}]` : ""}${policy}`;
}

const indexes = new WeakMap<Call["catalogue"], MiniSearch>();

async function indexOf(call: Call): Promise<MiniSearch> {
  const known = indexes.get(call.catalogue);
  if (known) return known;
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
    usableEntries(call).map(({ name, description, keywords, plugin }) => ({
      name,
      description,
      keywords,
      system: plugin?.title,
    })),
  );
  indexes.set(call.catalogue, index);
  return index;
}
