import { distance } from "fastest-levenshtein";
import { quote, some } from "../answer/format.js";
import { LabError } from "../errors.js";
import { currentScope } from "../scope.js";

export interface Naming<T> {
  /** What is looked for, and where: "container", "pod in media". */
  what: string;
  /** Every name that a person might use for the item. */
  names(item: T): (string | undefined)[];
  /** Tells hits apart, and should itself be one of the names. Default: the first name. */
  label?(item: T): string;
}

/**
 * Every item that goes by this name. A read falls back to part of a name; a change never does.
 * With no hit it throws an error that suggests near names.
 */
export function findAll<T>(name: string, items: readonly T[], naming: Naming<T>): T[] {
  const wanted = simplify(name);
  const tests: ((candidate: string) => boolean)[] = [
    (candidate) => candidate === name,
    (candidate) => simplify(candidate) === wanted,
  ];
  if (!currentScope().exactNames && wanted.length > 1) {
    tests.push((candidate) => `-${simplify(candidate).replace(/[./:]/g, "-")}-`.includes(`-${wanted}-`));
    tests.push((candidate) => wanted.length > 2 && simplify(candidate).startsWith(wanted));
  }
  for (const test of tests) {
    const hits = items.filter((item) => naming.names(item).some((candidate) => candidate && test(candidate)));
    if (hits.length > 0) return hits;
  }
  throw notFound(
    naming.what,
    name,
    items.flatMap((item) => naming.names(item)),
  );
}

/** The one item that goes by this name. Several hits are an error that lists them. */
export function findOne<T>(name: string, items: readonly T[], naming: Naming<T>): T {
  const hits = findAll(name, items, naming);
  if (hits.length === 1) return hits[0] as T;
  const labels = hits.map((hit) => naming.label?.(hit) ?? naming.names(hit)[0] ?? "");
  throw new LabError("ambiguous", `${quote(name)} matches ${hits.length}: ${some(labels, 10)}`, { fix: "Name one." });
}

export function notFound(what: string, name: string, known: readonly (string | undefined)[]): LabError {
  const names = [...new Set(known)].filter((candidate): candidate is string => Boolean(candidate));
  const near = nearest(name, names);
  const listing = names.length > 0 ? `Known: ${some(names, 12)}.` : "There are none.";
  return new LabError("not-found", `No ${what} named ${quote(name)}`, {
    fix: near.length > 0 ? `Did you mean ${near.join(" or ")}?` : listing,
  });
}

/** A name that only holds, or is held in, the wanted one ranks after every slip of the hand. */
const PART_PENALTY = 0.5;

/** Up to three names that a slip of the hand could have turned into this one, nearest first. */
export function nearest(name: string, known: readonly string[]): string[] {
  const wanted = simplify(name.slice(0, 300));
  const tolerance = wanted.length < 4 ? 1 : Math.max(2, Math.floor(wanted.length / 4));
  const scored = [...new Set(known)]
    .map((candidate) => {
      const simple = simplify(candidate);
      const isPart = wanted.length > 2 && simple.length > 2 && (simple.includes(wanted) || wanted.includes(simple));
      const slips = distance(wanted, simple);
      return { candidate, slips: isPart ? Math.min(slips, tolerance + PART_PENALTY) : slips };
    })
    .filter(({ slips }) => slips <= tolerance + PART_PENALTY)
    .sort((a, b) => a.slips - b.slips || a.candidate.length - b.candidate.length);
  return scored
    .filter(({ slips }) => slips === scored[0]?.slips)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

/** " Did you mean x?", or nothing. */
export function didYouMean(name: string, known: readonly string[]): string {
  const [near] = nearest(name, known);
  return near ? ` Did you mean ${near}?` : "";
}

function simplify(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
}
