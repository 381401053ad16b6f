import type { Cluster } from "../client.js";
import { controllerOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";

/** Warnings about whatever would put a change to this object's definition back. */
export function managerWarnings(object: KubeObject): string[] {
  const { labels = {}, annotations = {} } = object.metadata;
  const tracked = annotations["argocd.argoproj.io/tracking-id"]?.split(":")[0] ?? labels["argocd.argoproj.io/instance"];
  const owner = controllerOf(object);
  const managers = [
    // An application outside Argo CD's own namespace is written namespace_name.
    ["Argo CD app", tracked?.split("_").at(-1)],
    ["Flux HelmRelease", labels["helm.toolkit.fluxcd.io/name"]],
    ["Flux Kustomization", labels["kustomize.toolkit.fluxcd.io/name"]],
    [owner?.kind, owner?.controller && object.kind !== "Pod" ? owner.name : undefined],
  ].filter(([, name]) => name);
  if (managers.length > 0)
    return managers.map(([kind, name]) => `${kind} ${name} manages this and may put it back; change it there.`);
  const release = annotations["meta.helm.sh/release-name"];
  return release ? [`Helm release ${release} owns this, and its next upgrade may put it back.`] : [];
}

/** The same for the number of replicas, which a declaration leaves to the autoscaler if there is one. */
export async function replicaWarnings(client: Cluster, workload: KubeObject): Promise<string[]> {
  const { name, namespace } = workload.metadata;
  const autoscalers = (await client.listIfAllowed("HorizontalPodAutoscaler", { namespace })) ?? [];
  const own = autoscalers.find(
    ({ spec }) => spec?.scaleTargetRef.kind === workload.kind && spec.scaleTargetRef.name === name,
  );
  if (!own) return managerWarnings(workload);
  const range = `${own.spec?.minReplicas ?? 1} to ${own.spec?.maxReplicas}`;
  return [`The autoscaler ${own.metadata.name} sets the count (${range}), and will override any but 0.`];
}
