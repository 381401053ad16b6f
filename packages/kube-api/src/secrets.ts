import { hideSecrets, isRecord, mapValues, MASK, shownEnvValue } from "@homelab/mcp-core";
import { hideChartValues } from "./chart-values.js";

export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Annotations in which tools keep a copy of the whole object, secrets included. */
const COPY_ANNOTATION = /last-applied|\/original(?:-diff)?$|objectset\.rio\.cattle\.io\/applied$/;
const SECRET_FILE = /(?:^|[._-])(?:key|htpasswd|passwd|p12|pfx|jks|pgpass)$|^id_(?:rsa|ecdsa|ed25519)$/i;
/** A file that holds nothing but the secret that it is named for. */
const SECRET_TEXT_FILE = /(?:pass(?:word)?s?|token|secret|credentials?|auth|userlist)\.txt$/i;
const ENV_FILE = /(?:^|\.)env$/;
const ENV_NAME = /^[A-Z][A-Z0-9_]*$/;
/** The kinds in which Argo CD, Flux and k3s keep a Helm chart's values. */
const HOLDS_CHART_VALUES = /^(?:Application(?:Set)?|HelmRelease|HelmChart(?:Config)?)$/;

/**
 * A copy of any Kubernetes object, or of a list or part of one, with the same shape and no secrets. It also
 * serves as `hide` for `diffFields`.
 */
export function hideKubeSecrets<T>(object: T): T {
  return hideSecrets(hideByKind(object)) as T;
}

function hideByKind(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(hideByKind);
  if (!isRecord(value)) return value;
  return mapValues(value, (field, name) => {
    if (HOLDS_CHART_VALUES.test(String(value.kind)) && (name === "spec" || name === "status" || name === "operation"))
      return hideChartValues(field);
    if (!isRecord(field)) return hideByKind(field);
    if (name === "annotations") return mapValues(field, (text, key) => (COPY_ANNOTATION.test(key) ? MASK : text));
    if (name === "binaryData" || name === "stringData" || name === "encryptedData") return mapValues(field, () => MASK);
    if (name === "data" && value.kind === "Secret") return mapValues(field, () => MASK);
    if (name === "data" && value.kind === "ConfigMap") return mapValues(field, shownConfigValue);
    return hideByKind(field);
  });
}

/** A ConfigMap holds environment variables as often as files, and those follow the rule for environments. */
function shownConfigValue(text: unknown, key: string): unknown {
  if (SECRET_FILE.test(key) || SECRET_TEXT_FILE.test(key)) return MASK;
  if (ENV_FILE.test(key)) return String(text).replace(/^((?:export )?(\w+)=)(.*)/gm, shownEnvLine);
  return ENV_NAME.test(key) ? shownEnvValue(key, String(text)) : text;
}

function shownEnvLine(_line: string, lead: string, name: string, value: string): string {
  return lead + shownEnvValue(name, value.replace(/^(["'])(.*)\1$/, "$2"));
}
