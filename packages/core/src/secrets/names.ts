// Which names say that their value is a secret, and which values show that they are none.

export const MASK = "[redacted]";

/** How the name of a secret ends, as the source of a pattern that ignores case. */
export const SECRET_WORD = [
  "pass(?:word|wd|phrase|key|code)s?(?:salt)?",
  "(?<![a-z])(?:pass|pwd|psk|pw)",
  "(?:db|admin|root|user|smtp|master|require)pass",
  "(?:bind|root)pw",
  "secrets?",
  "token",
  "credentials?",
  "(?:api|access|secret|private|auth|app|client|encryption|signing|license|master|session|shared|account|routing|rss|service|local|user|widget)[_.-]?keys?(?:[_-]?(?:data|base))?",
  "(?<=[a-z0-9]_)(?:key|salt)",
  "(?<![a-z])auth",
  "masterauth",
  "cookie",
  "plex_claim",
  "webhook_id",
].join("|");

/** What may follow that word: `password2`, `Password_PBKDF2`, `JWT_SECRET_PROD`. */
export const SECRET_SUFFIX = String.raw`(?:[_.-]?(?:\d{1,3}|hash|pbkdf2|value|b64|base64)|(?<!auth)_(?:prod|dev|root|admin|old|new))?`;

const SECRET_NAME = new RegExp(`(?:${SECRET_WORD}|authorization|dsn|webhook(?:[_-]?url)?)${SECRET_SUFFIX}$`, "i");
const PUBLIC_KEY = /(?:public|topology|partition|cache|primary|foreign|sort)[_-]?key$/i;
/** Fields that say which Kubernetes Secret to use. */
const SECRET_REFERENCE = /(?:existing|imagePull|-from-|kubernetes\.io\/[a-z-]{1,20}-)secrets?$/i;

/** Whether a variable, header or field of this name holds a secret: `DB_PASSWORD`, but not `secretName`. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !PUBLIC_KEY.test(name) && !SECRET_REFERENCE.test(name);
}

/** Not `password`, which is also the commonest password. */
const AUTH_METHOD =
  /^(?:basic|bearer|digest|ntlm|negotiate|kerberos|gssapi|oauth2?|oidc|openid|saml|sso|ldap|pam|jwt|m?tls|cert|publickey|api[_-]?key|forms?|forward|external|anonymous|plain|login|cram-md5|scram-sha-(?:1|256|512)|md5|sha(?:1|256|512)|trust|peer|ident|on|off|yes|no|required|optional|ok|success|fail|failure)$/i;

/** `auth: basic`, `SMTP_AUTH=login` and `credentials: include` say how to log in, and not with what. */
export function namesMethod(name: string, value: string): boolean {
  if (/(?<![a-z])auth$/i.test(name)) return AUTH_METHOD.test(value);
  return name === "credentials" && /^(?:include|omit|same-origin)$/.test(value);
}

/** `pass=2`, Postfix's `auth=0/1`, `secrets: 12`. A longer number could be a PIN, and `DB_PASS` is never a count. */
export function isCount(name: string, value: string): boolean {
  return /^-{0,2}(?:[Pp]ass|auth|[Ss]ecrets|[Cc]redentials)$/.test(name) && /^\d{1,2}(?:\/\d{1,2})?$/.test(value);
}

/** Whether a value as a text has it, with its quotes and what follows it, is a method or a count. */
export function isPlainSetting(name: string, written: string): boolean {
  const value = written.replace(/[,;.)}\]]{1,2}$/, "");
  return isCount(name, value) || namesMethod(name, value.replace(/^(\\?["'])(.*)\1$/, "$2"));
}

/** A short word that prose could hold as well, such as `postgres` or `admin`. */
export function isOrdinaryWord(value: string): boolean {
  return value.length < 6 || /^[A-Za-z][a-z]{1,10}$/.test(value);
}

const NOTHING =
  /^(?:true|false|null|none|nil|undefined|enabled|disabled|\[redacted\]|<\w+>|\*+|[[{]|\{\{|\{\}|\[\]|)$/i;
/** `$NAME`, `${NAME}`, `$(NAME)`, Frigate's `{NAME}`, Home Assistant's `!secret name` and a template. */
const PLACEHOLDER = /^(?:\$[{(]?[A-Z_]+|\{[A-Z_]+|!(?:secret|env_var)(?: \w+)?|\{\{ ?[\w. |-]{1,80})$/;
/** Base64 may start with a slash too, so only the folders in which keys are kept count. */
const PATH =
  /^\/(?:run|etc|var|opt|srv|mnt|home|root|app|data|config|ssl|tls|certs?|keys|secrets)(?:\/[a-z0-9_.-]{1,40}){1,8}$/;

/** False for what stands in a secret's place without being one: a switch, a placeholder or the path of a file. */
export function couldBeSecret(value: string): boolean {
  const bare = value.replace(/^\\?["']|\\?["']$/g, "");
  const word = bare.replace(/(?<=[^,;:.)}])[,;:.)}]{1,4}$/, "");
  return !NOTHING.test(bare) && !NOTHING.test(word) && !PLACEHOLDER.test(word) && !PATH.test(word);
}

/** Unlike a word or a number: it mixes letters with digits, or changes case within itself. */
export function looksGenerated(value: string): boolean {
  return value.length >= 6 && /[a-z]/i.test(value) && /\d|[a-z][A-Z]/.test(value) && couldBeSecret(value);
}

/** In a map called `secrets` the keys are free, so every value is one unless its key says that it is a reference. */
export function holdsSecrets(mapName: string, key: string): boolean {
  return (
    /^(?:secrets|passwords|tokens|credentials|api_?keys)$/i.test(mapName) && !/name|ref|file|path|existing/i.test(key)
  );
}
