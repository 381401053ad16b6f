import { readFileSync } from "node:fs";
import { isIPv6 } from "node:net";
import { dirname, join, resolve } from "node:path";
import { type Environment, isRecord, LabError, messageOf, notFound, some } from "@homelab/mcp-core";
import { parse, YAMLParseError } from "yaml";
import { kubeconfigFiles, type KubeSettings, SERVICE_ACCOUNT } from "./discover.js";

export interface ExecPlugin {
  command: string;
  apiVersion?: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  installHint?: string;
  provideClusterInfo?: boolean;
}

export type ClusterEntry = Record<string, unknown> & { server: string };
export type UserEntry = Record<string, unknown> & { exec?: ExecPlugin; tokenFile?: string; "token-file"?: string };

/** One context with its cluster and user, in the kubeconfig's own spelling and with absolute paths. */
export interface ChosenContext {
  name: string;
  namespace: string;
  cluster: ClusterEntry;
  user: UserEntry;
}

interface KubeconfigFile {
  folder: string;
  data: Record<string, unknown>;
}

type Section = "context" | "cluster" | "user";
const PATH_FIELDS = ["certificate-authority", "client-certificate", "client-key", "tokenFile", "token-file"];

/** Merges as kubectl does, where the first file to define a name wins; the client library refuses duplicates. */
export function chooseContext(settings: KubeSettings, env: Environment): ChosenContext {
  const paths = kubeconfigFiles(settings, env);
  if (paths.length === 0) return serviceAccountContext(env);
  const files = paths.map(readKubeconfig);
  const contexts = entriesOf(files, "context");
  const current = files.map(({ data }) => data["current-context"]).find(Boolean);
  const name = settings.context ?? (current ? String(current) : onlyContext([...contexts.keys()], paths));
  const context = entryNamed(contexts, "context", name);
  const cluster = entryNamed(entriesOf(files, "cluster"), "cluster", String(context.cluster));
  if (typeof cluster.server !== "string")
    throw new LabError("settings", `The cluster of context ${name} has no server`);
  // kubectl goes without credentials when the user is not defined, as is usual for `kubectl proxy`.
  const user = entriesOf(files, "user").get(String(context.user)) ?? {};
  return {
    name,
    namespace: String(context.namespace || "default"),
    cluster: { ...cluster, server: cluster.server },
    user,
  };
}

function onlyContext(names: string[], paths: string[]): string {
  if (names.length === 1) return names[0] as string;
  const fix = names.length > 0 ? `Set the context to one of ${some(names, 12)}.` : undefined;
  throw new LabError("settings", `${paths.join(", ")} has no current context`, { fix });
}

function readKubeconfig(path: string): KubeconfigFile {
  try {
    const data: unknown = parse(readFileSync(path, "utf8"), { uniqueKeys: false, logLevel: "error" });
    return { folder: dirname(path), data: isRecord(data) ? data : {} };
  } catch (error) {
    // The parser's own message quotes the line, which may hold a credential.
    const reason = error instanceof YAMLParseError ? `line ${error.linePos?.[0].line} is not YAML` : messageOf(error);
    throw new LabError("settings", `Cannot read the kubeconfig ${path}: ${reason}`);
  }
}

function entriesOf(files: KubeconfigFile[], section: Section): Map<string, Record<string, unknown>> {
  const entries = new Map<string, Record<string, unknown>>();
  for (const { folder, data } of files) {
    for (const entry of [data[`${section}s`]].flat().filter(isRecord)) {
      const [name, fields] = [String(entry.name), entry[section]];
      if (!entries.has(name)) entries.set(name, withAbsolutePaths(isRecord(fields) ? fields : {}, folder));
    }
  }
  return entries;
}

function entryNamed<T>(entries: Map<string, T>, section: Section, name: string): T {
  const entry = entries.get(name);
  if (entry) return entry;
  const { message, fix } = notFound(`kubeconfig ${section}`, name, [...entries.keys()]);
  throw new LabError("settings", message, { fix });
}

function withAbsolutePaths(fields: Record<string, unknown>, folder: string): Record<string, unknown> {
  const absolute = { ...fields };
  for (const name of PATH_FIELDS) if (fields[name]) absolute[name] = resolve(folder, String(fields[name]));
  const { exec } = fields;
  if (isRecord(exec) && /[\\/]/.test(String(exec.command)))
    absolute.exec = { ...exec, command: resolve(folder, String(exec.command)) };
  return absolute;
}

function serviceAccountContext({
  KUBERNETES_SERVICE_HOST: host = "",
  KUBERNETES_SERVICE_PORT: port,
}: Environment): ChosenContext {
  return {
    name: "in-cluster",
    namespace: readFileSync(join(SERVICE_ACCOUNT, "namespace"), "utf8").trim(),
    cluster: {
      server: `https://${isIPv6(host) ? `[${host}]` : host}:${port ?? 443}`,
      "certificate-authority": join(SERVICE_ACCOUNT, "ca.crt"),
    },
    user: { tokenFile: join(SERVICE_ACCOUNT, "token") },
  };
}
