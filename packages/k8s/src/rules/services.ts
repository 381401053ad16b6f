import { duration, groupBy, nearest, some } from "@homelab/mcp-core";
import { containersOf, controllerOf, isKind } from "../model/objects.js";
import { matchesSelector, showLabels } from "../model/selectors.js";
import type { Pod, Service, Workload } from "../model/types.js";
import { isLive, untilAppsChange, workloadsOf } from "./apps.js";
import { critical, saying, type Suspicion, warning } from "./finding.js";
import { type Observed, once, SECOND, since, warningsOf, within } from "./observed.js";

type Labels = Record<string, string>;

/** A Service is often made a moment before its pods or its address. */
const SETTLING = 20 * SECOND;

const podsByLabel = once((pods: readonly Pod[]) => {
  const index = new Map<string, Pod[]>();
  for (const pod of pods) {
    const { labels, namespace } = pod.metadata;
    for (const key in labels) {
      const label = `${namespace}/${key}=${labels[key]}`;
      if (!index.get(label)?.push(pod)) index.set(label, [pod]);
    }
  }
  return index;
});

const workloadsByNamespace = untilAppsChange((observed) =>
  groupBy(workloadsOf(observed), ({ metadata }) => metadata.namespace),
);

export function selectorOf({ spec }: Service): Labels | undefined {
  return spec?.type !== "ExternalName" && Object.keys(spec?.selector ?? {}).length > 0 ? spec?.selector : undefined;
}

export function podsBehind({ pods }: Observed, service: Service): Pod[] {
  const matchLabels = selectorOf(service) ?? {};
  const [fewest = []] = Object.entries(matchLabels)
    .map(([key, value]) => podsByLabel(pods).get(`${service.metadata.namespace}/${key}=${value}`) ?? [])
    .sort((a, b) => a.length - b.length);
  return fewest.filter(({ metadata }) => matchesSelector({ matchLabels }, metadata.labels));
}

/** The workloads whose pods a Service would select, whether or not they have any. */
export function workloadsBehind(observed: Observed, service: Service): Workload[] {
  const selector = selectorOf(service);
  if (!selector) return [];
  const { "statefulset.kubernetes.io/pod-name": podName, ...matchLabels } = selector;
  return (workloadsByNamespace(observed).get(service.metadata.namespace) ?? []).filter((workload) => {
    const template = isKind(workload, "CronJob") ? workload.spec?.jobTemplate.spec?.template : workload.spec?.template;
    return (
      matchesSelector({ matchLabels }, template?.metadata?.labels) &&
      (podName ?? `${workload.metadata.name}-`).startsWith(`${workload.metadata.name}-`)
    );
  });
}

export function serviceFindings(observed: Observed): Suspicion[] {
  return observed.services.flatMap((service) => {
    if (since(observed, service.metadata.creationTimestamp) < SETTLING) return [];
    return backendFinding(observed, service) ?? addressFinding(observed, service) ?? [];
  });
}

function backendFinding(observed: Observed, service: Service): Suspicion | undefined {
  const selector = selectorOf(service);
  if (!selector || !observed.sees("pods", service.metadata.namespace)) return undefined;
  const pods = podsBehind(observed, service);
  if (pods.length > 0) return portFinding(service, pods.filter(isLive));
  // A workload without pods is scaled to zero or has a finding of its own. An operator's Services may
  // select a role that no pod has, such as the replicas of a database with one instance.
  if (workloadsBehind(observed, service).length > 0 || controllerOf(service)) return undefined;
  if (!observed.sees("deployments", service.metadata.namespace)) return undefined;

  const miss = nearestMiss(within(observed.pods, service.metadata.namespace).filter(isLive), selector, service);
  if (miss) return critical(service, `no endpoints; ${miss}`);
  // Monitoring charts make headless Services for control-plane pods that k3s does not have.
  if (service.spec?.clusterIP === "None") return undefined;
  const elsewhere = observed.pods.find(({ metadata }) => matchesSelector({ matchLabels: selector }, metadata.labels));
  const hint = elsewhere ? `; such pods are in namespace ${elsewhere.metadata.namespace}` : "";
  return critical(service, `no endpoints; no pod has ${showLabels(selector)}${hint}`);
}

/** The labels that differ on the pod that was most likely meant. */
function nearestMiss(pods: Pod[], selector: Labels, service: Service): string | undefined {
  const wanted = Object.entries(selector);
  let best: { likeness: number; text: string } | undefined;
  for (const { metadata } of pods) {
    const labels = metadata.labels ?? {};
    const unmet = wanted.filter(([key, value]) => labels[key] !== value);
    const near = unmet.flatMap(([key, value]) => {
      const isSlip = labels[key] !== undefined && nearest(value, [labels[key]]).length > 0;
      const meant = isSlip ? key : Object.keys(labels).find((other) => labels[other] === value && !(other in selector));
      return meant ?? [];
    });
    const isNamesake = metadata.name.startsWith(`${service.metadata.name}-`);
    const likeness = 2 * (wanted.length - unmet.length) + near.length + Number(isNamesake);
    if (likeness < wanted.length || likeness <= (best?.likeness ?? 0)) continue;
    const shown = [...new Set([...unmet.map(([key]) => key), ...near])].filter((key) => key in labels);
    const has = shown.map((key) => `${key}=${labels[key]}`).join(",") || "no such label";
    best = { likeness, text: `selects ${showLabels(Object.fromEntries(unmet))}, nearest pod has ${has}` };
  }
  return best?.text;
}

function portFinding(service: Service, pods: Pod[]): Suspicion | undefined {
  const declared = pods.flatMap(({ spec }) => containersOf(spec).flatMap(({ ports }) => ports ?? []));
  const targets = (service.spec?.ports ?? []).map(({ port, targetPort }) => targetPort ?? port);
  const unmet = targets.filter(
    (target) => !declared.some(({ name, containerPort }) => target === name || target === containerPort),
  );
  if (pods.length === 0 || unmet.length === 0) return undefined;
  const ports = some(
    [...new Set(declared.map(({ name, containerPort }) => (name ? `${name} ${containerPort}` : `${containerPort}`)))],
    4,
  );
  const unknownName = unmet.find((target) => typeof target === "string");
  if (unknownName) {
    const problem = `targetPort ${unknownName} names no port of its pods, which declare ${ports || "none"}`;
    return unmet.length === targets.length ? critical(service, problem) : warning(service, problem);
  }
  // A port need not be declared to be open, so a number is doubted only when nothing speaks for it.
  const containers = pods[0]?.spec?.containers ?? [];
  if (
    unmet.length < targets.length ||
    service.spec?.clusterIP === "None" ||
    containers.some((container) => !container.ports)
  )
    return undefined;
  const mentioned = JSON.stringify([containers, pods[0]?.metadata.annotations]).match(/\d+/g);
  if (unmet.some((target) => mentioned?.includes(String(target)))) return undefined;
  return warning(service, `targetPort ${unmet.join(", ")} is probably wrong: its pods declare only ${ports}`);
}

function addressFinding(observed: Observed, service: Service): Suspicion | undefined {
  const { type, externalIPs } = service.spec ?? {};
  if (type !== "LoadBalancer" || service.status?.loadBalancer?.ingress?.length || externalIPs?.length) return undefined;
  const length = duration(since(observed, service.metadata.creationTimestamp));
  const [failure] = warningsOf(observed, service);
  const problem = "LoadBalancer has no address";
  return critical(
    service,
    failure ? saying(problem, failure.message) : `${problem}; no controller has given it one in ${length}`,
  );
}
