import { LabError } from "@homelab/mcp-core";
import { child, find, first, last, type Node, regexOf, stringOf, unsupported } from "./syntax.js";

/** A line's fields, or nothing if it is not in the parser's format. */
export type Parser = (line: string) => [name: string, value: string][] | undefined;

interface JsonField {
  path: (string | number)[];
  value: string;
  isContainer?: boolean;
}

const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s"{}[\]:,]+/gs;
const LOGFMT_PAIR = /(?<!\S)([^\s="]+)(?:=("(?:[^"\\]|\\.)*"|[^\s="]*))?(?!\S)|"(?:[^"\\]|\\.)*"/g;

export function parserOf(stage: Node): Parser {
  const wanted = find(stage, "LabelExtractionExpression").map((one) => ({
    name: first(one).text,
    source: child(one, "String") ? stringOf(last(one)) : one.text,
  }));
  const kind = first(stage).name;
  if (kind === "Json") return jsonParser(wanted);
  if (kind === "Logfmt") return logfmtParser(wanted, stage);
  if (kind === "Regexp") return regexpParser(stringOf(last(stage)));
  if (kind === "Pattern") return patternParser(stringOf(last(stage)));
  return (line) => jsonFields(line)?.flatMap(({ path, value }) => (path.length === 1 ? [[`${path[0]}`, value]] : []));
}

type Wanted = { name: string; source: string }[];

function jsonParser(wanted: Wanted): Parser {
  const paths = wanted.map(({ name, source }) => ({ name, path: source.match(/"[^"]*"|[^.[\]"]+/g)?.map(unquoted) }));
  return (line) => {
    const fields = jsonFields(line);
    if (!fields) return undefined;
    if (wanted.length > 0) {
      return paths.map(({ name, path }) => [name, fields.find((one) => `${one.path}` === `${path}`)?.value ?? ""]);
    }
    return fields
      .filter(({ path, isContainer }) => !isContainer && path.every((part) => typeof part === "string"))
      .map(({ path, value }) => [labelName(path.join("_")), value]);
  };
}

/** Not JSON.parse: numbers keep their spelling, and a mask may stand where a value and its comma were. */
function jsonFields(line: string): JsonField[] | undefined {
  if (!line.trimStart().startsWith("{")) return undefined;
  const fields: JsonField[] = [];
  // Each open object or array, and the key or index of the value that comes next in it.
  const open: { start: number; at?: string | number }[] = [];
  const add = (value: string, isContainer = false): void => {
    const parent = open.at(-1);
    if (!parent) return;
    if (value !== "null") fields.push({ path: open.map(({ at = "" }) => at), value: unquoted(value), isContainer });
    parent.at = typeof parent.at === "number" ? parent.at + 1 : undefined;
  };
  for (const { 0: token, index } of line.matchAll(JSON_TOKEN)) {
    const parent = open.at(-1);
    if (token === "{" || token === "[") open.push({ start: index, at: token === "[" ? 0 : undefined });
    else if (token === "}" || token === "]") add(line.slice(open.pop()?.start, index + 1), true);
    else if (parent?.at !== undefined) add(token);
    else if (parent && token.startsWith('"')) parent.at = unquoted(token);
    else return undefined;
    if (open.length === 0) break;
  }
  return fields;
}

function logfmtParser(wanted: Wanted, stage: Node): Parser {
  const flags = find(stage, "ParserFlag").map(({ text }) => text);
  if (flags.includes("--strict")) throw unsupported("logfmt --strict", "Leave the flag out.");
  return (line) => {
    const pairs = [...line.matchAll(LOGFMT_PAIR)].flatMap(([, key, value = ""]): [string, string][] =>
      key && (value || flags.includes("--keep-empty")) ? [[labelName(key), unquoted(value)]] : [],
    );
    if (wanted.length === 0) return pairs;
    return wanted.map(({ name, source }) => [name, pairs.find(([key]) => key === labelName(source))?.[1] ?? ""]);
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
  return (line) => {
    const fields: [string, string][] = [];
    let at = line.startsWith(lead) ? lead.length : -1;
    for (let index = 0; index < parts.length && at >= 0; index += 2) {
      const [name = "_", following = ""] = parts.slice(index);
      const end = following ? line.indexOf(following, at) : -1;
      if (name !== "_") fields.push([name, line.slice(at, end < 0 ? undefined : end)]);
      at = end < 0 ? -1 : end + following.length;
    }
    return fields;
  };
}

function labelName(key: string): string {
  return key.trim().replace(/\W/g, "_").replace(/^\d/, "_$&");
}

function unquoted(text: string): string {
  if (!text.startsWith('"')) return text;
  try {
    return JSON.parse(text) as string;
  } catch {
    return text.slice(1, -1);
  }
}
