import { clip } from "../answer/format.js";
import { redact } from "../scope.js";

export type Level = "error" | "warning" | "routine";

/** Where loggers state a line's level. The first whose group is a known level counts. */
const STATED_LEVELS = [
  // JSON and logfmt. Serilog calls the field "@l".
  /(?:\b(?:level|levelname|lvl|severity)"?|"@l")\s?[=:]\s?"?([a-z]+)/i,
  // pino's number comes first in its line, unlike a lamp's level. MongoDB's letter follows its time.
  /^\{"level":([1-6]0),/,
  /^\{"t":.{0,60}?"s":"([A-Z])"/,
  /^.{0,60}?[[|<] ?([a-z]{3,8}) ?[\]|>]/i,
  /^.{0,80}?\b(TRACE|DEBUG|DBG|INFO|INF|NOTICE|WARN(?:ING)?|WRN|ERROR|ERR|FATAL|FTL|CRIT(?:ICAL)?|PANIC|SEVERE)\b/,
  // klog, and .NET's console.
  /^([IWEF])\d{4} /,
  /^(fail|crit): /,
];
const CAUSE_WORDS =
  /denied|refused|no such|not found|cannot|can't|could not|couldn't|unable to|invalid|missing|undefined|not set|required|already in use|no space|read-only|out of memory|timed out|unreachable|unauthori[sz]ed|not permitted|corrupt|locked|unknown|unrecognized|unexpected|does not exist|expired|mismatch|incompatible/i;
const ERROR_WORDS =
  /(?<!\b(?:no|0|without) )\b(?:errors?|fatal|panic|exception|traceback|fail(?:ed|ure)|segfault|segmentation fault|denied|refused|cannot|unable to|could not|no space left|out of memory|timed out)\b(?!"?[=:] ?(?:0\b|null|nil|<nil>|false|""))|[a-z](?:Error|Exception)\b|^Killed$|\bE(?:CONNREFUSED|ACCES|NOSPC|ADDRINUSE|ROFS)\b/i;
const HTTP_STATUS =
  /(?:HTTP\/[\d.]{1,3}"?|\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S{1,300} |[sS]tatus(?:_?[cC]ode)?"?[=:]) ?([1-5]\d\d)\b/;

export function httpStatusOf(text: string): string | undefined {
  return HTTP_STATUS.exec(text)?.[1];
}

/** The level that a line states, or else the one that its words suggest. */
export function levelOf(line: string): Level {
  const text = line.slice(0, 1000);
  const status = httpStatusOf(text);
  if (status?.startsWith("5")) return "error";
  for (const place of STATED_LEVELS) {
    const word = place.exec(text)?.[1] ?? "";
    if (/^(?:e|f|err|eror|error|fail|fatal|ftl|crit|critical|panic|alert|emerg|severe|[56]0)$/i.test(word))
      return "error";
    if (/^(?:w|wrn|warn|warning|40)$/i.test(word)) return "warning";
    if (/^(?:i|inf|info|dbg|debug|trace|notice|[123]0)$/i.test(word)) return "routine";
  }
  if (status) return "routine";
  if (ERROR_WORDS.test(text)) return "error";
  return /\bwarn(?:ing)?\b|deprecated/i.test(text) ? "warning" : "routine";
}

/**
 * Of a failed run's last lines, the words that best say why it failed. The cause is often followed by a
 * stack trace or a farewell, so a line that names a fault beats a later one that only reports failure.
 */
export function causeIn(lines: readonly string[], most = 160): string | undefined {
  let best: { line: string; score: number } | undefined;
  for (const line of redact(lines.join("\n")).split("\n")) {
    if (!/\w/.test(line)) continue;
    const score = scoreAsCause(line.slice(0, 1000));
    if (!best || score >= best.score) best = { line, score };
  }
  return best && clip(essenceOf(best.line), most);
}

/** A line of at most `most` characters. A structured one may hold its error after many other fields. */
export function shortened(line: string, most: number): string {
  return clip(line.length > most && line.startsWith("{") ? essenceOf(redact(line)) : line, most);
}

function scoreAsCause(line: string): number {
  if (/^\s+(?:at |File "|raise |throw |\/|\.\.\. \d)|^goroutine \d|^Traceback|^[\w./*()]+\(.*\)$/.test(line)) return -1;
  const level = levelOf(line);
  const namesFault = CAUSE_WORDS.test(line);
  if (level !== "error") return namesFault ? (level === "warning" ? 1 : 2) : 0;
  const isFarewell =
    /exiting|shutting down|exit(?:ed with)? (?:code|status)|terminat|aborting|giving up|see above/i.test(line);
  if (isFarewell && !namesFault) return 1.5;
  return 3 + (namesFault ? 2 : 0) + (/fatal|panic|\bFTL\b|emerg/i.test(line) ? 2 : 0);
}

/** A structured line's error or message, or a plain line without its time and level. */
function essenceOf(line: string): string {
  const field = (names: string): string | undefined =>
    new RegExp(`(?:^|[ {,])"?(?:${names})"?[=:] ?"((?:[^"\\\\]|\\\\.){1,1000})"`)
      .exec(line)?.[1]
      ?.replaceAll('\\"', '"');
  const [error, message] = /^\s*\{|\b(?:msg|level)=/.test(line) ? [field("err|error"), field("msg|message")] : [];
  if (error ?? message) return [message, error].filter(Boolean).join(": ");
  return line.replace(/^\[?\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,+Z-]+\]?\s*/, "").replace(/^\[?(?:error|fatal)\]?:?\s+/i, "");
}
