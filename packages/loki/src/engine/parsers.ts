import { LabError } from "@homelab/mcp-core";
import { HIDDEN } from "../logql.js";
import { child, find, first, last, type Node, regexOf, stringOf, unsupported } from "./syntax.js";

type Field = [name: string, value: string];
/** A line's fields. One that is not in the parser's format gives `NOT_JSON`, after the fields before the fault. */
export type Parser = (line: string) => Field[];

const NOT_JSON: Field = ["__error__", "JSONParserErr"];

interface JsonField {
  path: (string | number)[];
  value: string;
  isContainer?: boolean;
}

// A string that is never closed takes the rest of the line, so that no part of it is scanned twice.
const JSON_TOKEN = /"(?:[^"\\]|\\.)*("?)|[{}[\]]|[^\s"{}[\]:,]+/gs;
const LOGFMT_PAIR = /([^\s="]+)(?:=("(?:[^"\\]|\\.)*"|[^\s="]*(?!\S))|="[^]*|(?!\S))|\S+/gs;

export function parserOf(stage: Node): Parser {
  const wanted = find(stage, "LabelExtractionExpression").map((one) => ({
    name: first(one).text,
    source: child(one, "String") ? stringOf(last(one)) : one.text,
  }));
  const kind = first(stage).name;
  if (kind === "Json") return wanted.length > 0 ? jsonPathParser(wanted) : parseJson;
  if (kind === "Logfmt") return logfmtParser(wanted, stage);
  if (kind === "Regexp") return regexpParser(stringOf(last(stage)));
  if (kind === "Pattern") return patternParser(stringOf(last(stage)));
  return unpack;
}

type Wanted = { name: string; source: string }[];

function parseJson(line: string): Field[] {
  if (!line.trimStart().startsWith("{")) return [NOT_JSON];
  const { fields, isWhole } = jsonFields(line);
  const named = fields
    .filter(({ path, isContainer }) => !isContainer && path.every((part) => typeof part === "string"))
    .map(({ path, value }): Field => [labelName(path.flatMap((part) => `${part}`.trim() || []).join("_")), value]);
  return isWhole ? named : [...named, NOT_JSON];
}

function jsonPathParser(wanted: Wanted): Parser {
  const paths = wanted.map(({ name, source }) => ({ name, path: source.match(/"[^"]*"|[^.[\]"]+/g)?.map(unquoted) }));
  return (line) => {
    // Loki judges by the first character alone.
    if (/^[^"{[]/.test(line)) return [NOT_JSON];
    const { fields } = jsonFields(line);
    return paths.map(({ name, path }) => [name, fields.find((one) => `${one.path}` === `${path}`)?.value ?? ""]);
  };
}

function unpack(line: string): Field[] {
  const fields = line === "" ? [] : parseJson(line);
  if (fields.includes(NOT_JSON)) return [NOT_JSON];
  return fields.some(([name]) => name === "_entry") ? fields : [];
}

/** Not JSON.parse: numbers keep their spelling, a mask may stand for a value, and a line may be cut short. */
function jsonFields(line: string): { fields: JsonField[]; isWhole: boolean } {
  const fields: JsonField[] = [];
  // Each open object or array, and the key or index of the value that comes next in it.
  const open: { start: number; at?: string | number }[] = [];
  const add = (value: string, isContainer = false): void => {
    const parent = open.at(-1);
    if (!parent) return;
    if (value !== "null") fields.push({ path: open.map(({ at = "" }) => at), value: unquoted(value), isContainer });
    parent.at = typeof parent.at === "number" ? parent.at + 1 : undefined;
  };
  for (const { 0: token, 1: closingQuote, index } of line.matchAll(JSON_TOKEN)) {
    if (closingQuote === "") break;
    const parent = open.at(-1);
    if (token === "{" || token === "[") open.push({ start: index, at: token === "[" ? 0 : undefined });
    else if (token === "}" || token === "]") add(line.slice(open.pop()?.start, index + 1), true);
    else if (parent?.at !== undefined) add(token);
    else if (parent && token.startsWith('"')) parent.at = unquoted(token);
    else break;
    if (open.length === 0) break;
  }
  // A mask may have taken the line's end with it.
  return { fields, isWhole: open.length === 0 || line.includes(HIDDEN) };
}

function logfmtParser(wanted: Wanted, stage: Node): Parser {
  const flags = find(stage, "ParserFlag").map(({ text }) => text);
  if (flags.includes("--strict")) throw unsupported("logfmt --strict", "Leave the flag out.");
  return (line) => {
    const pairs = [...line.matchAll(LOGFMT_PAIR)].flatMap(([, key, value = ""]): Field[] =>
      key ? [[labelName(key), unquoted(value)]] : [],
    );
    if (wanted.length === 0) return pairs.filter(([, value]) => value || flags.includes("--keep-empty"));
    return wanted.map(({ name, source }) => [name, pairs.findLast(([key]) => key === labelName(source))?.[1] ?? ""]);
  };
}

function regexpParser(pattern: string): Parser {
  const regex = regexOf(pattern);
  const names = Object.keys(regex.namedGroups());
  if (names.length === 0) throw new LabError("input", "regexp needs a named group, such as (?P<name>…)");
  return (line) => {
    const match = regex.matcher(line);
    return match.find() ? names.map((name) => [name, match.group(name) ?? ""]) : [];
  };
}

/** Each capture runs up to the text that follows it, or takes the rest if that is not there. */
function patternParser(pattern: string): Parser {
  const [lead = "", ...parts] = pattern.split(/<([A-Za-z_]\w*)>/);
  if (!parts.some((name, index) => index % 2 === 0 && name !== "_"))
    throw new LabError("input", "pattern needs a named capture, such as <status>");
  return (line) => {
    const fields: Field[] = [];
    let at = line !== "" && line.startsWith(lead) ? lead.length : -1;
    for (let index = 0; index < parts.length && at >= 0; index += 2) {
      const [name = "_", following = ""] = parts.slice(index, index + 2);
      const end = following ? line.indexOf(following, at) : -1;
      if (name !== "_") fields.push([name, line.slice(at, end < 0 ? undefined : end)]);
      at = end < 0 ? -1 : end + following.length;
    }
    return fields;
  };
}

function labelName(key: string): string {
  return key.trim().replace(/\W/gu, "_").replace(/^\d/, "_$&");
}

function unquoted(text: string): string {
  if (!text.startsWith('"')) return text;
  try {
    return JSON.parse(text) as string;
  } catch {
    return text.slice(1, -1);
  }
}
