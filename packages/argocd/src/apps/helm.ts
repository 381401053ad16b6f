// Helm values, parameters and plugin variables can hold a secret under any name, so they are treated as
// environment values are: hidden unless plainly harmless.
import { diffFields, hideSecrets, isRecord, MASK, maskEnvSecrets, shownEnvValue } from "@homelab/mcp-core";
import type { Application, Source } from "../api/schemas.js";
import { showRepository, sourcesOf } from "./sources.js";

const VALUE_FIELDS = new Set(["values", "valuesObject", "parameters", "env", "extVars", "tlas"]);
const HARMLESS_KEY = /(?:^|_)(?:tag|image|repository|registry|replicas|replica_count|cpu|memory|size|class_name)$/i;
const NAMING_KEY = /existing_|secret_(?:key_)?ref|(?:pull|external)_secrets|_(?:name|user|username|database)$/i;

type Visit = (name: string, value: string) => unknown;

/** A copy in which each `helm.values` text is data, so that it can be compared and hidden field by field. */
export async function parseValues<T>(data: T): Promise<T> {
  if (!JSON.stringify(data)?.includes('"values":"')) return data;
  const { parseDocument } = await import("yaml");
  return JSON.parse(JSON.stringify(data), (key, helm: unknown) => {
    if (key !== "helm" || !isRecord(helm) || typeof helm.values !== "string") return helm;
    const document = parseDocument(helm.values, { logLevel: "silent" });
    try {
      return document.errors.length > 0 ? helm : { ...helm, values: document.toJS() };
    } catch {
      // An alias without its anchor. The text stays whole, and so hidden.
      return helm;
    }
  });
}

/** Hides the values in anything that holds sources, keeping its shape. */
export function hideValues(data: unknown): unknown {
  return visitValues(data, (name, value) => {
    if (value.includes("\n")) return MASK;
    return HARMLESS_KEY.test(name) && /^[\w./:@+-]{1,120}$/.test(value) ? value : shownEnvValue(name, value);
  });
}

/** Messages and logs may repeat an app's secret values. */
export async function maskHelmSecrets({ metadata, spec, status }: Application): Promise<void> {
  // Values such as `tls.secret` name a resource, and messages about it must stay readable.
  const ownNames = new Set([metadata.name, spec.destination.namespace, ...status.resources.map(({ name }) => name)]);
  const values: [string, string][] = [];
  visitValues(await parseValues(sourcesOf(spec)), (name, value) => {
    if (!HARMLESS_KEY.test(name) && !NAMING_KEY.test(name) && !ownNames.has(value)) values.push([name, value]);
  });
  maskEnvSecrets(values);
}

/** The settings that differ between two lists of sources, apart from their revisions. */
export async function diffSources(before: Source[], after: Source[]): Promise<string[]> {
  const comparable = (sources: Source[]): Promise<unknown> => {
    const plain = sources.map((source) => ({ ...source, repoURL: showRepository(source.repoURL), targetRevision: "" }));
    return parseValues<unknown>(plain.length === 1 ? plain[0] : { sources: plain });
  };
  return diffFields(await comparable(before), await comparable(after), (data) => hideSecrets(hideValues(data)));
}

function visitValues(data: unknown, visit: Visit): unknown {
  if (Array.isArray(data)) return data.map((item) => visitValues(item, visit));
  if (!isRecord(data)) return data;
  return mapFields(data, (field, key) => {
    if (key === "repoURL" && typeof field === "string") return showRepository(field);
    return VALUE_FIELDS.has(key) ? visitLeaves(field, "", visit) : visitValues(field, visit);
  });
}

/** Names each value as a variable would be named: `auth.adminPassword` is `auth_admin_Password`. */
function visitLeaves(data: unknown, path: string, visit: Visit): unknown {
  if (Array.isArray(data)) return data.map((item) => visitLeaves(item, path, visit));
  if (!isRecord(data)) return data == null ? data : visit(path.replace(/(?<=[a-z])(?=[A-Z])|\W+/g, "_"), String(data));
  const pairName = typeof data.name === "string" && "value" in data ? data.name : undefined;
  return mapFields(data, (field, key) => {
    if (pairName !== undefined && key === "name") return field;
    const name = key === "value" ? (pairName ?? key) : key;
    return visitLeaves(field, path ? `${path}_${name}` : name, visit);
  });
}

function mapFields(record: Record<string, unknown>, map: (field: unknown, key: string) => unknown): unknown {
  return Object.fromEntries(Object.entries(record).map(([key, field]) => [key, map(field, key)]));
}
