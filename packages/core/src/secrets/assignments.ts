// Masks the value that follows a secret's name: `token=x`, `"password": "x"`, `--api-key x`.
import { couldBeSecret, isPlainSetting, isSecretName, MASK, SECRET_SUFFIX, SECRET_WORD } from "./names.js";

/** In escaped, triple, double or single quotes, or up to the next space. A cut text may lack the closing quote. */
export const VALUE = String.raw`\\"(?:[^\\\n]|\\[^"\n])*(?:\\")?|"""[^"\n]+(?:""")?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[^\s"']+`;
const JSON_LITERAL = String.raw`-?\d[\d.e+-]{0,40}|true|false|null|\[redacted\]|\[\]|\{\}`;
const JSON_PUNCTUATION = String.raw`[\]},][\][{},]{0,40}(?:\\?"|\s|$)`;
/** In JSON, a value without quotes ends before its comma or bracket, and a list of objects is no value at all. */
const JSON_VALUE = String.raw`(?<=": {0,8})(?:(?:${JSON_LITERAL})(?=${JSON_PUNCTUATION})|\[(?=\{\\?"))`;
const SEPARATOR = String.raw`\\?["']?\]?[ \t]{0,40}(?:=>|:=|=|:|%3D)[ \t]{0,40}`;

const ANY_SECRET_WORD = new RegExp(SECRET_WORD, "i");
const ASSIGNMENT = new RegExp(`(?:${SECRET_WORD})${SECRET_SUFFIX}(${SEPARATOR})(${JSON_VALUE}|${VALUE})`, "gi");
/** The value may be the next word, or the next item of a JSON or YAML list. */
const FLAG = new RegExp(
  String.raw`((?<![\w-])--?(?!-?no-)[\w.-]{0,40}?(?:${SECRET_WORD})(?:[ \t]{1,8}|", ?"|\n {0,40}- ))(?!-)(${VALUE})`,
  "gi",
);
/** `network_key: [1, 3, 5]`, `"apiKeys": ["x"]` */
const INLINE_LIST = /((?<![\w.-])([\w.-]{1,80})["']? {0,8}[:=])(?= {0,8}\[\s{0,80}["'\d]) {0,8}\[[^\][{]{1,2000}\]/g;
const YAML_BLOCK = new RegExp(
  String.raw`^(( {0,80})[\w.-]{0,80}?(?:${SECRET_WORD}): {1,8})[|>][+-]?(?:\n\2 [^\n]*)+`,
  "gim",
);
/** "auth: Basic x". Prose goes on with a plain word, and logfmt with another name. */
const AFTER_METHOD =
  /(\bauth\\?["']? ?[:=] ?\\?["']?(?:[Bb]asic|BASIC|[Bb]earer|[Dd]igest|[Pp]lain|PLAIN|NTLM|Negotiate) )(?![A-Za-z]?[a-z]{0,14}(?:[\s,.;:)"']|$)|[a-z_]{1,20}=[^\s=])[\w+/=.~:-]{6,}/g;

/** "the --password option is required" */
const WORD_AFTER_FLAG = /^(?:and|or|is|was|to|must|option|flag|argument|requires|required|cannot)$/;
/** A verdict on a secret, MySQL's "(using password: YES)", or an errno. */
const VERDICT =
  /^(?:(?:expired|invalid|missing|required|empty|failed|denied|[Uu]nauthorized|[Ff]orbidden|EOF|E(?:ACCES|NOENT|PERM|ISDIR|CONN[A-Z]+|TIMEDOUT|NOTFOUND))[.,;]?|(?:YES|NO)\)[.,;]?)$/;

/** One `name: value` in its text. */
interface Assignment {
  before: string;
  name: string;
  separator: string;
  value: string;
  after: string;
}

export function maskAssignments(text: string): string {
  if (!ANY_SECRET_WORD.test(text)) return text;
  // These two patterns are slow, and most texts have neither a second line nor a list.
  const withoutBlocks = text.includes("\n") ? text.replace(YAML_BLOCK, `$1${MASK}`) : text;
  const withoutLists = text.includes("[") ? withoutBlocks.replace(INLINE_LIST, maskList) : withoutBlocks;
  return withoutLists.replace(AFTER_METHOD, `$1${MASK}`).replace(ASSIGNMENT, maskAssignment).replace(FLAG, maskFlag);
}

/** For a match whose groups are all before the values, and the name within that. */
export function maskList(match: string, lead: string, name: string): string {
  return isSecretName(name.replace(/(?<=token)s$/i, "")) ? `${lead} ${MASK}` : match;
}

function maskFlag(match: string, flag: string, value: string): string {
  const isPlain = WORD_AFTER_FLAG.test(value) || isPlainSetting(flag.replace(/\W+$/, ""), value);
  return couldBeSecret(value) && !isPlain ? flag + maskValue(value) : match;
}

function maskAssignment(match: string, separator: string, value: string, at: number, text: string): string {
  const name = match.slice(0, -(separator + value).length);
  const before = text.slice(Math.max(0, at - 100), at);
  const after = text.slice(at + match.length, at + match.length + 2);
  const assignment = { before, name, separator, value, after };
  const wholeName = (/[\w./-]*$/.exec(before)?.[0] ?? "") + name;
  if (!couldBeSecret(value) || !isSecretName(wholeName) || isAddress(assignment) || isSentence(assignment))
    return match;
  if (isPlainSetting(wholeName, value)) return match;
  return name + separator + maskValue(value) + keptAfter(assignment);
}

/** "/var/run/secrets:ro", "acme/auth:1.2", "dial tcp auth:9091". */
function isAddress({ before, name, separator, value }: Assignment): boolean {
  if (separator !== ":") return false;
  return /\/[\w.-]*$/.test(before) || (/^auth$/i.test(name) && /^v?\d[\d.]{0,8}(?![\w-])/.test(value));
}

/** "cannot read token: permission denied", "invalid token: expired", "apps/auth: OOM-killed x3". */
function isSentence({ before, name, separator, value, after }: Assignment): boolean {
  if (!/^(?:" )?: +$/.test(separator)) return false;
  if (VERDICT.test(value)) return true;
  const goesOn = /^ [^\s#]/.test(after);
  if (!goesOn) return false;
  const isWordOrStatus = /^(?:[A-Za-z][a-z]{0,13}[;,]?|[45]\d\d)$/.test(value);
  const isLinkOfErrorChain = /^[A-Za-z]{1,30}\d?:$/.test(value);
  // Apps, loggers and Kubernetes objects are called so.
  const isSubject =
    /(?:^|\s)[\w-]+\/[\w-]*$/.test(before) || (/^auth$/i.test(name) && /^[A-Za-z-]+$|^\d+$/.test(value));
  return isWordOrStatus || isLinkOfErrorChain || isSubject;
}

/** In a query string the value ends at the next parameter. */
function keptAfter({ before, value }: Assignment): string {
  const parameters = /[?&][\w.-]*$/.test(before) ? (/&.*/.exec(value)?.[0] ?? "") : "";
  return parameters.replace(/&([^&=]*)=[^&]*/g, (pair, name: string) =>
    isSecretName(name) ? `&${name}=${MASK}` : pair,
  );
}

/** The mask, in the value's own quotes. */
export function maskValue(value: string): string {
  const quote = /^\\?["']/.exec(value)?.[0] ?? "";
  return quote + MASK + quote;
}
