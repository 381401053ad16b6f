// Finds credentials by their shape. Each pattern starts at a fixed word and has bounded look-around,
// so that time stays linear on hostile text.

export const MASK = "[redacted]";

const SECRET_WORD = [
  "pass(?:word|wd|phrase|key|code)s?",
  "(?<![a-z])(?:pass|pwd|psk|pw)",
  "(?:db|admin|root|user|smtp|master|require)pass",
  "secrets?",
  "token",
  "credentials?",
  "(?:api|access|secret|private|auth|app|client|encryption|signing|license|master|session|shared|account|routing|rss)[_.-]?keys?(?:[_-]?(?:data|base))?",
  "(?<=[a-z0-9]_)(?:key|salt)",
  "(?<![a-z])auth",
  "masterauth",
  "cookie",
].join("|");

const SECRET_NAME = new RegExp(
  `(?:${SECRET_WORD}|authorization|dsn|webhook(?:[_-]?url)?)(?:[_.-]?(?:\\d+|hash|value|b64|base64))?$`,
  "i",
);

/** Whether a variable, header or field of this name holds a secret: `DB_PASSWORD`, but not `secretName`. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !/(?:public|topology|partition|cache|primary|foreign|sort)[_-]?key$/i.test(name);
}

/** A short word that prose could hold as well, such as `postgres` or `admin`. */
export function isOrdinaryWord(value: string): boolean {
  return value.length < 6 || /^[A-Za-z][a-z]{1,10}$/.test(value);
}

const QUOTED_VALUE = String.raw`\\"(?:[^\\\n]|\\[^"\n])*(?:\\")?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?`;
const ASSIGNMENT = new RegExp(
  String.raw`(?:${SECRET_WORD})(?:[_-]?(?:\d{1,3}|hash))?(\\?["']?[ \t]{0,8}(?:=>|:=|=|:|%3D)[ \t]{0,8})(${QUOTED_VALUE}|[^\s"']+)`,
  "gi",
);
const FLAG = new RegExp(
  String.raw`((?<![\w-])--?[\w.-]{0,40}?(?:${SECRET_WORD})(?:[ \t]{1,8}|", ?"|\n {0,40}- ))(?!-)(${QUOTED_VALUE}|[^\s"']+)`,
  "gi",
);
const YAML_BLOCK = new RegExp(
  String.raw`^(( {0,80})[\w.-]{0,80}?(?:${SECRET_WORD}): {1,8})[|>][+-]?(?:\n\2 [^\n]*)+`,
  "gim",
);
const NOT_A_VALUE =
  /^(?:true|false|null|none|nil|undefined|\[redacted\]|<\w+>|\*+|[[{]|\{\}|\[\]|\$\{?\(?[A-Z_]+\)?\}?)[,;.)}]*$/i;

/** Each pattern's first group is kept, and the rest of its match is masked. */
const SHAPES: RegExp[] = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^]*?-----END [A-Z ]{0,40}-----|[^]*)/g,
  // A line of a key whose first line was not read, and a key in base64.
  /()^(?=.{0,64}[a-z])(?=.{0,64}[A-Z])[A-Za-z0-9+/]{64,76}$/gm,
  /()LS0tLS1CRUdJTi[A-Za-z0-9+/=]{40,}/g,
  /(:\/\/[^\s:/@"']{0,128}:)(?!\d{1,5}[/?])[^\s"]{1,256}(?=@[\w[])/g,
  /(:\/\/)[\w-]{20,256}(?=@)/g,
  /(%3A%2F%2F[\w.-]{0,128}%3A)[^\s&"]{1,256}(?=%40)/gi,
  /(\b[\w.-]{1,64}:)[^\s@:]{1,128}(?=@(?:tcp|unix)\()/g,
  /(authorization\\?["']?\s{0,4}[:=]\s{0,4}\[?\\?["']?(?:(?:bearer|basic|token|digest) )?)(?!\[redacted)(?:[^\s"'\\]{12,}|(?<=(?:bearer|basic|token) )[^\s"'\\]+)/gi,
  /(\bbearer )(?=[\w.~+/-]{0,64}[\d_.-]\w)[\w.~+/=-]{8,}/gi,
  /(\b(?:set-)?cookie: )[\w-]{1,64}=[^\n"]+/gi,
  // In YAML and INI files a password runs to the end of its line, spaces and all.
  /^( {0,80}[\w.-]{0,80}?pass(?:word|wd|phrase) ?(?::|(?<= )=) )(?![|>"'[{]|(?:true|false|null)$)[^\n]+/gim,
  /(\b(?:password|token|api key|secret) (?:is|was|set to|to):? ["']?)(?=[^\s"']{0,64}[\d_!@#$%])(?!\d{1,5}\b)[^\s"']{6,}/gi,
  /(PVEAPIToken=[^\s=]{1,128}=)[\w-]+/g,
  /([?&](?:key|sig|signature|x-amz-signature|jwt|sid|code)=)[^\s&"']{8,}/gi,
  /(\b(?:curl|wget)\b[^\n]{0,200}? (?:-u|--user)[ =]?["']?[^\s:]{1,64}:)[^\s"']+/g,
  /(\b(?:mysql\w{0,8}|mariadb[\w-]{0,8})\b[^\n]{0,200}? -p)[^\s]+/g,
  /(\b(?:sshpass|docker login|mongo\w{0,8})\b[^\n]{0,200}?(?<= )-p ?)[^\s]+/g,
  /(\b(?:redis|valkey)-cli\b[^\n]{0,200}?(?<= )-a )[^\s]+/g,
  /(\bmosquitto_[ps]ub\b[^\n]{0,200}?(?<= )-P )[^\s]+/g,
  /(\b(?:identified by|with (?:encrypted )?password) ')[^'\n]+/gi,
  /(<(?:\w{0,20}(?:password|apikey|token|secret))>)[^<\n]+/gi,
  /(hooks\.slack\.com\/\w{1,20}\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot|hc-ping\.com\/|\/api\/push\/)[\w/:-]+/g,
  /(\/)[A-Za-z0-9]{20,64}(?=\/announce)|(?<=\/announce\/)[A-Za-z0-9]{20,64}/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g,
  /()\b(?:hlmcp_|gh[pousr]_|github_pat_|glpat-|glsa_|xox[abeprs]-|sk-(?:ant|proj)-|[sr]k_live_|tskey-|hvs\.|dckr_pat_|AIza|AGE-SECRET-KEY-)[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /()\$(?:2[aby]|apr1|argon2i?d?|[156y])\$[\w./$=,+]{16,}/g,
];

export function maskShapes(text: string): string {
  let masked = text;
  for (const shape of SHAPES) masked = masked.replace(shape, (_, kept = "") => kept + MASK);
  return masked
    .replace(YAML_BLOCK, `$1${MASK}`)
    .replace(ASSIGNMENT, maskAssignment)
    .replace(FLAG, (match, flag: string, value: string) => (isValue(value) ? flag + maskValue(value) : match));
}

function maskAssignment(match: string, separator: string, value: string, at: number, text: string): string {
  if (!isValue(value)) return match;
  const before = text.slice(Math.max(0, at - 100), at);
  const name = match.slice(0, -(separator + value).length);
  if (!isSecretName((/[\w-]*$/.exec(before)?.[0] ?? "") + name)) return match;
  // Rights and paths: "secret:list", "/var/run/secrets:ro", "pangolin-auth:1.2".
  if (separator === ":" && /[/][\w.-]*$/.test(before)) return match;
  // "cannot read token: permission denied" and "apps/auth: OOM-killed x3" are sentences.
  const goesOn = /^: +$/.test(separator) && /^ \S/.test(text.slice(at + match.length, at + match.length + 2));
  if (goesOn && (/^[A-Za-z][a-z]{0,13}[;,]?$/.test(value) || /(?:^|\s)[\w-]+\/[\w-]*$/.test(before))) return match;
  // In a query string the value ends at the next parameter.
  const rest = /[?&][\w.-]*$/.test(before) ? /&.*/.exec(value)?.[0] : undefined;
  return name + separator + maskValue(value) + (rest ? maskQueryRest(rest) : "");
}

function maskQueryRest(rest: string): string {
  return rest.replace(/&([^&=]*)=[^&]*/g, (pair, name: string) => (isSecretName(name) ? `&${name}=${MASK}` : pair));
}

function isValue(value: string): boolean {
  const bare = value.replace(/^\\?["']|\\?["']$/g, "");
  return bare !== "" && !NOT_A_VALUE.test(bare);
}

function maskValue(value: string): string {
  const quote = /^\\?["']/.exec(value)?.[0] ?? "";
  return quote + MASK + quote;
}
