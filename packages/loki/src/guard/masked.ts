// A caller's stages run here, on masked lines, so that nothing in the answer depends on a secret.
import { mapValues, MASK, redact } from "@homelab/mcp-core";
import { shownLabel } from "@homelab/prometheus-model";
import type { Entry } from "../client.js";
import { type LineFilter, lineFiltersOf, matcherTest } from "../engine/filters.js";
import { checkDeadline, PARSERS } from "../engine/pipeline.js";
import { child, matcherOf, type Node, regexOf, selectorOf, stagesOf } from "../engine/syntax.js";
import { HIDDEN, type Labels, literal } from "../logql.js";
import { CONTEXT_PATTERNS, visible } from "../logs/visible.js";

/** What masking may put into a line. */
const INSERTED = `${HIDDEN} "'\\`;
const REGEX_ATOM =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\[0-7]{1,3}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\(\?[^:)>]*[:)>]|\{[\d,]+\}|./gsu;

export interface Narrowing {
  /** For Loki. It gives every line that `keep` would keep, whatever secret is in it. */
  query: string;
  /** The masked entries that pass the filters which Loki was given. Nothing may be counted before this. */
  keep(entries: Entry[]): Entry[];
}

/** Loki still does most of the searching, so that a rare line is found in a long log. */
export function narrowingOf(query: Node): Narrowing {
  const stages = stagesOf(query);
  const before = (isEnd: (stage: Node) => boolean): Node[] =>
    stages.slice(0, stages.some(isEnd) ? stages.findIndex(isEnd) : undefined);
  const filters = before(({ name, text }) => name === "LineFormatExpr" || text === "unpack")
    .flatMap((stage) => (stage.name === "LineFilters" ? lineFiltersOf(stage) : []))
    .filter(({ isNegative, patterns }) => patterns && !isNegative);
  // Structured metadata, such as a trace's id. The level is left out, since it would part a secret from its announcement.
  const metadata = before(({ name }) => PARSERS.includes(name) || /Label(?:Format|s)Expr/.test(name))
    .flatMap((stage) => (stage.name === "LabelFilter" && child(stage, "Matcher")) || [])
    .map(matcherOf)
    .filter(({ name, operator, value }) => operator === "=" && /^[\w.-]+$/.test(value) && isPlain(name, value));
  const tests = metadata.map(matcherTest);
  const parts = [
    selectorOf(query).text,
    ...metadata.map(({ name, value }) => `| ${name}=${literal(value)}`),
    // Masking takes colours out too.
    ...(filters.length > 0 ? ["| decolorize", ...filters.map(widenedFilter)] : []),
  ];
  const mask = masker();
  return {
    query: parts.join(" "),
    keep: (entries) =>
      // Blank lines are never shown, but they count.
      [...visible(entries), ...(query.name === "LogRangeExpr" ? entries.filter(({ text }) => text.trim() === "") : [])]
        .map(mask)
        .filter(({ text, labels }) => {
          checkDeadline();
          return filters.every(({ passes }) => passes(text)) && tests.every((test) => test(labels));
        }),
  };
}

function isPlain(name: string, value: string): boolean {
  return name !== "detected_level" && shownLabel(name, value, Infinity) === value;
}

function widenedFilter({ patterns = [] }: LineFilter): string {
  const alternatives = [...patterns.map(widened), ...CONTEXT_PATTERNS.map((pattern) => `(?i)${pattern}`)];
  return `|~ ${literal(alternatives.map((pattern) => `(?:${pattern})`).join("|"))}`;
}

/**
 * Matches a raw line if `pattern` matches the masked one. Otherwise `password=[^a]` would match the mask, and Loki's
 * leaving the line out would tell the secret's first letter.
 */
function widened(pattern: string): string {
  return pattern.replace(REGEX_ATOM, (atom) => {
    if (/^(?:[$^]|\\[AzbB])$/.test(atom)) return "(?:)";
    if (/^(?:[(){*+?|]|\w$)/.test(atom)) return atom;
    // Case folding leaves these characters alone, so the flags around the atom do not matter.
    return atom.startsWith("\\Q") || regexOf(atom).test(INSERTED) ? "(?s:.*)" : atom;
  });
}

/** Paging asks about the same lines again, and the lines of a stream share their labels. */
function masker(): (entry: Entry) => Entry {
  const texts = new Map<string, string>();
  const streams = new Map<Labels, Labels>();
  const hide = (masked: string): string => masked.replaceAll(MASK, HIDDEN);
  return ({ time, text, labels }) => {
    if (!texts.has(text)) texts.set(text, hide(redactLine(text)));
    if (!streams.has(labels))
      streams.set(
        labels,
        mapValues(labels, (value, name) => hide(shownLabel(name, value, Infinity))),
      );
    return { time, text: texts.get(text) ?? "", labels: streams.get(labels) ?? {} };
  };
}

/** Unless only punctuation follows it, as in `4815},2]`, a bare value's mask takes the brackets and moves later fields. */
function redactLine(text: string): string {
  const masked = redact(text);
  if (masked === text || !isJson(text)) return masked;
  const spaced = text.replace(/"(?:[^"\\]|\\.)*"|(:\s*[\w.+-]+)/g, (part, bare?: string) =>
    bare ? `${part}\f` : part,
  );
  const closer = redact(spaced).replaceAll("\f", "");
  // The blanks must not hide a secret from the redactor.
  return closer.split(MASK).length >= masked.split(MASK).length ? closer : masked;
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/** With the usual mask again. */
export function shown(text: string): string {
  return text.replaceAll(HIDDEN, MASK);
}
