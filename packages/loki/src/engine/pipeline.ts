import { stripVTControlCharacters } from "node:util";
import { quote } from "@homelab/mcp-core";
import type { Entry } from "../client.js";
import type { Labels } from "../logql.js";
import { labelTest, lineFiltersOf, matcherTest } from "./filters.js";
import { parserOf } from "./parsers.js";
import { child, find, first, last, matcherOf, type Node, stagesOf, stringOf, unsupported } from "./syntax.js";

/** Alters the entry, and says whether it goes on. */
type Stage = (entry: Entry) => boolean | void;

export const PARSERS = ["LogfmtParser", "LabelParser", "JsonExpressionParser", "LogfmtExpressionParser"];

const TEMPLATE_ACTION = /(\s*\{\{- .*?\}\}|\{\{.*?\}\})/s;
const TEMPLATE_FUNCTIONS = new Map<string, (text: string) => string>([
  ["lower", (text) => text.toLowerCase()],
  ["upper", (text) => text.toUpperCase()],
  ["trim", (text) => text.trim()],
]);

/** What a log query's stages make of some entries. */
export function pipelineOf(query: Node): (entries: Entry[]) => Entry[] {
  const stages = stagesOf(query).map(stageOf);
  return (entries) =>
    entries
      .map((entry) => ({ ...entry, labels: { ...entry.labels } }))
      .filter((entry) => stages.every((stage) => stage(entry) ?? true));
}

function stageOf(node: Node): Stage {
  if (PARSERS.includes(node.name)) return parserStage(node);
  switch (node.name) {
    case "LineFilters": {
      const filters = lineFiltersOf(node);
      return ({ text }) => filters.every(({ passes }) => passes(text));
    }
    case "LabelFilter": {
      const test = labelTest(node);
      return ({ labels }) => test(labels);
    }
    case "LineFormatExpr": {
      const format = templateOf(last(node));
      return (entry) => void (entry.text = format(entry));
    }
    case "LabelFormatExpr":
      return labelFormatStage(node);
    case "DropLabelsExpr":
    case "KeepLabelsExpr":
      return dropStage(node);
    case "DecolorizeExpr":
      return (entry) => void (entry.text = stripVTControlCharacters(entry.text));
    default:
      throw unsupported(quote(node.text, 60));
  }
}

function parserStage(node: Node): Stage {
  const parse = parserOf(node);
  const isUnpack = first(node).name === "Unpack";
  return (entry) => {
    const fields = parse(entry.text);
    if (!fields) entry.labels.__error__ = "JSONParserErr";
    if (isUnpack && !fields?.some(([name]) => name === "_entry")) return;
    const before = { ...entry.labels };
    for (const [name, value] of fields ?? []) {
      if (isUnpack && name === "_entry") entry.text = value;
      else entry.labels[Object.hasOwn(before, name) ? `${name}_extracted` : name] = value;
    }
  };
}

function labelFormatStage(node: Node): Stage {
  const steps = find(node, "LabelFormatMatcher").map((one): Stage => {
    const [name, source] = [first(one).text, last(one)];
    const format = source.name === "String" ? templateOf(source) : undefined;
    return (entry) => {
      const value = format ? format(entry) : entry.labels[source.text];
      if (!format) delete entry.labels[source.text];
      if (value !== undefined) entry.labels[name] = value;
    };
  });
  return (entry) => steps.forEach((step) => step(entry));
}

function dropStage(node: Node): Stage {
  const listed = find(node, "DropLabel", "KeepLabel").map((one) => {
    const matcher = child(one, "Matcher");
    return { name: first(matcher ?? one).text, test: matcher ? matcherTest(matcherOf(matcher)) : () => true };
  });
  const isListed = (name: string, labels: Labels): boolean =>
    listed.some((one) => one.name === name && one.test(labels));
  const stays = (name: string, labels: Labels): boolean =>
    node.name === "KeepLabelsExpr" ? name === "__error__" || isListed(name, labels) : !isListed(name, labels);
  return (entry) => {
    entry.labels = Object.fromEntries(Object.entries(entry.labels).filter(([name]) => stays(name, entry.labels)));
  };
}

/** Of Go's templates: a label or the line, piped through a few functions. */
function templateOf(template: Node): (entry: Entry) => string {
  const parts = stringOf(template)
    .replace(/ -\}\}\s*/g, "}}")
    .split(TEMPLATE_ACTION)
    .map((part, index): ((entry: Entry) => string) => {
      if (index % 2 === 0) return () => part;
      const action = part.replace(/^\s*\{\{-?|\}\}$/g, "");
      const [source = "", ...names] = action.split("|").map((word) => word.trim());
      const functions = names.flatMap((name) => TEMPLATE_FUNCTIONS.get(name) ?? []);
      if (!/^(?:\.\w+|__line__)$/.test(source) || functions.length < names.length)
        throw unsupported(
          quote(part, 60),
          "A template may hold {{.label}} and {{__line__}}, with lower, upper or trim.",
        );
      return ({ text, labels }) =>
        functions.reduce(
          (value, apply) => apply(value),
          source === "__line__" ? text : (labels[source.slice(1)] ?? ""),
        );
    });
  return (entry) => parts.map((part) => part(entry)).join("");
}
