import { bytes, hideSecrets, type Section } from "@homelab/mcp-core";
import type { CallResult } from "@homelab/remote-mcp";
import { parseOrKeep } from "./arguments.js";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** A result as quoted text. Its structured twin is shown only where there is no text. */
export function textsOf({ content, structuredContent }: CallResult): string[] {
  const texts = content.map((part) => {
    if (part.type === "text") return withoutSecrets(part.text);
    if (part.type === "resource_link") return `[link to ${part.name}: ${part.uri}]`;
    if (part.type !== "resource") return notShown(part.mimeType, part.data);
    return "text" in part.resource
      ? withoutSecrets(part.resource.text)
      : notShown(part.resource.uri, part.resource.blob);
  });
  const isNeeded = structuredContent !== undefined && !content.some(({ type }) => type === "text");
  return isNeeded ? [JSON.stringify(hideSecrets(structuredContent)), ...texts] : texts;
}

export function sectionsOf(result: CallResult): Section[] {
  const texts = textsOf(result);
  return texts.join("").trim() ? [{ title: "Result", quoted: texts }] : [{ lines: ["The result is empty."] }];
}

function notShown(what: string, base64: string): string {
  return `[${what}, ${bytes(Buffer.byteLength(base64, "base64"))}, not shown]`;
}

/** JSON shows by its structure what is secret, as in `env`. Text with nothing to hide stays exactly as it is. */
function withoutSecrets(text: string): string {
  if (typeof parseOrKeep(text) !== "object") return text;
  // Parsing would round a long id.
  const exact = text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token));
  const data: unknown = JSON.parse(exact);
  const shown = JSON.stringify(hideSecrets(data));
  return shown === JSON.stringify(data) ? text : shown;
}
