// Configuration files hold secrets in forms that would be ordinary words in a log, so they get stricter rules.
import { maskList, maskValue, VALUE } from "./assignments.js";
import { couldBeSecret, holdsSecrets, isPlainSetting, isSecretName, looksGenerated, MASK } from "./names.js";

/** `requirepass x`, `proxy_set_header X-Api-Key x;`, `set $token "x";`, `machine a login b password x`. */
const DIRECTIVE = new RegExp(
  String.raw`^([ \t]{0,80}(?:[#;](?! ))?(?:(?:option|set|stats|\w{0,12}_header|header_up|machine \S{1,80} login \S{1,80}) )?\$?(\w[\w.-]{0,80})[ \t]{1,40})(?![=:{])(${VALUE})(?=;?[ \t]{0,40}(?:$|#))`,
  "gm",
);
/** nginx names its upstreams so. */
const UPSTREAM_DIRECTIVE = /^(?:proxy|fastcgi|uwsgi|scgi|grpc|memcached)_pass$/;
const SECRET_IN_FILES = /^(?:pin|salt|(?:r[ow])?community)$/i;
/** `key` more often names a label or a file than holds a key. */
const BARE_NAME = new RegExp(
  String.raw`^([ \t-]{0,80}["']?(key|pin|salt|community)["']?[ \t]{0,40}(?:=>|[=:])[ \t]{0,40})(${VALUE})`,
  "gim",
);
/** A name and its value as two fields: in YAML, JSON, XML attributes, an XML entry and PHP's define(). */
const PAIRS = [
  String.raw`\b(?:name|key)["']?[:=] ?["']?([\w.-]{1,80})["']?[,\s]{1,80}["']?value["']?[:=] ?`,
  String.raw`\bdefine\( ?["'](\w{1,80})["'], ?`,
].map((lead) => new RegExp(`(${lead})(${VALUE})`, "g"));
const XML_ENTRY = /(<\w{1,40} (?:name|key)=["']([\w.-]{1,80})["']>)([^<\n]+)/g;
/** An unquoted YAML value of several words. */
const PHRASE = /^([ -]{0,80}([\w.-]{1,80}): {1,40})([A-Za-z]\w{0,40} [^\s#][^\n]*)/gm;
/** A YAML list or a lone value on the lines below its name, as Zigbee2MQTT writes its network key. */
const LINES_BELOW = /^( {0,80}([\w.-]{1,80}):)(?:(?:\n {0,80}- [^\s:]+$)+|\n {1,80}[^\s:#-][^\s:]*$)/gm;
/** A YAML map's name, and the plain entries right below it. */
const MAP = /^(( {0,80})([\w.-]{1,80}):)((?:\n\2 {1,8}[\w.-]{1,80}: [^\n]*)+)/gm;
/** PgBouncer's userlist. */
const USER_AND_PASSWORD = /^("[\w.@-]{1,64}" )"[^\n]+"$/gm;
const REDIS_ACL = /^(user \S{1,64} [^\n>]{0,80}>)\S+/gm;
/** A long run of letters and digits that is no part of a path, a host name, a digest or a Zigbee address. */
const TOKEN = /(?<![\w+/.@-]|sha\d{3}:)(?!0x)[\w+-][\w+/-]{19,}={0,2}/g;
const PUBLIC_VALUE = /(?:public_?key|id|commit|revision|ref|version|tag|checksum|digest|sha\d*|fingerprint)\W{1,6}$/i;

/** Each has three groups: all before the value, the name within that, and the value. */
const SETTINGS = [DIRECTIVE, BARE_NAME, PHRASE, ...PAIRS, XML_ENTRY];

/** Masks what only a configuration file's layout shows to be secret. Shapes are left to the redactor. */
export function maskConfigFile(text: string): string {
  const masked = SETTINGS.reduce((rest, setting) => rest.replace(setting, maskSetting), text);
  return masked
    .replace(MAP, maskMap)
    .replace(USER_AND_PASSWORD, `$1"${MASK}"`)
    .replace(LINES_BELOW, maskList)
    .replace(REDIS_ACL, `$1${MASK}`)
    .replace(TOKEN, maskToken);
}

function maskSetting(match: string, lead: string, name: string, value: string): string {
  const isKey = /^key$/i.test(name) && looksGenerated(value) && !value.includes(".");
  const isSecret = isKey || SECRET_IN_FILES.test(name) || (isSecretName(name) && !UPSTREAM_DIRECTIVE.test(name));
  return isSecret && couldBeSecret(value) && !isPlainSetting(name, value) ? lead + maskValue(value) : match;
}

function maskMap(_: string, lead: string, _indent: string, name: string, entries: string): string {
  const maskEntry = (entry: string, key: string, value: string): string =>
    holdsSecrets(name, key) && couldBeSecret(value) ? `${key}: ${MASK}` : entry;
  return lead + entries.replace(/([\w.-]+): ([^\n]*)/g, maskEntry);
}

function maskToken(token: string, at: number, text: string): string {
  const changesBetweenLettersAndDigits = (part: string): number => part.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  const isRandom = token.split(/[-_/]/).some((part) => part.length >= 14 && changesBetweenLettersAndDigits(part) >= 3);
  const isFileOrHost = /^\.\w/.test(text.slice(at + token.length, at + token.length + 2));
  return isRandom && !isFileOrHost && !PUBLIC_VALUE.test(text.slice(Math.max(0, at - 30), at)) ? MASK : token;
}
