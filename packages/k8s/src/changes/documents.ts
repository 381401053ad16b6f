import { isRecord, LabError } from "@homelab/mcp-core";
import type { KubeObject } from "../model/types.js";
import { declared } from "./diff.js";

const FENCED = /^([ \t]*)```[\w-]*[ \t]*\n([^]*?)^\1```[ \t]*$/gm;
const HERE_DOCUMENT = /^\s*(?:\$ )?(?:cat|kubectl) .*<<-? *['"]?(\w+)['"]?.*\n([^]*?)^\s*\1\s*$/m;
const MOST_OBJECTS = 100;

/** The YAML or JSON documents in a text as people paste it: fenced, indented or inside a here-document. */
export async function parseDocuments(text: string, what: string): Promise<unknown[]> {
  const { LineCounter, parseAllDocuments } = await import("yaml");
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(unwrap(text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")), {
    // As kubectl reads it: 0644 is octal and yes is true, but dates and 12:30 stay text.
    version: "1.1",
    customTags: (tags) =>
      tags.filter((tag) => typeof tag === "string" || (tag.format !== "TIME" && !tag.tag.endsWith(":timestamp"))),
    lineCounter,
    logLevel: "silent",
  });
  // The parser's own messages quote the text, which may be a secret.
  const invalid = (why: string): LabError => new LabError("input", `The ${what} is not valid YAML or JSON: ${why}`);
  return [...documents].flatMap((document) => {
    const [fault] = [...document.errors, ...document.warnings];
    if (fault)
      throw invalid(
        `${fault.code.toLowerCase().replaceAll("_", " ")} at line ${lineCounter.linePos(fault.pos[0]).line}`,
      );
    try {
      const value: unknown = document.toJS();
      return value === null ? [] : [value];
    } catch {
      throw invalid("a value starts with * and is not a usable alias");
    }
  });
}

/** A manifest's objects, without what `kubectl get` adds to them. */
export async function parseManifest(text: string): Promise<KubeObject[]> {
  const items = (await parseDocuments(text, "manifest")).flatMap(itemsIn);
  if (items.length === 0) throw new LabError("input", "The manifest holds no object");
  if (items.length > MOST_OBJECTS)
    throw new LabError("input", `The manifest holds ${items.length} objects`, {
      fix: `Apply ${MOST_OBJECTS} at most.`,
    });
  return items.map((item, index) => {
    const { apiVersion, kind, metadata } = isRecord(item) ? item : ({} as Record<string, unknown>);
    const required = { apiVersion, kind, "metadata.name": isRecord(metadata) && metadata.name };
    const missing = Object.entries(required).flatMap(([field, value]) =>
      value && typeof value === "string" ? [] : field,
    );
    if (missing.length === 0) return declared(item as KubeObject);
    throw new LabError("input", `Object ${index + 1} of the manifest has no ${missing.join(", ")}`, {
      fix: "Give whole objects as text; a path or URL is not fetched, and k8s_patch takes a part.",
    });
  });
}

function itemsIn(document: unknown): unknown[] {
  if (Array.isArray(document)) return document.flatMap(itemsIn);
  const isList = isRecord(document) && String(document.kind).endsWith("List") && Array.isArray(document.items);
  return isList ? itemsIn(document.items) : [document];
}

function unwrap(text: string): string {
  const fences = [...text.matchAll(FENCED)];
  // A fence after the first field belongs to a value, such as a Markdown file in a ConfigMap.
  const isFenced = fences[0] && !/^\s*(?:apiVersion|kind|data|spec):/m.test(text.slice(0, fences[0].index));
  const blocks = isFenced ? fences.map(([, , block = ""]) => block) : [text];
  return blocks.map((block) => dedent(withoutCommand(block))).join("\n---\n");
}

function withoutCommand(text: string): string {
  const match = HERE_DOCUMENT.exec(text);
  return match?.index === 0 ? (match[2] ?? "") : text;
}

function dedent(text: string): string {
  const indents = text.match(/^ *(?=[^\s#])/gm) ?? [];
  const least = indents.reduce((shortest, { length }) => Math.min(shortest, length), indents[0]?.length ?? 0);
  return text.replace(new RegExp(`^ {0,${least}}`, "gm"), "");
}
