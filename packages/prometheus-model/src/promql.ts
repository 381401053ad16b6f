import { parseDuration } from "@homelab/mcp-core";
import type { SyntaxNode } from "@lezer/common";

export interface Matcher {
  name: string;
  /** `=`, `!=`, `=~` or `!~`. */
  operator: string;
  value: string;
}

export interface Selector {
  kind: "selector";
  /** The metric's name is among them, as `__name__`. */
  matchers: Matcher[];
}

/** `by`, `without`, `on` or `ignoring`, and its labels. */
interface Grouping {
  isExcluding: boolean;
  labels: string[];
}

export type Expression =
  | Selector
  | { kind: "number"; value: number }
  | { kind: "range" | "offset"; milliseconds: number; args: [Expression] }
  | { kind: "call" | "aggregate"; name: string; args: Expression[]; grouping?: Grouping }
  | {
      kind: "binary";
      operator: string;
      args: [Expression, Expression];
      isBool?: boolean;
      grouping?: Grouping;
      isManyToOne?: boolean;
    }
  /** Valid, but rare enough to have no shape of its own: strings, subqueries, `@`. */
  | { kind: "other"; text: string; args: Expression[] };

/** The expression's tree, or nothing if it is not PromQL. It may still be valid in a dialect such as MetricsQL. */
export async function parsePromql(text: string): Promise<Expression | undefined> {
  const { parser } = await import("@prometheus-io/lezer-promql");
  const tree = parser.parse(text);
  let isValid = true;
  tree.iterate({ enter: ({ type }) => void (isValid &&= !type.isError) });
  const root = tree.topNode.getChild("Expr");
  return isValid && root ? convert(root, text) : undefined;
}

export function selectorsIn(expression: Expression): Selector[] {
  if (expression.kind === "selector") return [expression];
  return expression.kind === "number" ? [] : expression.args.flatMap(selectorsIn);
}

/** A selector whose values cannot escape their quotes. */
export function selectorText(matchers: readonly Matcher[]): string {
  const metric = matchers.find(
    ({ name, operator, value }) => name === "__name__" && operator === "=" && isPlain(value),
  );
  const pairs = matchers
    .filter((matcher) => matcher !== metric)
    .map(
      ({ name, operator, value }) => (isPlain(name) ? name : JSON.stringify(name)) + operator + JSON.stringify(value),
    );
  return `${metric?.value ?? ""}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""}`;
}

function isPlain(name: string): boolean {
  return /^[a-z_:][\w:]*$/i.test(name);
}

function convert(node: SyntaxNode, source: string): Expression {
  const textOf = (part: SyntaxNode | null | undefined): string => (part ? source.slice(part.from, part.to) : "");
  const operands = (node.getChild("FunctionCallBody") ?? node).getChildren("Expr");
  const args = operands.map((operand) => convert(operand, source));
  const [first, second] = args as [Expression, Expression];
  const other: Expression = { kind: "other", text: textOf(node), args };

  switch (node.name) {
    case "ParenExpr":
      return first;
    case "NumberDurationLiteral": {
      const value = Number(textOf(node).replaceAll(" ", ""));
      return Number.isNaN(value) ? other : { kind: "number", value };
    }
    case "UnaryExpr": {
      const sign: Expression = { kind: "number", value: textOf(node).startsWith("-") ? -1 : 1 };
      return { kind: "binary", operator: "*", args: [sign, first] };
    }
    case "VectorSelector":
      return { kind: "selector", matchers: matchersOf(node, textOf) };
    case "MatrixSelector":
    case "OffsetExpr": {
      const milliseconds = parseDuration(source.slice(operands[0]?.to, node.to).replace(/offset|[[\]]/gi, ""));
      if (milliseconds === undefined) return other;
      const kind = node.name === "OffsetExpr" ? "offset" : "range";
      return onLastOperand(first, (operand) => ({ kind, milliseconds, args: [operand] }));
    }
    case "FunctionCall":
      return { kind: "call", name: textOf(node.firstChild), args };
    case "AggregateExpr": {
      const grouping = groupingOf(node.getChild("AggregateModifier"), textOf);
      return { kind: "aggregate", name: textOf(node.firstChild).toLowerCase(), args, grouping };
    }
    case "BinaryExpr": {
      const matching = node.getChild("MatchingModifierClause");
      return {
        kind: "binary",
        operator: textOf(operands[0]?.nextSibling).toLowerCase(),
        args: [first, second],
        isBool: node.getChild("BoolModifier") !== null,
        grouping: groupingOf(matching, textOf),
        isManyToOne: /\bgroup_(?:left|right)\b/i.test(textOf(matching)),
      };
    }
    default:
      return other;
  }
}

/** The editor's grammar reads `a < b offset 1h` as if the offset applied to both; in PromQL it binds to `b`. */
function onLastOperand(expression: Expression, wrap: (operand: Expression) => Expression): Expression {
  if (expression.kind !== "binary") return wrap(expression);
  return { ...expression, args: [expression.args[0], onLastOperand(expression.args[1], wrap)] };
}

type TextOf = (node: SyntaxNode | null) => string;

function groupingOf(clause: SyntaxNode | null, textOf: TextOf): Grouping | undefined {
  if (!clause) return undefined;
  const labels = clause.getChild("GroupingLabels")?.getChildren("LabelName") ?? [];
  return { isExcluding: /^(?:without|ignoring)/i.test(textOf(clause)), labels: labels.map(textOf) };
}

function matchersOf(selector: SyntaxNode, textOf: TextOf): Matcher[] {
  const braces = selector.getChild("LabelMatchers");
  const metric = selector.getChild("Identifier") ?? braces?.getChild("QuotedLabelName");
  const pairs = ["UnquotedLabelMatcher", "QuotedLabelMatcher"].flatMap((type) => braces?.getChildren(type) ?? []);
  const matchers = pairs.map((pair) => ({
    name: unquote(textOf(pair.firstChild)),
    operator: textOf(pair.getChild("MatchOp")),
    value: unquote(textOf(pair.lastChild)),
  }));
  return metric ? [{ name: "__name__", operator: "=", value: unquote(textOf(metric)) }, ...matchers] : matchers;
}

function unquote(text: string): string {
  if (text.startsWith("`")) return text.slice(1, -1);
  return /^["']/.test(text) ? text.slice(1, -1).replace(/\\(["'\\])/g, "$1") : text;
}
