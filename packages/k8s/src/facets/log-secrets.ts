import { groupBy, type LogOrigin } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { containersOf, podSpecOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";

/** A pod that is gone is stood in for by its successor, or by its CronJob, which name their containers alike. */
export async function maskSecretsOfLogs(client: Cluster, origins: LogOrigin[]): Promise<void> {
  const wanted = new Set(origins.flatMap(({ namespace = "*", names }) => names.map((name) => `${namespace}/${name}`)));
  const isWanted = (object: KubeObject): boolean => {
    const { name, namespace, labels = {} } = object.metadata;
    const containers = containersOf(podSpecOf(object)).map((container) => container.name);
    return [name, labels.app, labels["app.kubernetes.io/name"], ...containers].some(
      (own) => own && (wanted.has(`${namespace}/${own}`) || wanted.has(`*/${own}`)),
    );
  };
  const lists = await Promise.all([client.listIfAllowed("Pod"), client.listIfAllowed("CronJob")]);
  const writers = lists.flatMap((list): readonly KubeObject[] => list ?? []).filter(isWanted);
  // Each namespace has its own bound on the Secrets that are read.
  const byNamespace = groupBy(writers, ({ metadata }) => metadata.namespace);
  await Promise.all([...byNamespace.values()].map((objects) => maskSecretsOf(client, objects)));
}
