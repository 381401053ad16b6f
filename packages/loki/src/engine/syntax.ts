import { parser } from "@grafana/lezer-logql";
import { LabError, quote } from "@homelab/mcp-core";
import type { Matcher } from "@homelab/prometheus-model";
import { RE2JS } from "re2js";

/** A node of the tree that Grafana's LogQL grammar gives. */
export interface Node {
  name: string;
  text: string;
  children: Node[];
}

type Cursor = ReturnType<ReturnType<typeof parser.parse>["cursor"]>;

const MILLISECONDS: Record<string, number> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
  y: 31_536_000_000,
};
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** The query's `LogExpr` or `MetricExpr`. */
export function parseLogql(query: string): Node {
  const convert = (cursor: Cursor): Node => {
    const { name, from, to } = cursor;
    if (cursor.type.isError) {
      const where = from < query.length ? quote(query.slice(from), 40) : "its end";
      throw new LabError("input", `LogQL parse error at ${where}`, { fix: "loki_search needs no LogQL." });
    }
    const children: Node[] = [];
    if (cursor.firstChild()) {
      do if (cursor.name !== "LineComment") children.push(convert(cursor));
      while (cursor.nextSibling());
      cursor.parent();
    }
    return { name, text: query.slice(from, to), children };
  };
  return first(first(convert(parser.parse(query).cursor())));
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
export function stringOf({ text }: Node): string {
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

/** Of a duration such as `1m30s`, or NaN. */
export function millisecondsOf(text: string): number {
  if (text === "0") return 0;
  const parts = [...text.replace(/^[+-]/, "").matchAll(/([\d.]+)(ns|us|µs|ms|[smhdwy])/gy)];
  if (parts.length === 0 || !text.endsWith(parts.map(([part]) => part).join(""))) return NaN;
  const length = parts.reduce(
    (total, [, amount, unit = ""]) => total + Number(amount) * (MILLISECONDS[unit] ?? NaN),
    0,
  );
  return text.startsWith("-") ? -length : length;
}

/** Of a size such as `1.5 KiB`, or NaN. */
export function bytesOf(text: string): number {
  const [, amount, prefix, binary] = /^([\d.]+) ?(?:([kmgtp])(i)?)?b?$/i.exec(text) ?? [];
  return Number(amount) * (binary ? 1024 : 1000) ** (prefix ? "kmgtp".indexOf(prefix.toLowerCase()) + 1 : 0);
}

export function numberOf(text: string): number {
  return text.trim() === "" ? NaN : Number(text);
}

export function unsupported(what: string, fix?: string): LabError {
  return new LabError("refused", `${what} cannot run on masked lines, and on raw ones it could show a secret`, { fix });
}
