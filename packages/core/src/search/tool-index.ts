import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import type { Thing } from "../across/graph.js";
import { shapeOf } from "../input/schema.js";
import type { Entry } from "../lab/call.js";
import { type Question, withPhrases } from "./question.js";
import { FILLER, SYNONYMS, TIME_WORDS } from "./vocabulary.js";

const FIELD_WEIGHTS = { name: 1.5, keywords: 1.2, description: 1, system: 0.7, arguments: 0.3 };
/** What a word counts for, where a plain one counts 1. */
const WEIGHTS = { synonym: 0.7, time: 0.3, name: 0.4, kind: 0.2, furtherField: 0.3 };
/** What a tool's score is multiplied by. */
const FACTORS = { wrongEffect: 0.4, holdsNamedThing: 1.4, systemIsNamed: 1.6 };

type Scores = Map<string, number>;

/** Ranks tools for a question: BM25 for each word, summed, then weighed by what the question wants and names. */
export class ToolIndex {
  private readonly index = new MiniSearch({
    idField: "name",
    fields: Object.keys(FIELD_WEIGHTS),
    processTerm: (term) => (FILLER.has(term.toLowerCase()) ? null : stemmer(term)),
    // A low `b`, so that a tool with many keywords does not rank lower for each.
    searchOptions: { boost: FIELD_WEIGHTS, bm25: { k: 1.2, b: 0.3, d: 0.5 } },
  });

  constructor(entries: Entry[]) {
    this.index.addAll(entries.map(documentOf));
  }

  /** Those of the indexed tools that match at all, best first. */
  rank(entries: Entry[], { words, wants }: Question, named: Map<string, Thing[]>): Entry[] {
    // A router sees every machine, but can say little about any.
    const things = [...named.values()].flat().filter(({ entity }) => entity.layer !== "device");
    const kinds = [...new Set(things.map(({ entity }) => entity.kind))];
    const parts = [
      ...[...new Set(words)].map((word) => this.scoresOfWord(word, named.has(word))),
      bestOf(kinds.map((kind) => this.scoresOf(kind, WEIGHTS.kind))),
    ];
    const holders = new Set(things.map(({ instance }) => instance.plugin));
    const stems = new Set(words.filter((word) => !named.has(word)).map((word) => stemmer(word)));
    const scoreOf = ({ name, effect, plugin }: Entry): number => {
      let score = sumFor(name, parts);
      if (wants && effect !== wants) score *= FACTORS.wrongEffect;
      // Core's own tools take the name of anything.
      if (plugin ? holders.has(plugin) : holders.size > 0) score *= FACTORS.holdsNamedThing;
      if (plugin && stems.has(stemmer(plugin.id))) score *= FACTORS.systemIsNamed;
      return score;
    };
    return entries
      .map((entry) => ({ entry, score: scoreOf(entry) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
  }

  private scoresOfWord(word: string, isName: boolean): Scores {
    if (/^\d+$/.test(word)) return new Map();
    // In "restart grafana", Grafana is what is acted on, and not the system to ask.
    if (isName) return this.scoresOf(word, WEIGHTS.name);
    if (TIME_WORDS.has(word)) return this.scoresOf(word, WEIGHTS.time);
    const others = synonymsOf(word).map((other) => this.scoresOf(other, WEIGHTS.synonym));
    const scores = bestOf([this.scoresOf(word, 1), ...others]);
    // Only a word that no tool knows may be mistyped or cut short.
    return scores.size > 0 ? scores : this.scoresOf(word, 1, true);
  }

  private scoresOf(text: string, weight: number, isLoose = false): Scores {
    const byField = Object.keys(FIELD_WEIGHTS).map((field) => {
      const hits = this.index.search(text, {
        fields: [field],
        prefix: (term) => isLoose && term.length > 3,
        fuzzy: (term) => (isLoose && term.length > 4 ? 0.25 : 0),
      });
      return new Map<string, number>(hits.map(({ id, score }) => [id, score * weight]));
    });
    // One word in three fields must not beat two words in one each.
    const scoreOf = (name: string, best: number): number =>
      best + WEIGHTS.furtherField * (sumFor(name, byField) - best);
    return new Map([...bestOf(byField)].map(([name, best]) => [name, scoreOf(name, best)]));
  }
}

function documentOf({ name, description, keywords = "", plugin, schema }: Entry): Record<string, string | undefined> {
  const fields = Object.entries(shapeOf(schema).properties ?? {});
  return {
    name,
    description: withPhrases(description.toLowerCase()),
    keywords: withPhrases(keywords.toLowerCase()),
    system: plugin?.title,
    arguments: fields.flatMap(([key, field]) => [key, ...(field.enum ?? [])]).join(" "),
  };
}

const STEMMED_SYNONYMS = SYNONYMS.map(([people, tools]) => ({
  stems: new Set(people.split(" ").map((word) => stemmer(word))),
  words: tools.split(" "),
}));

function synonymsOf(word: string): string[] {
  const stem = stemmer(word);
  return STEMMED_SYNONYMS.flatMap(({ stems, words }) => (stems.has(stem) ? words : []));
}

/** Words that stand for each other count once. */
function bestOf(alternatives: Scores[]): Scores {
  const best: Scores = new Map();
  for (const [name, score] of alternatives.flatMap((scores) => [...scores]))
    best.set(name, Math.max(score, best.get(name) ?? 0));
  return best;
}

function sumFor(name: string, parts: Scores[]): number {
  return parts.reduce((sum, part) => sum + (part.get(name) ?? 0), 0);
}
