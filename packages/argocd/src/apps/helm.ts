import { isDeepStrictEqual } from "node:util";
import { chartVariablesOf, hideChartValues } from "@homelab/kube-api";
import { diffFields, hideSecrets, isRecord, maskEnvSecrets } from "@homelab/mcp-core";
import type { Application, Source } from "../api/schemas.js";
import { showRepository, sourcesOf } from "./sources.js";

const HARMLESS_KEY = /(?:^|_)(?:tag|image|repository|registry|replicas|replica_count|cpu|memory|size|class_name)$/i;
const NAMING_KEY = /existing_|secret_(?:key_)?ref|(?:pull|external)_secrets|_(?:name|user|username|database)$/i;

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

/** Messages and logs may repeat an app's secret values. */
export async function maskHelmSecrets({ metadata, spec, status }: Application): Promise<void> {
  // Values such as `tls.secret` name a resource, and messages about it must stay readable.
  const ownNames = new Set([metadata.name, spec.destination.namespace, ...status.resources.map(({ name }) => name)]);
  const variables = chartVariablesOf(await parseValues(sourcesOf(spec)));
  maskEnvSecrets(
    variables.filter(([name, value]) => !HARMLESS_KEY.test(name) && !NAMING_KEY.test(name) && !ownNames.has(value)),
  );
}

/** The settings that differ between two lists of sources, apart from their revisions. */
export async function diffSources(before: Source[], after: Source[]): Promise<string[]> {
  const comparable = (sources: Source[]): unknown => {
    const plain = sources.map((source) => ({ ...source, repoURL: showRepository(source.repoURL), targetRevision: "" }));
    return plain.length === 1 ? plain[0] : { sources: plain };
  };
  const [was, is] = [comparable(before), comparable(after)];
  // Most syncs change only a revision, and parsing Helm values is slow.
  if (isDeepStrictEqual(was, is)) return [];
  return diffFields(await parseValues(was), await parseValues(is), (data) => hideSecrets(hideChartValues(data)));
}
