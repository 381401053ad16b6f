import { printable } from "../answer/format.js";
import { redact } from "../scope.js";
import { looksGenerated, MASK } from "../secrets/names.js";
import type { LogLine } from "./lines.js";

const LONGEST_KEY_IN_LINES = 120;
/** Jenkins and Elasticsearch print their first password on a line of its own, after such a one. */
const ANNOUNCES_SECRET = /\b(?:password|token)\b.{0,120}:$/i;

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

  let previous = "";
  const withoutAnnouncedSecret = (text: string): string => {
    const isAnnounced = previous.endsWith(":") && ANNOUNCES_SECRET.test(previous.slice(-200));
    previous = text.trimEnd();
    return isAnnounced && /^\s*[^\s.]+\s*$/.test(text) && looksGenerated(text.trim()) ? MASK : text;
  };

  return (raw) => {
    const line = withoutPrivateKey(printable(raw));
    if (line.trim() === "") return undefined;
    const text = withoutAnnouncedSecret(line);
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
