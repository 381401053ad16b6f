import { isSecretName, maskEnvSecrets, maskSecrets, shownEnvValue, MASK } from "@homelab/mcp-core";
import { type Cluster, isForbidden } from "./client.js";
import { containersOf, podSpecOf } from "./model/objects.js";
import type { Container, KubeObject, PodSpec } from "./model/types.js";

interface Source {
  kind: "Secret" | "ConfigMap";
  name: string;
  namespace?: string;
}

/** Bounds the requests of one call. Values written in a spec are always masked. */
const MOST_SOURCES = 60;
/** Operators keep these beside a password. They are often the app's own name, which must stay readable. */
const IDENTIFIER_KEY = /(?:^|[_.-])(?:user|username|db|dbname|database|name|namespace)$/i;
const SECRET_FLAG = /^--?([\w.-]+)(?:=(.+))?$/s;

/**
 * Masks, in this call's answer, the secrets of these pods or workloads: those in their environment and on their
 * command lines, and those in the Secrets and ConfigMaps that they use, as far as this user may read them.
 */
export async function maskSecretsOf(client: Cluster, objects: readonly KubeObject[]): Promise<void> {
  const sources = new Map<string, Source>();
  for (const object of objects) {
    const spec = podSpecOf(object);
    for (const container of containersOf(spec)) {
      maskEnvSecrets((container.env ?? []).map(({ name, value }) => [name, value]));
      maskSecrets(secretArguments(container));
    }
    const { namespace } = object.metadata;
    for (const source of sourcesOf(spec))
      sources.set(`${source.kind}/${namespace}/${source.name}`, { ...source, namespace });
  }
  await Promise.all([...sources.values()].slice(0, MOST_SOURCES).map((source) => maskSource(client, source)));
}

function secretArguments({ command = [], args = [] }: Container): (string | undefined)[] {
  return [...command, ...args].map((word, index, words) => {
    const [, flag, value = words[index + 1]] = SECRET_FLAG.exec(word) ?? [];
    return flag && isSecretName(flag) && !/^(?:[-/$]|true$|false$)/.test(value ?? "") ? value : undefined;
  });
}

function sourcesOf(spec?: PodSpec): Source[] {
  const containers = containersOf(spec);
  const variables = containers.flatMap(({ env }) => env ?? []).map(({ valueFrom }) => valueFrom);
  const imports = containers.flatMap(({ envFrom }) => envFrom ?? []);
  const volumes = spec?.volumes ?? [];
  const named = (kind: Source["kind"], names: (string | undefined)[]): Source[] =>
    names.flatMap((name) => (name ? { kind, name } : []));
  return [
    ...named(
      "Secret",
      variables.map((from) => from?.secretKeyRef?.name),
    ),
    ...named(
      "Secret",
      imports.map((from) => from.secretRef?.name),
    ),
    ...named(
      "Secret",
      volumes.map((volume) => volume.secret?.secretName),
    ),
    ...named(
      "Secret",
      volumes.flatMap(({ projected }) => projected?.sources ?? []).map(({ secret }) => secret?.name),
    ),
    ...named(
      "ConfigMap",
      variables.map((from) => from?.configMapKeyRef?.name),
    ),
    ...named(
      "ConfigMap",
      imports.map((from) => from.configMapRef?.name),
    ),
  ];
}

async function maskSource(client: Cluster, { kind, name, namespace }: Source): Promise<void> {
  const source = await client.get(kind, name, namespace).catch((error: unknown) => {
    if (!isForbidden(error)) throw error;
  });
  const entries = Object.entries(source?.data ?? {});
  if (kind === "ConfigMap") return maskEnvSecrets(entries);
  const decoded = entries.map(([key, value]) => [key, Buffer.from(value, "base64").toString().trim()] as const);
  maskEnvSecrets(decoded);
  // Whatever its key is called, a value in a Secret is secret, unless it is plainly a host, port or the like.
  const hidden = decoded.filter(([key, value]) => !IDENTIFIER_KEY.test(key) && shownEnvValue(key, value) === MASK);
  maskSecrets(hidden.map(([, value]) => value));
}
