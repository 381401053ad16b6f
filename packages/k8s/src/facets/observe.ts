import { clip, currentScope, groupBy, messageOf, some, withDeadline } from "@homelab/mcp-core";
import { type Cluster, isForbidden } from "../client.js";
import type { KubeObject } from "../model/types.js";
import type { Kinds, Lists, Observed } from "../rules/observed.js";

export const SOURCES: Record<keyof Kinds, string[]> = {
  pods: ["Pod"],
  nodes: ["Node"],
  events: ["Event"],
  namespaces: ["Namespace"],
  deployments: ["Deployment"],
  replicaSets: ["ReplicaSet"],
  statefulSets: ["StatefulSet"],
  daemonSets: ["DaemonSet"],
  revisions: ["ControllerRevision"],
  jobs: ["Job"],
  cronJobs: ["CronJob"],
  autoscalers: ["HorizontalPodAutoscaler"],
  services: ["Service"],
  ingresses: ["Ingress"],
  ingressClasses: ["IngressClass.networking.k8s.io"],
  webhookConfigurations: [
    "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
    "MutatingWebhookConfiguration.admissionregistration.k8s.io",
  ],
  claims: ["PersistentVolumeClaim"],
  volumes: ["PersistentVolume"],
  storageClasses: ["StorageClass"],
  httpRoutes: ["HTTPRoute.gateway.networking.k8s.io"],
  ingressRoutes: ["IngressRoute.traefik.io", "IngressRoute.traefik.containo.us"],
  middlewares: ["Middleware.traefik.io", "Middleware.traefik.containo.us"],
  certificates: ["Certificate.cert-manager.io"],
  longhornVolumes: ["Volume.longhorn.io"],
  veleroBackups: ["Backup.velero.io"],
  veleroSchedules: ["Schedule.velero.io"],
  veleroLocations: ["BackupStorageLocation.velero.io"],
  fluxReleases: ["Kustomization.kustomize.toolkit.fluxcd.io", "HelmRelease.helm.toolkit.fluxcd.io"],
  reconciled: [
    "APIService.apiregistration.k8s.io",
    "Gateway.gateway.networking.k8s.io",
    "Issuer.cert-manager.io",
    "ClusterIssuer.cert-manager.io",
    "GitRepository.source.toolkit.fluxcd.io",
    "HelmRepository.source.toolkit.fluxcd.io",
    "OCIRepository.source.toolkit.fluxcd.io",
    "ExternalSecret.external-secrets.io",
    "ClusterSecretStore.external-secrets.io",
    "SealedSecret.bitnami.com",
    "Cluster.postgresql.cnpg.io",
  ],
};

export const ALL_LISTS = Object.keys(SOURCES) as (keyof Kinds)[];

/** Lists that only add detail to a finding, or that usual read-only roles leave out: their lack is not worth a line. */
const MINOR_KINDS = [
  "IngressClass",
  "APIService",
  "Namespace",
  "ReplicaSet",
  "ValidatingWebhookConfiguration",
  "MutatingWebhookConfiguration",
];
const LIST_LIMIT = 3000;
/** Kept of the call's time, for what is done with the answers. */
const RESERVE = 400;

export interface Gap {
  what: string;
  error: unknown;
}

/** As long as wanted, or as long as the call can spare. */
export function timeFor(wanted: number): number {
  return Math.max(1, Math.min(wanted, currentScope().deadline - Date.now() - RESERVE));
}

/** Reads the named lists at once. The first is essential; any other that cannot be read is empty, and a gap. */
export async function observe(
  client: Cluster,
  names: readonly (keyof Kinds)[],
): Promise<{ observed: Observed; gaps: Gap[] }> {
  const gaps: Gap[] = [];
  const unread = new Set(ALL_LISTS.filter((name) => !names.includes(name)));
  const read = async (name: keyof Kinds, spelling: string): Promise<readonly KubeObject[]> => {
    if (name === names[0]) return client.list(spelling);
    try {
      return await withDeadline("The API server", timeFor(LIST_LIMIT), () => client.listIfInstalled(spelling));
    } catch (error) {
      unread.add(name);
      if (!MINOR_KINDS.includes(kindIn(spelling))) gaps.push({ what: kindIn(spelling), error });
      return [];
    }
  };
  const entries = await Promise.all(
    ALL_LISTS.map(async (name) => {
      const parts = unread.has(name) ? [] : await Promise.all(SOURCES[name].map((spelling) => read(name, spelling)));
      // A lone list is passed on as it is, since what is derived from it is remembered by its identity.
      return [name, parts.length === 1 ? parts[0] : parts.flat()];
    }),
  );
  const sees: Observed["sees"] = (name, namespace) =>
    !unread.has(name) &&
    SOURCES[name].every((spelling) => (client.limitedTo(kindIn(spelling)) ?? namespace) === namespace);
  return { observed: { ...(Object.fromEntries(entries) as Lists), now: Date.now(), sees }, gaps };
}

function kindIn(spelling: string): string {
  return spelling.split(".")[0] ?? spelling;
}

/** One phrase for each reason: "Node, StorageClass (not allowed)". */
export function describeGaps(gaps: Gap[]): string[] {
  const byReason = groupBy(gaps, ({ error }) => reasonOf(error));
  return [...byReason].map(
    ([reason, same]) => `${some([...new Set(same.map(({ what }) => what))].sort(), 4)} (${reason})`,
  );
}

function reasonOf(error: unknown): string {
  // A saved cluster refuses what it does not hold, so that nothing is taken to be missing.
  if (messageOf(error).includes("--demo-data")) return "not in the file";
  return isForbidden(error) ? "not allowed" : clip(messageOf(error), 80);
}
