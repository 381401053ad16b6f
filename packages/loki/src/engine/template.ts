// The part of Go's templates that people use in line_format and label_format: values and text functions, no branches.
import { LabError, quote } from "@homelab/mcp-core";
import type { Entry } from "../client.js";
import { type Node, stringOf, unsupported } from "./syntax.js";

export type Template = (entry: Entry) => string;

const ACTION = /(\{\{.*?\}\})/s;
const WORD = /"(?:[^"\\]|\\.)*"|`[^`]*`|\||[^\s|]+/g;
/** As in Go, a piped value is the last argument. */
const FUNCTIONS = new Map<string, (...args: string[]) => string>(
  Object.entries({
    lower: (text: string) => text.toLowerCase(),
    ToLower: (text: string) => text.toLowerCase(),
    upper: (text: string) => text.toUpperCase(),
    ToUpper: (text: string) => text.toUpperCase(),
    trim: (text: string) => text.trim(),
    TrimSpace: (text: string) => text.trim(),
    default: (fallback: string, text: string) => text || fallback,
    trunc: (most: string, text: string) => (Number(most) < 0 ? text.slice(Number(most)) : text.slice(0, Number(most))),
    replace: (old: string, replacement: string, text: string) => bounded(text.split(old), replacement),
    trimPrefix: (prefix: string, text: string) => (text.startsWith(prefix) ? text.slice(prefix.length) : text),
    trimSuffix: (suffix: string, text: string) =>
      suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text,
  }),
);
/** Loki's default limit for a line. Each stage could double a line until memory runs out. */
const LONGEST = 256 * 1024;

export function templateOf(template: Node): Template {
  const parts = stringOf(template).split(ACTION);
  const pieces = parts.map((part, index): Template => {
    if (index % 2 === 1) return actionOf(part);
    const start = parts[index - 1]?.endsWith(" -}}") ? part.trimStart() : part;
    const text = parts[index + 1]?.startsWith("{{- ") ? start.trimEnd() : start;
    return () => text;
  });
  return (entry) => bounded(pieces.map((piece) => piece(entry)));
}

function bounded(parts: string[], separator = ""): string {
  const length = parts.reduce((total, part) => total + part.length + separator.length, 0);
  if (length > LONGEST) throw new LabError("input", "A template gives over 256 KiB for one line");
  return parts.join(separator);
}

function actionOf(action: string): Template {
  const refusal = unsupported(
    quote(action, 60),
    "A template may hold {{.label}} and {{__line__}}, with lower, upper, trim, trunc, default, replace, trimPrefix or trimSuffix. Times are shown anyway.",
  );
  const valueOf = (word: string): Template => {
    if (word === "__line__") return ({ text }) => text;
    if (/^\.\w+$/.test(word)) return ({ labels }) => labels[word.slice(1)] ?? "";
    if (!/^(?:-?\d+$|["`])/.test(word)) throw refusal;
    const constant = /^["`]/.test(word) ? stringOf({ text: word }) : word;
    return () => constant;
  };

  const commands: string[][] = [[]];
  for (const word of action.replace(/^\{\{(?:- )?|(?: -)?\}\}$/g, "").match(WORD) ?? []) {
    if (word === "|") commands.push([]);
    else commands.at(-1)?.push(word);
  }
  let piped: Template[] = [];
  for (const [name = "", ...words] of commands) {
    const args = [...words.map(valueOf), ...piped];
    const apply = FUNCTIONS.get(name);
    if (args.length !== (apply?.length ?? 0)) throw refusal;
    piped = [apply ? (entry) => apply(...args.map((arg) => arg(entry))) : valueOf(name)];
  }
  return piped[0] as Template;
}
