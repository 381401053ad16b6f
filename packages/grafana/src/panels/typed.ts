// What a caller types into a Loki query is matched against raw lines, secrets included.
import { LabError, MASK, redact } from "@homelab/mcp-core";
import { namesIn } from "./interpolate.js";

const STRING = /"(?:[^"\\]|\\.)*"|`[^`]*`/g;
/** The lines that such a query gives are whole, so those that match only in a secret can be left out. */
const WHOLE_LINES = /^\s*\{(?![^]*\b(?:line_format|unpack)\b)/;
const SELECTOR = /\{(?:[^{}"`]|"(?:[^"\\]|\\.)*"|`[^`]*`)*\}/g;
const RANGE = /\[\$(?:\w+|\{\w+\})\]/g;
/** `|= "$find"` or `|~ "(?i)$find"`, with nothing else in the pattern. */
const PLAIN_SEARCH = /\|[=~]\s*(["`])(?:\(\?i\))?\$(?:\w+|\{\w+(?::\w+)?\})\1(?!\s*or\b)/g;

/** Refuses typed values that a Loki query uses for anything but choosing streams or searching whole lines. */
export function refuseTypedProbes(logql: string, typed: string[]): void {
  const withoutSelectors = logql.replace(
    new RegExp(`${STRING.source}|\\$\\{[^}]*\\}|(${SELECTOR.source})`, "g"),
    (part, selector) => (selector ? "{}" : part),
  );
  const rest = WHOLE_LINES.test(logql) ? withoutSelectors.replace(PLAIN_SEARCH, "") : withoutSelectors;
  const name = namesIn(rest.replace(RANGE, "")).find((used) => typed.includes(used));
  if (!name) return;
  throw new LabError("refused", `This panel would match ${name} against unmasked lines, which could tell a secret`, {
    fix: `Leave ${name} out, or run the panel's query with loki_query.`,
  });
}

/** Showing such a line would confirm a guess at its secret. A typed value is plain: only a dot is special in it. */
export function isOnlyInSecret(typed: string, line: string): boolean {
  const masked = redact(line);
  if (masked === line) return false;
  // A dot matches no line break.
  const visible = masked.replaceAll(MASK, "\n");
  const patterns = [typed.replaceAll(".", "\\."), typed].flatMap((source) => [
    new RegExp(source),
    new RegExp(source, "i"),
  ]);
  return patterns.some((pattern) => pattern.test(line) && !pattern.test(visible));
}
