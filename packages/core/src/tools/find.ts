import * as z from "zod";
import { labelOf } from "../across/describe.js";
import type { Thing } from "../across/graph.js";
import { notChecked, SOURCE_LIMIT } from "../across/survey.js";
import { clip, quote, some } from "../answer/format.js";
import { groupBy } from "../collections.js";
import { shapeOf, signatureOf } from "../input/schema.js";
import type { Call, Entry } from "../lab/call.js";
import { discoverAll } from "../lab/discovered.js";
import { thingsNamed } from "../search/named-things.js";
import { readQuestion } from "../search/question.js";
import type { ToolIndex } from "../search/tool-index.js";
import { coreTool } from "./core-tool.js";

const HITS_SHOWN = 6;
const HITS_WITH_ARGUMENTS = 3;
const NAMES_SHOWN = 2;

export const find = coreTool({
  name: "find",
  description: "Search all tools, reads and changes, by what you want to do. Gives signatures for lab_call.",
  input: { search: z.string().max(500).optional().describe("Plain words; omit to list every tool") },
  async run({ search }, call) {
    const { prefix, instances } = call.lab;
    const question = readQuestion(search ?? "");
    const [{ entries: discovered, failures }, named] = await Promise.all([
      discoverAll(call.lab, SOURCE_LIMIT),
      search ? thingsNamed(call.lab, question.words) : new Map<string, Thing[]>(),
    ]);
    const byName = new Map([...discovered, ...usableEntries(call)].map((entry) => [entry.name, entry]));
    const entries = [...byName.values()];
    const closing = notChecked(failures);
    const systems = [...new Set(instances.map(({ plugin }) => plugin.id))].join(", ") || "none";
    if (!search) {
      const lines = entries.map((entry) => signature(entry) + (entry.refusal ? " (off)" : ""));
      return { summary: `${entries.length} tools. Systems: ${systems}.`, sections: [{ lines }], closing };
    }
    const index = await indexOf(entries, call);
    const hits = index.rank(entries, question, named).slice(0, HITS_SHOWN);
    if (hits.length === 0)
      return { summary: `No tool matches ${quote(search)}. Systems: ${systems}.`, next: [`${prefix}_find`], closing };
    return {
      summary: `Best first; run one with ${prefix}_call.`,
      sections: [
        { lines: hits.map((entry, rank) => describe(entry, rank < HITS_WITH_ARGUMENTS)) },
        { lines: [...named].slice(0, NAMES_SHOWN).map(([name, things]) => whereIs(name, things)) },
      ],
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

/** Several systems can restart or stop a thing, and this says which of them has it. */
function whereIs(name: string, things: Thing[]): string {
  const bySystem = [...groupBy(things, ({ instance }) => instance.plugin.id)];
  const places = bySystem.map(([system, own]) => `${system} has ${some(own.map(labelOf), 3)}`);
  return `Named ${name}: ${clip(places.join("; "), 300)}.`;
}

const indexes = new WeakMap<Call["catalogue"], { key: string; index: ToolIndex }>();

/** Kept until a discovered tool comes, goes or is described anew. */
async function indexOf(entries: Entry[], { catalogue }: Call): Promise<ToolIndex> {
  const discovered = entries.filter((entry) => entry.discovered);
  const key = JSON.stringify(discovered.map(({ name, description, keywords }) => [name, description, keywords]));
  const kept = indexes.get(catalogue);
  if (kept?.key === key) return kept.index;
  const { ToolIndex } = await import("../search/tool-index.js");
  const index = new ToolIndex(entries);
  indexes.set(catalogue, { key, index });
  return index;
}
