import { parser } from "@grafana/lezer-logql";
import { LabError, quote } from "@homelab/mcp-core";
import type { Matcher } from "@homelab/prometheus-model";
import { RE2JS } from "re2js";
import { millisecondsOf } from "./units.js";

/** A node of the tree that Grafana's LogQL grammar gives. */
export interface Node {
  name: string;
  text: string;
  children: Node[];
}

type Cursor = ReturnType<ReturnType<typeof parser.parse>["cursor"]>;

const MISTAKES: [sign: RegExp, fix: string][] = [
  [/\[\s*\$/, "Replace Grafana variables with values, such as [5m]."],
  [/(?:[=~]|\|>)\s*'/, "Put text in double quotes or backticks."],
  [/\|\s*(?:limit|head|tail)\s+\d/, "Set lines instead."],
  [/\|\s*(?:count|stats|sort|uniq)\b/, 'Count with sum by (label) (count_over_time({app="x"} [1h])).'],
  [/\b(?:increase|irate)\s*\(/, "Use count_over_time or rate."],
  [/[<>=]\s*[\d.]+[kmg]i?b\b/, "Write sizes in capitals, such as 20KB."],
  [/\bapprox_topk\b/, "Use topk."],
  [/(?:_over_time|rate)\s*\([^[]*$/, "Add a range before the closing parenthesis, such as [5m]."],
  [/^[^{]*$|\{\s*\}/, 'Start with a selector such as {app="x"}, or use loki_search, which needs no LogQL.'],
];
const OFFSET = String.raw`\s*offset\s+(-?[\w.]+)`;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** The query's `LogExpr` or `MetricExpr`. */
export function parseLogql(query: string): Node {
  const convert = (cursor: Cursor): Node => {
    const { name, from, to } = cursor;
    if (cursor.type.isError) {
      const where = from < query.length ? quote(query.slice(from), 40) : "its end";
      const fix = MISTAKES.find(([sign]) => sign.test(query))?.[1] ?? "loki_search needs no LogQL.";
      throw new LabError("input", `LogQL parse error at ${where}`, { fix });
    }
    const children: Node[] = [];
    if (cursor.firstChild()) {
      do {
        if (cursor.name !== "LineComment" && !isImpliedAnd(cursor)) children.push(convert(cursor));
        if (cursor.name === "Range") children.push(...offsetAt(query, cursor.to));
      } while (cursor.nextSibling());
      cursor.parent();
    }
    return { name, text: query.slice(from, to), children };
  };
  return first(first(convert(parser.parse(respelled(query)).cursor())));
}

/**
 * The grammar takes `pattern` for a keyword everywhere, and allows no offset after a parser and `unwrap`, so offsets
 * are hidden from it. The text keeps its length, so the tree fits the query.
 */
function respelled(query: string): string {
  return query
    .replace(/\bpattern(?=\s*[,)=!])/g, "xattern")
    .replace(new RegExp(`(?<=\\])${OFFSET}`, "gi"), (offset) => offset.replace(/\S/g, " "));
}

function offsetAt(query: string, position: number): Node[] {
  const [text, duration] = new RegExp(`^${OFFSET}`, "i").exec(query.slice(position)) ?? [];
  if (!text || !duration) return [];
  return [{ name: "OffsetExpr", text, children: [{ name: "Duration", text: duration, children: [] }] }];
}

/** The grammar also misses that a space between two label filters means `and`. */
function isImpliedAnd({ type, from, to, node }: Cursor): boolean {
  return (
    type.isError && from === to && [node.prevSibling, node.nextSibling].every((one) => one?.name === "LabelFilter")
  );
}

/** For a node that the grammar gives at least one child. */
export function first(node: Node): Node {
  return node.children[0] as Node;
}

export function last(node: Node): Node {
  return node.children.at(-1) as Node;
}

export function child(node: Node | undefined, name: string): Node | undefined {
  return node?.children.find((other) => other.name === name);
}

/** The outermost nodes with one of these names, in the order that they are written. */
export function find(node: Node | undefined, ...names: string[]): Node[] {
  return node?.children.flatMap((part) => (names.includes(part.name) ? part : find(part, ...names))) ?? [];
}

/** Of a log query or a range: each filter, parser and formatter. */
export function stagesOf(query: Node): Node[] {
  return find(query, "PipelineStage").map(last);
}

export function selectorOf(query: Node): Node {
  return find(query, "Selector")[0] as Node;
}

export function matcherOf(node: Node): Matcher {
  return { name: first(node).text, operator: node.children[1]?.text ?? "", value: stringOf(last(node)) };
}

/** LogQL's strings are Go's. */
export function stringOf({ text }: Pick<Node, "text">): string {
  const inner = text.slice(1, -1);
  if (text.startsWith("`")) return inner;
  return inner.replace(/\\(?:x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8}|[0-7]{3}|.)/gi, (escape) => {
    const code = escape.slice(1);
    if (code.length > 1)
      return String.fromCodePoint(/^\d/.test(code) ? parseInt(code, 8) : parseInt(code.slice(1), 16));
    if (code === "\\" || code === '"') return code;
    if (ESCAPES[code]) return ESCAPES[code];
    throw new LabError("input", `LogQL parse error: ${escape} is no escape`, { fix: "Put the pattern in backticks." });
  });
}

/** Loki's own dialect, which also runs in linear time whatever a caller writes. */
export function regexOf(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch {
    throw new LabError("input", `${quote(pattern, 60)} is no RE2 regular expression`);
  }
}

/** Of a `LogRangeExpr`, in milliseconds. */
export function rangeOf(query: Node): { length: number; offset: number } {
  const [length = 0, offset = 0] = find(query, "Range", "OffsetExpr").map((part) => millisecondsOf(last(part).text));
  if (length > 0 && !Number.isNaN(offset)) return { length, offset };
  throw new LabError("input", "A range must be a duration above zero, and an offset a duration: [5m] offset 1h");
}

export function unsupported(what: string, fix: string): LabError {
  return new LabError("refused", `${what} is not supported: this server runs the query itself, on masked lines`, {
    fix,
  });
}
