// Helm values, parameters and plugin variables can hold a secret under any name, so they are treated as
// environment values are: hidden unless plainly harmless.
import { isRecord, mapValues, MASK, shownEnvValue } from "@homelab/mcp-core";

/** Where Argo CD, Flux and k3s keep them. */
const VALUE_FIELD = /^(?:values(?:Object|Content)?|parameters|set|env|extVars|tlas)$/;
const HARMLESS_KEY = /^(?:tag|image|repository|registry|cpu|memory|size|replica(?:s|Count))$/;
const PLAIN_VALUE = /^[\w./:@+-]{1,120}$/;
/** The user part of a repository's URL may be a token of any shape. */
const REPOSITORY_USER = /(?<=:\/\/)(?!git@)[^/]*(?=@)/;

type Visit = (path: string, value: unknown) => unknown;

/** Hides the values in anything that holds them, keeping its shape. */
export function hideChartValues(data: unknown): unknown {
  return visitValues(data, (path, value) => {
    const shown = shownText(path, String(value));
    return shown === String(value) ? value : shown;
  });
}

/** Every value in anything that holds them, named as a variable would be. */
export function chartVariablesOf(data: unknown): [name: string, value: string][] {
  const variables: [string, string][] = [];
  visitValues(data, (path, value) => variables.push([variableName(path), String(value)]));
  return variables;
}

function shownText(path: string, text: string): string {
  const key = path.split(".").at(-1) ?? "";
  if (HARMLESS_KEY.test(key) && PLAIN_VALUE.test(text)) return text;
  if (text.includes("\n") || shownEnvValue(variableName(key), text) === MASK) return MASK;
  return shownEnvValue(variableName(path), text);
}

/** `auth.adminPassword` is `auth_admin_Password`. */
function variableName(path: string): string {
  return path.replace(/(?<=[a-z])(?=[A-Z])|\W+/g, "_");
}

function visitValues(data: unknown, visit: Visit): unknown {
  if (Array.isArray(data)) return data.map((item) => visitValues(item, visit));
  if (!isRecord(data)) return data;
  return mapValues(data, (field, key) => {
    if (key === "repoURL" && typeof field === "string") return field.replace(REPOSITORY_USER, MASK);
    return VALUE_FIELD.test(key) ? visitLeaves(field, "", visit) : visitValues(field, visit);
  });
}

function visitLeaves(data: unknown, path: string, visit: Visit): unknown {
  if (Array.isArray(data)) return data.map((item) => visitLeaves(item, path, visit));
  if (!isRecord(data)) return data == null ? data : visit(path, data);
  const pairName = typeof data.name === "string" && "value" in data ? data.name : undefined;
  return mapValues(data, (field, key) => {
    if (pairName !== undefined && key === "name") return field;
    const name = key === "value" ? (pairName ?? key) : key;
    return visitLeaves(field, path ? `${path}.${name}` : name, visit);
  });
}
