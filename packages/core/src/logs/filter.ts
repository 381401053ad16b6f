import { printable } from "../answer/format.js";
import { redact } from "../scope.js";
import { MASK } from "../secrets/shapes.js";
import type { LogLine } from "./lines.js";

const LONGEST_KEY_IN_LINES = 120;

/** Takes one log's lines in order, and gives each one's clean text, or nothing if it is blank or not searched for. */
export function lineFilter(search?: string): (raw: string) => string | undefined {
  const terms = search
    ?.toLowerCase()
    .split("|")
    .map((term) => term.trim())
    .filter(Boolean);
  let linesOfKeyLeft = 0;

  // Folding and searching part a key's lines from the marker by which the redactor knows them.
  const withoutPrivateKey = (text: string): string => {
    if (text.includes("PRIVATE KEY")) {
      linesOfKeyLeft = text.includes("-----BEGIN") && !text.includes("-----END") ? LONGEST_KEY_IN_LINES : 0;
      return text;
    }
    if (linesOfKeyLeft === 0) return text;
    linesOfKeyLeft--;
    return text.replace(/(?<![A-Za-z0-9+/=])[A-Za-z0-9+/=]+$/, MASK);
  };

  return (raw) => {
    const text = withoutPrivateKey(printable(raw));
    if (text.trim() === "") return undefined;
    if (!terms) return text;
    // The same term must be in the redacted line too, so that a search cannot confirm a guess at a secret.
    const found = termsIn(text, terms);
    return found.length > 0 && termsIn(redact(text), found).length > 0 ? text : undefined;
  };
}

function termsIn(text: string, terms: string[]): string[] {
  const lowered = text.toLowerCase();
  return terms.filter((term) => lowered.includes(term));
}

/** For an upstream that searches by itself: the lines, oldest first, that may be counted as matches. */
export function visibleLines(lines: LogLine[], search?: string): LogLine[] {
  const visibleText = lineFilter(search);
  return lines.flatMap((line) => {
    const text = visibleText(line.text);
    return text === undefined ? [] : { ...line, text };
  });
}
