import { type Entity, groupBy } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { conditionOf, podSpecOf, refOf } from "../model/objects.js";
import { isFinished, podStatus } from "../model/pod-status.js";
import type { KubeObject, Node, Pod, Service, Workload } from "../model/types.js";
import { APP_LISTS, appFinder, isUp, podsByApp, wantedReplicas, workloadsOf } from "../rules/apps.js";
import { claimsOf } from "../rules/claims.js";
import { isNodeReady } from "../rules/nodes.js";
import { named, type Observed, since } from "../rules/observed.js";
import { certificateFor, type Route, routesOf } from "../rules/routes.js";
import { nodesWantedBy } from "../rules/scheduling.js";
import { podsBehind, workloadsBehind } from "../rules/services.js";
import { endpointsOf, nodeIps, ownIps } from "./addresses.js";
import { entityOf, linksTo } from "./entities.js";
import { observe } from "./observe.js";
import { storageEntities } from "./storage-entities.js";

const LISTS = [
  ...APP_LISTS,
  "nodes",
  "services",
  "ingresses",
  "httpRoutes",
  "ingressRoutes",
  "certificates",
  "claims",
  "volumes",
  "longhornVolumes",
  "autoscalers",
  "fluxReleases",
  "reconciled",
  "veleroSchedules",
  "veleroLocations",
] as const;

/** The labels with which Flux marks what it has applied. */
const FLUX_LABELS: Record<string, string> = {
  Kustomization: "kustomize.toolkit.fluxcd.io",
  HelmRelease: "helm.toolkit.fluxcd.io",
};

export async function inventory(client: Cluster): Promise<Entity[]> {
  return entitiesOf((await observe(client, LISTS)).observed);
}

export function entitiesOf(observed: Observed): Entity[] {
  return [
    ...routesOf(observed).map((route) => routeEntity(observed, route)),
    ...observed.services.map((service) => serviceEntity(observed, service)),
    ...workloadsOf(observed).map((workload) => workloadEntity(observed, workload)),
    ...podEntities(observed),
    ...observed.nodes.map(nodeEntity),
    ...storageEntities(observed),
    ...observed.certificates.map((certificate) => {
      const isDown = !certificate.status?.notAfter || since(observed, certificate.status.notAfter) > 0;
      return entityOf(certificate, { state: isDown ? "not valid" : "valid", isDown });
    }),
    ...managerEntities(observed),
    ...[...observed.veleroSchedules, ...observed.veleroLocations].map((object) =>
      entityOf(object, { state: object.status?.phase }),
    ),
    // Every built-in API has an APIService, and nobody asks for those by name.
    ...observed.reconciled.filter(({ kind }) => kind !== "APIService").map((object) => entityOf(object)),
  ];
}

/** A workload's finished pods are history, and would pass for replicas that are down. */
function isCurrent(observed: Observed, pod: Pod): boolean {
  return !isFinished(pod) || podsByApp(observed).has(pod);
}

function routeEntity(observed: Observed, { object, urls, backends, tlsSecrets }: Route): Entity {
  const { namespace } = object.metadata;
  const services = backends.map((backend) => named(observed.services, backend.name, backend.namespace ?? namespace));
  const certificates = tlsSecrets.map((secret) => certificateFor(observed, secret, namespace));
  return entityOf(object, {
    identity: { url: urls },
    needs: [...linksTo("routes to", services), ...linksTo("uses", certificates)],
  });
}

function serviceEntity(observed: Observed, service: Service): Entity {
  const pods = podsBehind(observed, service).filter((pod) => !isFinished(pod));
  const apps = pods.length > 0 ? pods.map(appFinder(observed)) : workloadsBehind(observed, service);
  const ready = pods.filter((pod) => isUp(observed, pod)).length;
  const { selector, clusterIPs, externalName } = service.spec ?? {};
  const health = selector && !externalName ? { state: `${ready}/${pods.length} endpoints`, isDown: ready === 0 } : {};
  return entityOf(service, {
    ...health,
    identity: { ip: ownIps(service, observed.nodes), endpoint: endpointsOf(service) },
    privateIps: clusterIPs?.filter((ip) => ip !== "None"),
    needs: linksTo("routes to", apps),
  });
}

function workloadEntity(observed: Observed, workload: Workload): Entity {
  const pods = (podsByApp(observed).get(workload) ?? []).filter((pod) => !isFinished(pod));
  const wanted = wantedReplicas(workload);
  const ready = pods.filter((pod) => isUp(observed, pod)).length;
  const health =
    wanted === undefined
      ? {}
      : { state: wanted === 0 ? "scaled to 0" : `${ready}/${wanted} ready`, isDown: ready === 0 };
  // Each replica of a StatefulSet has claims of its own, which its pod links to.
  return entityOf(workload, {
    ...health,
    needs: [...linksTo("has", pods), ...linksTo("uses", usedBy(observed, workload))],
  });
}

function usedBy(observed: Observed, user: KubeObject): (KubeObject | undefined)[] {
  const secrets = (podSpecOf(user)?.volumes ?? []).flatMap(({ secret }) => secret?.secretName ?? []);
  return [
    ...claimsOf(observed, user).map(({ claim }) => claim),
    ...secrets.map((secret) => certificateFor(observed, secret, user.metadata.namespace)),
  ];
}

/** All that `podEntity` reads besides the pod. */
const POD_SURROUNDINGS = ["nodes", "claims", "volumes", "certificates"] as const;
const knownPods = new WeakMap<Observed["nodes"], { surroundings: unknown[]; entities: WeakMap<Pod, Entity> }>();

/** Pods are most of a large inventory, and few of them change between two calls. */
function podEntities(observed: Observed): Entity[] {
  const surroundings = POD_SURROUNDINGS.map((name) => observed[name]);
  let known = knownPods.get(observed.nodes);
  if (!known?.surroundings.every((list, index) => list === surroundings[index])) {
    known = { surroundings, entities: new WeakMap() };
    knownPods.set(observed.nodes, known);
  }
  const { entities } = known;
  return observed.pods
    .filter((pod) => isCurrent(observed, pod))
    .map((pod) => {
      const entity = entities.get(pod) ?? podEntity(observed, pod);
      entities.set(pod, entity);
      return entity;
    });
}

function podEntity(observed: Observed, pod: Pod): Entity {
  const { nodeName, hostNetwork } = pod.spec ?? {};
  const isDown = !isUp(observed, pod);
  const { status } = podStatus(pod);
  const node = nodeName ? named(observed.nodes, nodeName) : awaitedNode(observed, pod);
  return entityOf(pod, {
    state: isDown && status === "Running" ? "not ready" : status,
    isDown,
    privateIps: hostNetwork ? undefined : pod.status?.podIPs?.map(({ ip }) => ip),
    needs: [...linksTo("runs on", [node]), ...linksTo("uses", usedBy(observed, pod))],
  });
}

/** A pod that only nodes that are down could take is waiting for them. */
function awaitedNode(observed: Observed, pod: Pod): Node | undefined {
  if (observed.nodes.every(isNodeReady)) return undefined;
  const wanted = nodesWantedBy(observed, pod);
  return wanted.some(isNodeReady) ? undefined : wanted[0];
}

function nodeEntity(node: Node): Entity {
  const hostName = node.status?.addresses?.find(({ type }) => type === "Hostname")?.address;
  const isDown = !isNodeReady(node);
  return entityOf(node, {
    state: (isDown ? "not ready" : "ready") + (node.spec?.unschedulable ? ", cordoned" : ""),
    isDown,
    layer: "platform",
    identity: { uuid: node.status?.nodeInfo?.systemUUID, ip: nodeIps(node), host: [node.metadata.name, hostName] },
  });
}

function managerEntities(observed: Observed): Entity[] {
  const autoscalers = observed.autoscalers.map((autoscaler) => {
    const { kind, name } = autoscaler.spec?.scaleTargetRef ?? {};
    const manages = [{ ref: `k8s:${kind}/${autoscaler.metadata.namespace}/${name}` }];
    return entityOf(autoscaler, { manages, managesOnly: "replicas" });
  });
  const declared = [
    ...workloadsOf(observed),
    ...observed.services,
    ...observed.claims,
    ...routesOf(observed).map(({ object }) => object),
  ];
  const byManager = Object.entries(FLUX_LABELS).flatMap(([kind, prefix]) => [
    ...groupBy(
      declared,
      ({ metadata: { labels } }) => `k8s:${kind}/${labels?.[`${prefix}/namespace`]}/${labels?.[`${prefix}/name`]}`,
    ),
  ]);
  const managed = new Map(byManager);
  const releases = observed.fluxReleases.map((release) => {
    if (release.spec?.suspend) return entityOf(release, { state: "suspended" });
    const manages = (managed.get(refOf(release)) ?? []).map((object) => ({ ref: refOf(object) }));
    return entityOf(release, { state: conditionOf(release, "Ready")?.reason, manages });
  });
  return [...autoscalers, ...releases];
}
