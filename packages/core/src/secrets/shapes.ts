// Finds credentials by their shape. Each pattern starts at a fixed word and has bounded look-around,
// so that time stays linear on hostile text.
import { groupBy } from "../collections.js";
import { maskAssignments } from "./assignments.js";
import { couldBeSecret, looksGenerated, MASK } from "./names.js";

export { isSecretName, MASK } from "./names.js";

/** A pattern's first group is kept, and the rest of its match is masked. */
type Shapes = Record<string, RegExp>;

const PRIVATE_KEYS: Shapes = {
  pem: /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^]*?-----END [A-Z ]{0,40}-----|[^]*)/g,
  lineWithoutItsHeader: /()^(?=.{0,64}[a-z])(?=.{0,64}[A-Z])[A-Za-z0-9+/]{64,76}$/gm,
  pemInBase64: /()LS0tLS1CRUdJTi[A-Za-z0-9+/=]{40,}/g,
};

const URLS: Shapes = {
  password: /(:\/\/[^\s:/"']{0,128}:)(?!\d{1,5}[/?])[^\s"]{1,256}(?=@[\w[])/g,
  // In a web address this would be a port and a path; these schemes have no path with an @ in it.
  passwordLikeAPort:
    /(\b(?:postgres(?:ql)?|mysql|rediss?|amqps?|mongodb|mqtts?|smtps?|rtsps?):\/\/[^\s:/"']{0,128}:)\d{1,5}[/?][^\s"]{0,256}(?=@[\w[])/g,
  tokenAsUser: /(:\/\/)[\w-]{20,256}(?=@)/g,
  encodedPassword: /(%3A%2F%2F[\w.-]{0,128}%3A)[^\s&"]{1,256}(?=%40)/gi,
  goDatabasePassword: /(\b[\w.-]{1,64}:)[^\s@:]{1,128}(?=@(?:tcp|unix)\()/g,
  queryParameter: /([?&](?:key|sig|signature|x-amz-signature|jwt|sid|code)=)[^\s&"']{8,}/gi,
  webhook:
    /(hooks\.slack\.com\/\w{1,20}\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot|hc-ping\.com\/|\/api\/(?:push|webhook)\/)[\w/:-]+/g,
  selfHostedHealthchecks: /(\/ping\/)[\w-]{22,36}/g,
  // Apprise, Shoutrrr and go2rtc put a token where a user, host or path would be.
  serviceToken: /(\b(?:tgram|telegram|discord|slack|pover|pushover|pbul|pushbullet|gotifys?|tapo):\/\/)[^\s"']+/g,
  unifiCameraStream: /(\brtsps?:\/\/[\w.-]{1,64}:744[17]\/)\w+/g,
  trackerPasskey: /(\/)[A-Za-z0-9]{20,64}(?=\/announce)|(?<=\/announce\/)[A-Za-z0-9]{20,64}/g,
};

const HEADERS: Shapes = {
  authorization:
    /(authorization\\?["']?(?:\s{0,4}[:=]\s{0,4}| (?=["']))\[?\\?["']?(?:(?:bearer|basic|token|digest) )?)(?!\[redacted)(?:[^\s"'\\]{12,}|(?<=(?:bearer|basic|token) )[^\s"'\\]+)/gi,
  bearer: /(\bbearer )(?=[\w.~+/-]{0,64}[\d_.-]\w)[\w.~+/=-]{8,}/gi,
  cookie: /(\b(?:set-)?cookie: )[\w-]{1,64}=[^\n"]+/gi,
  proxmoxToken: /(PVEAPIToken=[^\s=]{1,128}=)[\w-]+/g,
};

const STATEMENTS: Shapes = {
  // In YAML and INI files a password runs to the end of its line, spaces and all.
  passwordToEndOfLine:
    /^( {0,80}[\w.-]{0,80}?pass(?:word|wd|phrase) ?(?::|(?<= )=) )(?![|>"'[{]|(?:variable|parameter) (?:is )?not set)[^\n]+/gim,
  passwordIs:
    /(\b(?:password|token|api key|secret) (?:is|was|(?:has been )?set to|to):? ["']?)(?=[^\s"']{0,64}[\d_!@#$%])(?!\d{1,5}\b)[^\s"']{6,}/gi,
  sql: /(\b(?:identified by|(?:with|encrypted|(?:user|role) \S{1,64}) password) ')[^'\n]+/gi,
  xmlElement: /(<\w{0,20}(?:password|pass|apikey|token|secret)(?: [^<>\n]{0,80}[^/<>\n])?>)[^<\n]+(?=<\/)/gi,
  unclosedXmlElement: /(<\w{0,20}(?:password|apikey|token|secret)>)[^<\n]+/gi,
};

/** The word after `flag` on the command line of one of `programs`. */
function argumentOf(programs: string, flag: string): RegExp {
  return new RegExp(String.raw`(\b(?:${programs})\b[^\n]{0,200}?(?<= )${flag})[^\s]+`, "g");
}

const COMMAND_LINES: Shapes = {
  curl: /(\b(?:curl|wget)\b[^\n]{0,200}? (?:-[a-zA-Z]{0,6}u|--user)[ =]?["']?[^\s:]{1,64}:)[^\s"']+/g,
  mysql: argumentOf(String.raw`mysql\w{0,8}|mariadb[\w-]{0,8}`, "-p"),
  lowerP: argumentOf(String.raw`sshpass|docker login|mongo\w{0,8}`, "-p ?"),
  upperP: argumentOf("mosquitto_[ps]ub|ipmitool|sqlcmd", "-P "),
  redis: argumentOf("(?:redis|valkey)-cli", "-a "),
  ldap: argumentOf("ldap(?:search|add|modify|whoami)", "-w "),
  smbclient: argumentOf("smbclient", String.raw`-U ?[^\s%]{1,64}%`),
  sambaImage: /((?<![\w-])-u ["']?[\w.-]{1,64};)[^\s;"']+/g,
  minio: /(\bmc (?:alias set|config host add)(?: \S{1,200}){3} )\S+/g,
  htpasswd:
    /(\b(?:htpasswd|mosquitto_passwd) (?:-[a-zA-Z] )?-[a-zA-Z]{0,4}b[a-zA-Z]{0,4}(?: -c)? \S{1,200} \S{1,64} )\S+/g,
  rabbitmq: /(\brabbitmqctl (?:add_user|change_password) \S{1,64} )\S+/g,
  chpasswd: /(\becho ["']?[\w.-]{1,64}:)[^\s"']{1,128}(?=["']? ?\| ?chpasswd)/g,
  passwordOnStdin: /(\becho (?:-n )?["']?)[^\s"']{1,256}(?=["']? ?\|[^\n|]{0,200}--password-stdin)/g,
};

const TOKEN_FORMATS: Shapes = {
  jwt: /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g,
  vendorPrefix:
    /()\b(?:hlmcp_|gh[pousr]_|github_pat_|glpat-|glsa_|xox[abeprs]-|sk-(?:ant|proj)-|[sr]k_live_|tskey-|hvs\.|dckr_pat_|AIza|AGE-SECRET-KEY-)[\w-]{16,}/g,
  awsKeyId: /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  telegramBot: /()(?<!\d)\d{8,10}:AA[\w-]{30,}/g,
  // Compose files double each dollar sign.
  passwordHash: /()\$\$?(?:2[aby]|apr1|argon2i?d?|pbkdf2[\w-]{0,8}|scrypt|[1567y])\$[\w./$=,+]{16,}/g,
  ldapHash: /(\{S?SHA\d{0,3}\})[\w+/=-]{8,}/g,
};

/** Above all what apps print on their first start. Errors read much the same, so the value must look generated. */
const ANNOUNCEMENTS: Shapes = {
  // "A temporary password is provided for this session: x", "Unseal Key 1: x"
  afterColon: /(\b(?:password|(?:api|unseal|recovery) key)(?: [\w@'.-]{1,30}){0,6}: ["']?)[^\s"']+(?=["']?$)/gim,
  // "Created admin with password x"
  afterWord: /(\b(?:with|and) password ["']?)[^\s"']+/gi,
  // The same flag also takes a file or a field's name.
  keyFlag: /((?<![\w-])--key[ =]["']?)[\w+=-]{12,}(?![\w./])/g,
};

const SHAPES = [PRIVATE_KEYS, URLS, HEADERS, STATEMENTS, COMMAND_LINES, TOKEN_FORMATS].flatMap(Object.values<RegExp>);

/** These patterns would be tried at every word or slash, so a text is first searched for the words that they need. */
const NEEDED_WORDS = new Map([
  [URLS.goDatabasePassword, String.raw`@(?:tcp|unix)\(`],
  [URLS.trackerPasskey, "/announce"],
]);

/** Most texts hold nothing, and a few joined patterns find that out sooner than each in turn. */
const ANY_SHAPE = [...groupBy([...SHAPES, ...Object.values(ANNOUNCEMENTS)], ({ flags }) => flags)].map(
  ([flags, patterns]) =>
    new RegExp(patterns.map((one) => NEEDED_WORDS.get(one) ?? one.source).join("|"), flags.replace("g", "")),
);

export function maskShapes(text: string): string {
  if (!ANY_SHAPE.some((pattern) => pattern.test(text))) return maskAssignments(text);
  const masked = maskMatches(text, SHAPES, couldBeSecret);
  return maskAssignments(maskMatches(masked, Object.values(ANNOUNCEMENTS), looksGenerated));
}

function maskMatches(text: string, patterns: RegExp[], isSecret: (value: string) => boolean): string {
  const mask = (match: string, kept = ""): string => (isSecret(match.slice(kept.length)) ? kept + MASK : match);
  return patterns.reduce((masked, pattern) => masked.replace(pattern, mask), text);
}
