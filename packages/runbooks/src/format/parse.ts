import { didYouMean, isRecord, messageOf } from "@homelab/mcp-core";
import { type Document, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { mistakesIn } from "./rules.js";
import { type Mistake, parameterSchema, type Runbook, runbookSchema, stepSchema } from "./schema.js";

export interface Parsed {
  runbook?: Runbook;
  /** Each names its file and line. */
  mistakes: string[];
}

/** Left by copying from a page or a chat. The parser's own words for these do not name the cause. */
const PASTE_MISTAKES: [RegExp, string][] = [
  [/^```/m, "remove the Markdown fence"],
  [/\u00a0/, "replace the no-break space with a plain one"],
];

export function parseRunbook(written: string, origin: string, tools?: Map<string, string[]>): Parsed {
  const text = written.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const at = (offset: number, message: string): string =>
    `${origin} line ${lineCounter.linePos(offset).line}: ${message}${/[.?]$/.test(message) ? "" : "."}`;
  const [syntax] = document.errors;
  if (syntax) {
    const paste = PASTE_MISTAKES.map(([pattern, message]) => ({ offset: text.search(pattern), message })).find(
      ({ offset }) => offset >= 0,
    );
    const message = syntax.code === "MULTIPLE_DOCS" ? "a file holds one runbook" : syntax.message;
    return { mistakes: [paste ? at(paste.offset, paste.message) : at(syntax.pos[0], message)] };
  }
  const unquoted = unquotedPlaceholders(document);
  if (unquoted.length > 0)
    return {
      mistakes: unquoted.map((offset) => at(offset, 'put a value that starts with {{ in quotes: "{{ name }}"')),
    };

  let data: unknown;
  try {
    data = plainData(document);
  } catch (error) {
    return { mistakes: [`${origin}: ${messageOf(error)}.`] };
  }
  const result = runbookSchema.safeParse(data, { reportInput: true });
  const mistakes = result.success ? mistakesIn(result.data, tools) : mistakesOf(result.error.issues);
  if (mistakes.length === 0) return { runbook: result.data, mistakes: [] };
  return { mistakes: mistakes.map(({ path, message }) => at(offsetOf(document, path), message)) };
}

/** YAML reads `{{ name }}` as a map whose key is a map. */
function unquotedPlaceholders(document: Document): number[] {
  const offsets: number[] = [];
  visit(document, { Pair: (_, { key }) => void (isMap(key) && offsets.push(key.range?.[0] ?? 0)) });
  return offsets;
}

function plainData(document: Document): unknown {
  visit(document, {
    // The tag 1.10 and the name 007 are not the numbers 1.1 and 7.
    Scalar(_, node) {
      if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
    },
  });
  const data: unknown = document.toJS();
  if (!isRecord(data)) return data;
  // A key with nothing after it is an empty section, or a parameter with nothing to say about it.
  const sections = Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null));
  if (!isRecord(sections.parameters)) return sections;
  const parameters = Object.entries(sections.parameters).map(([name, value]) => [name, value ?? {}]);
  return { ...sections, parameters: Object.fromEntries(parameters) };
}

function mistakesOf(issues: z.core.$ZodIssue[]): Mistake[] {
  // In another format, nothing else that this one expects need hold.
  const version = issues.find(({ path, input }) => path[0] === "version" && input !== undefined);
  const unknownKeysFirst = issues.toSorted(
    (a, b) => Number(b.code === "unrecognized_keys") - Number(a.code === "unrecognized_keys"),
  );
  return (version ? [version] : unknownKeysFirst).flatMap((issue): Mistake[] => {
    const { path } = issue;
    if (issue.code === "unrecognized_keys") {
      const valid = keysAt(path);
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: `unknown key ${key}.${didYouMean(key, valid) || ` Valid here: ${valid.join(", ")}.`}`,
      }));
    }
    if (path.length === 0) return [{ path, message: `a runbook holds keys and values, starting with "version: 1"` }];
    const key = String(path.findLast((part) => typeof part === "string"));
    const reason = issue.code === "invalid_key" ? (issue.issues[0]?.message ?? "") : issue.message;
    const complaint = issue.input === undefined ? " is missing" : `: ${reason.replace(/^Invalid \w+: /, "")}`;
    return [{ path, message: key + complaint }];
  });
}

function keysAt([section]: PropertyKey[]): string[] {
  if (section === undefined) return Object.keys(runbookSchema.shape);
  return Object.keys((section === "parameters" ? parameterSchema : stepSchema).shape);
}

/** Where the key stands or, if it is missing, what should hold it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const last = path.at(-1);
  const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === last)?.key;
  const node = key || (isCollection(parent) && parent.get(last, true));
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
