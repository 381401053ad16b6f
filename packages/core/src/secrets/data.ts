import { isRecord, mapValues } from "../collections.js";
import { maskSecrets, redact } from "../scope.js";
import { maskConfigFile } from "./files.js";
import { holdsSecrets, isCount, isSecretName, MASK, namesMethod } from "./names.js";

const HARMLESS_NAME =
  /(?:^|_)(?:TZ|TIME_?ZONE|LANG|LANGUAGE|LC_\w+|TERM|HOME|PATH|DIR|FILE|FOLDER|PORTS?|HOST|HOSTNAME|DOMAIN|ADDR|ADDRESS|SERVER|LEVEL|P?UID|P?GID|UMASK|VERSION|ENV|MODE|NAMESPACE|TIMEOUT|INTERVAL|TYPE|DRIVER|ENTRYPOINTS|MIDDLEWARES|CERTRESOLVER)$/i;
const FLAG_VALUE = /^(?:true|false|yes|no|on|off|enabled|disabled|[01]|)$/i;
const PLAIN_VALUE = /^(?:[\w./:,+ -]|@(?:docker|file|internal)\b){1,200}$/;
const PLAIN_URL = /^[a-z][a-z0-9+]*:\/\/[\w.-]+(?::\d+)?(?:\/[a-z]{0,12}\d?){0,3}$/;
const MENTIONS_SECRET = /pass|secret|token|credential|private|salt|(?:^|_)(?:key|pin|pw|auth)(?:_|$)/i;
const FILE_NAME = /\.(?:conf|cfg|cnf|ini|toml|json|ya?ml|xml|php|env|properties|acl)$/;
/** Programs that take a password by its position. */
const POSITIONAL_PROGRAM = /(?:^|\/)(?:mc|htpasswd|mosquitto_passwd|rabbitmqctl)$/;

function isHarmless(name: string, value: string): boolean {
  if (
    FLAG_VALUE.test(value) &&
    (value === "" || !/pass(?:word|wd)?$/i.test(name) || /allow|enable|require|random|use_/i.test(name))
  )
    return true;
  if (isSecretName(name)) return namesMethod(name, value);
  if (MENTIONS_SECRET.test(name)) return /_(?:FILE|PATH|DIR)$/i.test(name) && value.startsWith("/");
  return PLAIN_URL.test(value) || (HARMLESS_NAME.test(name) && PLAIN_VALUE.test(value) && !looksRandom(value));
}

function looksRandom(value: string): boolean {
  return value.split(/[./:, ]/).some((part) => part.length >= 20 && /\d/.test(part) && /[a-z]/i.test(part));
}

/** An environment value as it may be shown: hidden unless it is plainly harmless. */
export function shownEnvValue(name: string, value: string): string {
  return isHarmless(name, value) ? redact(value) : MASK;
}

/** Masks a workload's own secrets wherever this call's answer holds them, in its logs above all. */
export function maskEnvSecrets(environment: Iterable<readonly [name: string, value: string | undefined]>): void {
  for (const [name, value] of environment) {
    if (!value || isHarmless(name, value)) continue;
    const isSecret =
      isSecretName(name) || MENTIONS_SECRET.test(name) || (looksRandom(value) && !/\s|:\/\//.test(value));
    maskSecrets([isSecret ? value : undefined, /:\/\/[^\s:/@]*:(\S+)@/.exec(value)?.[1]]);
  }
}

/**
 * A copy of upstream data with the same shape and no secrets: fields with a secret's name, environment
 * values, and the argument after a flag such as `--password` are masked.
 */
export function hideSecrets<T>(data: T): T {
  return hide(data, "") as T;
}

function hide(value: unknown, key: string): unknown {
  if (typeof value === "string" || typeof value === "number") {
    if (isSecretName(key) && value !== "") {
      const isPlain = typeof value === "number" ? isCount(key, String(value)) : namesMethod(key, value);
      return isPlain ? value : MASK;
    }
    if (typeof value === "number") return value;
    const isFile = value.includes("\n") || FILE_NAME.test(key) || key.startsWith("userlist");
    return isFile ? maskConfigFile(redact(value)) : redact(value);
  }
  const isEnvironment = /^(?:extra_?)?env(?:ironment|s|_?vars)?$/i.test(key);
  if (Array.isArray(value)) {
    if (isSecretName(key)) return value.map((item) => hide(item, key));
    return isEnvironment ? value.map(hideVariable) : hideArguments(value);
  }
  if (!isRecord(value)) return value;
  const pairName = typeof value.name === "string" ? value.name : key;
  const { command } = value;
  return mapValues(value, (field, name) => {
    // A container's arguments belong to the program in its command.
    if (name === "args" && Array.isArray(field) && Array.isArray(command))
      return hideArguments([...command, ...hideArguments(field)]).slice(command.length);
    if (isEnvironment && typeof field !== "object") return shownEnvValue(name, String(field));
    if (holdsSecrets(key, name) && typeof field !== "object") return hide(field, "secret");
    return hide(field, name === "value" ? pairName : name);
  });
}

function hideVariable(variable: unknown): unknown {
  if (typeof variable === "string") {
    return variable.replace(
      /^([^=]*)=(.*)/s,
      (_, name: string, value: string) => `${name}=${shownEnvValue(name, value)}`,
    );
  }
  if (!isRecord(variable) || variable.value == null) return hide(variable, "");
  return { ...variable, value: shownEnvValue(String(variable.name), String(variable.value)) };
}

function hideArguments(items: unknown[]): unknown[] {
  return items.map((item, index) => {
    if (typeof item !== "string") return hide(item, "");
    const lead = leadOf(items, index);
    if (lead === undefined) return hide(item, "");
    const [shownLead, shown] = [redact(lead), redact(lead + item)];
    const own = shown.slice(shownLead.length);
    return shown.startsWith(shownLead) && !own.startsWith(MASK) ? own : MASK;
  });
}

/** The words before an argument that decide whether it is a secret: the program, and a flag or the position. */
function leadOf(items: unknown[], index: number): string | undefined {
  const [program, previous, item] = [String(items[0]).slice(0, 100), String(items[index - 1]), String(items[index])];
  if (index > 0 && index < 10 && POSITIONAL_PROGRAM.test(program)) return `${items.slice(0, index).join(" ")} `;
  const isAfterFlag = previous.startsWith("-") && !item.startsWith("-");
  if (isAfterFlag) return `${program} ${previous.slice(-100)} `;
  return item.startsWith("-p") ? `${program} ` : undefined;
}
