import { groupBy, LabError } from "@homelab/mcp-core";
import type { RangeSeries } from "@homelab/prometheus-model";
import type { Labels } from "../logql.js";
import { COMPARISONS } from "./filters.js";
import { checkDeadline } from "./pipeline.js";
import {
  grouperOf,
  grouperOfAggregation,
  keyOf,
  namesIn,
  rangeVector,
  type Sample,
  type Source,
  STATISTICS,
  type Vector,
} from "./ranges.js";
import { child, first, last, type Node, regexOf, stringOf } from "./syntax.js";

type Operand = Vector | number;

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0 ? NaN : a / b),
  "%": (a, b) => a % b,
  "^": (a, b) => a ** b,
};
const MOST_SERIES = 2000;
/** Loosest first. */
const PRECEDENCE = [["or"], ["and", "unless"], Object.keys(COMPARISONS), ["+", "-"], ["*", "/", "%"], ["^"]];

/** A metric query's series. A time without a value has no sample. */
export async function evaluate(query: Node, source: Source): Promise<Required<RangeSeries>[]> {
  const vector = asVector(await operandOf(query, source));
  const samples = source.times.flatMap((time) => {
    checkDeadline();
    const now = vector(time);
    const fix = "Aggregate with sum by (label).";
    if (now.length > MOST_SERIES) throw new LabError("input", `That gives over ${MOST_SERIES} series`, { fix });
    if (new Set(now.map(({ labels }) => keyOf(labels))).size < now.length)
      throw new LabError("input", "Several series end up with the same labels", { fix });
    return now.map((sample) => ({ ...sample, time }));
  });
  return [...groupBy(samples, ({ labels }) => keyOf(labels))].map(([key, own]) => ({
    metric: JSON.parse(key) as Labels,
    values: own.map(({ time, value }) => [time / 1000, String(value).replace("Infinity", "Inf")]),
  }));
}

function asVector(operand: Operand): Vector {
  return typeof operand === "number" ? () => [{ labels: {}, value: operand }] : operand;
}

/** `total` is a `sum` right around the node. */
async function operandOf(node: Node, source: Source, total?: Node): Promise<Operand> {
  const inner = async (around?: Node): Promise<Vector> =>
    asVector(await operandOf(child(node, "MetricExpr") as Node, source, around));
  switch (node.name) {
    case "Expr":
    case "MetricExpr":
      return operandOf(first(node), source, total);
    case "LiteralExpr":
      return Number(node.text.replaceAll(" ", ""));
    case "VectorExpr":
      return asVector(Number(last(node).text));
    case "RangeAggregationExpr":
      return rangeVector(node, source, total);
    case "VectorAggregationExpr":
      return aggregated(node, await inner(first(node).text.toLowerCase() === "sum" ? node : undefined));
    case "LabelReplaceExpr":
      return relabelled(node, await inner());
    case "BinOpExpr":
      return chainOf(flattened(node), source);
    default:
      throw new LabError("input", "A log query has no value", { fix: "Wrap it in count_over_time(... [5m])." });
  }
}

function aggregated(node: Node, vector: Vector): Vector {
  const name = first(node).text.toLowerCase();
  const grouped = grouperOfAggregation(node);
  const groupOf = ({ labels }: Sample): Labels => grouped(labels);
  const statistic = STATISTICS[name];
  const sign = name === "sort" || name === "bottomk" ? 1 : -1;
  const most = Number(child(node, "Number")?.text ?? Infinity);
  if (name.endsWith("k") ? !(Number.isInteger(most) && most > 0) : most !== Infinity)
    throw new LabError("input", "topk and bottomk, and no others, first take a whole number above zero");
  const rank = ({ value }: Sample): number => (Number.isNaN(value) ? Infinity : sign * value);
  return (time) =>
    [...groupBy(vector(time), (sample) => keyOf(groupOf(sample))).values()].flatMap((members) =>
      statistic
        ? { labels: groupOf(members[0] as Sample), value: statistic(members.map(({ value }) => value)) }
        : members.sort((a, b) => rank(a) - rank(b) || 0).slice(0, most),
    );
}

function relabelled(node: Node, vector: Vector): Vector {
  const texts = node.children.filter(({ name }) => name === "String").map(stringOf);
  const [target = "", replacement = "", origin = "", pattern = ""] = texts;
  const regex = regexOf(`^(?:${pattern})$`);
  return (time) =>
    vector(time).map(({ labels, value }) => {
      const match = regex.matcher(labels[origin] ?? "");
      if (!match.find()) return { labels, value };
      const replaced = replacement.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_, braced?: string, plain?: string) => {
        const group = braced ?? plain;
        if (group === undefined) return "$";
        const index = regex.namedGroups()[group] ?? Number(group);
        return (index <= regex.groupCount() && match.group(index)) || "";
      });
      return { labels: { ...labels, [target]: replaced }, value };
    });
}

/** The editor's grammar does not nest operators by their precedence, so they are nested anew. */
function flattened(node: Node): Node[] {
  if (node.name === "BinOpExpr") return node.children.flatMap(flattened);
  const [inner] = node.name === "Expr" ? first(node).children : [];
  // Parentheses add a level to the tree, so what is in them stays one part.
  return inner?.name === "BinOpExpr" ? flattened(inner) : [node];
}

async function chainOf(parts: Node[], source: Source): Promise<Operand> {
  for (const level of PRECEDENCE) {
    const isOfLevel = ({ text }: Node): boolean => level.includes(text.toLowerCase());
    const at = level.includes("^") ? parts.findIndex(isOfLevel) : parts.findLastIndex(isOfLevel);
    if (at < 0) continue;
    const modifier = parts[at + 1]?.name === "BinOpModifier" ? parts[at + 1] : undefined;
    const sides = [parts.slice(0, at), parts.slice(at + (modifier ? 2 : 1))];
    const [left = NaN, right = NaN] = await Promise.all(sides.map((side) => chainOf(side, source)));
    return combined(left, parts[at]?.text.toLowerCase() ?? "", modifier, right);
  }
  return operandOf(parts[0] as Node, source);
}

function combined(left: Operand, operator: string, modifier: Node | undefined, right: Operand): Operand {
  const compare = COMPARISONS[operator];
  const isOfSets = !compare && !ARITHMETIC[operator];
  if (isOfSets && [left, right].some((side) => typeof side === "number"))
    throw new LabError("input", `${operator} takes no plain number`, { fix: "Write vector(0) for 0." });
  const calculate = ARITHMETIC[operator] ?? ((a: number, b: number) => Number(compare?.(a, b)));
  if (typeof left === "number" && typeof right === "number") return calculate(left, right);
  const apply = (sample: Sample, a: number, b: number): Sample[] => {
    if (!compare || child(modifier, "Bool")) return [{ ...sample, value: calculate(a, b) }];
    return compare(a, b) ? [sample] : [];
  };
  const [lefts, rights] = [asVector(left), asVector(right)];
  if (typeof left === "number") return (time) => rights(time).flatMap((one) => apply(one, left, one.value));
  if (typeof right === "number") return (time) => lefts(time).flatMap((one) => apply(one, one.value, right));

  const shared = grouperOf(child(modifier, "OnOrIgnoringModifier"));
  const signature = (sample: Sample): string => keyOf(shared(sample.labels));
  const isSwapped = !isOfSets && child(modifier, "GroupRight") !== undefined;
  const isGrouped = isSwapped || child(modifier, "GroupLeft") !== undefined;
  const copied = namesIn(child(modifier, "GroupingLabels"));
  const labelsOf = (one: Sample, partner: Sample): Labels =>
    isGrouped
      ? { ...one.labels, ...Object.fromEntries(copied.map((name) => [name, partner.labels[name] ?? ""])) }
      : shared(one.labels);
  return (time) => {
    const [ours, theirs] = isSwapped ? [rights(time), lefts(time)] : [lefts(time), rights(time)];
    const [ourGroups, partners] = [groupBy(ours, signature), groupBy(theirs, signature)];
    if (operator === "or") return [...ours, ...theirs.filter((one) => !ourGroups.has(signature(one)))];
    if (operator === "and" || operator === "unless")
      return ours.filter((one) => partners.has(signature(one)) === (operator === "and"));
    return ours.flatMap((one) => {
      const [partner, another] = partners.get(signature(one)) ?? [];
      if (!partner) return [];
      if (another || (!isGrouped && ourGroups.get(signature(one))?.[1])) {
        throw new LabError("input", `Several series on one side of ${operator} have the same labels`, {
          fix: "Aggregate both sides by the same labels, or add group_left if the left side has more series.",
        });
      }
      const [a, b] = isSwapped ? [partner.value, one.value] : [one.value, partner.value];
      return apply({ labels: labelsOf(one, partner), value: a }, a, b);
    });
  };
}
