import { existsSync } from "node:fs";
import { basename } from "node:path";
import { writeFileSync } from "atomically";
import { applyEdits, modify, parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { type Document, isNode, parseDocument, stringify, YAMLSeq } from "yaml";
import { isRecord } from "../collections.js";
import { messageOf } from "../errors.js";
import { readText } from "../settings/file.js";
import type { McpClient } from "./clients.js";
import type { ServerEntry } from "./entry.js";
import { valueAt } from "./fields.js";

type Edit = [path: (string | number)[], value: unknown];

/** The entry as this client's file holds it. */
export function entryText(client: McpClient, entry: ServerEntry): string {
  const body = bodyOf(client, entry);
  if (client.isYaml) return stringify({ [client.key]: [body] }, { lineWidth: 0 }).trimEnd();
  return JSON.stringify({ [client.key]: { [entry.name]: body } }, null, 2);
}

/** Adds the entry to one file and keeps all that it holds. A file that cannot be understood is left alone. */
export function mergeInto(file: string, client: McpClient, entry: ServerEntry): { isDone: boolean; message: string } {
  try {
    const before = existsSync(file) ? readText(file) : "";
    const notes: string[] = [];
    const after = (client.isYaml ? mergeYaml : mergeJson)(before, client, entry, notes);
    if (after !== before) writeFileSync(file, after, existsSync(file) ? {} : { mode: 0o600 });
    const done =
      after === before ? `${file} already has ${entry.name}.` : `${entry.name} is in ${file}. Restart the client.`;
    return { isDone: true, message: [`${client.title}: ${done}`, ...notes].join(" ") };
  } catch (error) {
    return { isDone: false, message: `${client.title}: ${file} is left alone: ${messageOf(error)}.` };
  }
}

function bodyOf({ isTyped, isYaml }: McpClient, { name, ...start }: ServerEntry): object {
  return { ...(isYaml && { name }), ...(isTyped && { type: "stdio" }), ...start };
}

function mergeJson(before: string, client: McpClient, entry: ServerEntry, notes: string[]): string {
  const errors: ParseError[] = [];
  const data: unknown = parse(before, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [mistake] = errors;
  if (mistake) {
    const line = before.slice(0, mistake.offset).split("\n").length;
    throw new Error(`line ${line} is not JSON (${printParseErrorCode(mistake.error)})`);
  }
  const servers = isRecord(data) && (data[client.key] ?? {});
  if (!isRecord(servers)) throw new Error(`it does not hold an object with ${client.key}`);

  const indent = /^[ \t]+(?=")/m.exec(before)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  // Put first, because at the end it would come between the last entry and that entry's comment.
  const options = { formattingOptions, getInsertionIndex: () => 0 };
  let text = before.trim() === "" ? "{}\n" : before;
  if (valueAt(data, [client.key]) === null) text = applyEdits(text, modify(text, [client.key], {}, options));
  for (const [path, value] of editsFor(servers[entry.name], client, entry, notes))
    text = applyEdits(text, modify(text, [client.key, entry.name, ...path], value, options));
  return text;
}

function mergeYaml(before: string, client: McpClient, entry: ServerEntry, notes: string[]): string {
  // A file of ours would have no models, and would replace the client's defaults.
  if (before.trim() === "") throw new Error(`${client.title} has not made it yet; start that once`);
  const document = parseDocument(before);
  const [mistake] = document.errors;
  if (mistake) throw new Error(`line ${mistake.linePos?.[0].line} is not YAML (${mistake.code})`);
  const data: unknown = document.toJS();
  const servers = isRecord(data) && (data[client.key] ?? []);
  if (!Array.isArray(servers)) throw new Error(`it does not hold a list named ${client.key}`);

  const found = servers.findIndex((server) => isRecord(server) && server.name === entry.name);
  const edits = editsFor(servers[found], client, entry, notes);
  if (edits.length === 0) return before;
  if (servers.length === 0) startList(document, client.key);
  for (const [path, value] of edits)
    document.setIn([client.key, found < 0 ? servers.length : found, ...path], document.createNode(value));
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function startList(document: Document, key: string): void {
  const present = document.get(key, true);
  const comments = isNode(present) && [present.commentBefore, present.comment].filter(Boolean).join("\n");
  document.set(key, Object.assign(new YAMLSeq(), { commentBefore: comments || undefined }));
}

/** An entry that is there gets the new paths, and keeps its further arguments, its variables and its other keys. */
function editsFor(present: unknown, client: McpClient, entry: ServerEntry, notes: string[]): Edit[] {
  if (present === undefined) return [[[], bodyOf(client, entry)]];
  const [bin = ""] = entry.args;
  if (!isRecord(present) || !Array.isArray(present.args) || basename(String(present.args[0])) !== basename(bin))
    throw new Error(`its entry ${entry.name} starts something else; rename or remove that first`);
  const edits: Edit[] = [];
  if (present.command !== entry.command) edits.push([["command"], entry.command]);
  if (present.args[0] !== bin) edits.push([["args", 0], bin]);
  if (!isRecord(present.env)) return [...edits, [["env"], entry.env]];
  for (const [name, value] of Object.entries(entry.env)) {
    if (!(name in present.env)) edits.push([["env", name], value]);
    else if (present.env[name] !== value) notes.push(`Its own ${name} is kept.`);
  }
  return edits;
}
