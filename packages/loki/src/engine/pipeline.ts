import { stripVTControlCharacters } from "node:util";
import { currentScope, LabError, quote } from "@homelab/mcp-core";
import type { Entry } from "../client.js";
import type { Labels } from "../logql.js";
import { labelTest, lineFiltersOf, matcherTest } from "./filters.js";
import { parserOf } from "./parsers.js";
import { child, find, first, last, matcherOf, type Node, stagesOf, unsupported } from "./syntax.js";
import { type Template, templateOf } from "./template.js";

/** Alters the entry, and says whether it goes on. `stream` has the labels that it came with. */
type Stage = (entry: Entry, stream: Labels) => boolean | void;

export const PARSERS = ["LogfmtParser", "LabelParser", "JsonExpressionParser", "LogfmtExpressionParser"];

/** The characters that one query's templates may write. */
const MOST_FORMATTED = 200_000_000;

/** What a log query's stages make of some entries. */
export function pipelineOf(query: Node): (entries: Entry[]) => Entry[] {
  let formatted = 0;
  const metered = (node: Node): Template => {
    const format = templateOf(node);
    return (entry) => {
      const text = format(entry);
      formatted += text.length;
      if (formatted > MOST_FORMATTED) throw tooMuch();
      return text;
    };
  };
  const stages = stagesOf(query).map((node) => stageOf(node, metered));
  return (entries) =>
    entries.flatMap((original) => {
      checkDeadline();
      const entry = { ...original, labels: { ...original.labels } };
      return stages.every((stage) => stage(entry, original.labels) ?? true) ? entry : [];
    });
}

/** Stages never yield, so no timer could end the call while they run. */
export function checkDeadline(): void {
  if (Date.now() > currentScope().deadline) throw tooMuch();
}

function tooMuch(): LabError {
  return new LabError("refused", "The query's stages are too much work for this many lines", {
    fix: 'Shorten the time, or start with a filter such as |= "text".',
  });
}

function stageOf(node: Node, compile: typeof templateOf): Stage {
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
      const format = compile(last(node));
      return (entry) => void (entry.text = format(entry));
    }
    case "LabelFormatExpr":
      return labelFormatStage(node, compile);
    case "DropLabelsExpr":
    case "KeepLabelsExpr":
      return dropStage(node);
    case "DecolorizeExpr":
      return (entry) => void (entry.text = stripVTControlCharacters(entry.text));
    default:
      throw unsupported(quote(node.text, 60), "Leave that stage out.");
  }
}

function parserStage(node: Node): Stage {
  const parse = parserOf(node);
  const isUnpack = first(node).name === "Unpack";
  const isNamed = find(node, "LabelExtractionExpression").length > 0;
  return (entry, stream) => {
    for (const [field, value] of parse(entry.text)) {
      const name = Object.hasOwn(stream, field) ? `${field}_extracted` : field;
      // A label's first value stays, even from an earlier parser, unless the query asks for that label by name.
      const isFree = !Object.hasOwn(entry.labels, name) || (isNamed && value !== "");
      if (isUnpack && name === "_entry") entry.text = value;
      else if (isFree && name !== "") entry.labels[name] = value;
    }
  };
}

function labelFormatStage(node: Node, compile: typeof templateOf): Stage {
  const steps = find(node, "LabelFormatMatcher").map((one) => ({
    name: first(one).text,
    source: last(one).text,
    format: last(one).name === "String" ? compile(last(one)) : undefined,
  }));
  return (entry) => {
    // All of a stage's templates see the labels as its first one does.
    let seen: Entry | undefined;
    for (const { name, source, format } of steps) {
      if (format) {
        seen ??= { ...entry, labels: { ...entry.labels } };
        entry.labels[name] = format(seen);
      } else if (entry.labels[source] !== undefined) {
        entry.labels[name] = entry.labels[source];
        delete entry.labels[source];
      }
    }
  };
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
