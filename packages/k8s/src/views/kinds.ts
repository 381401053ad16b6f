import { ago, clip, groupBy, type Row, some } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { conditionOf, conditionsOf, createdAt, isKind, podSpecOf } from "../model/objects.js";
import type { AnyObject, Condition, KnownKinds, KubeObject, Service } from "../model/types.js";
import { isPodInTrouble } from "./pods.js";

/** An object at a glance. Its name and age are added by whoever shows it. */
export interface Glance {
  row: Row;
  isProblem?: boolean;
}

export type View = (object: KubeObject) => Glance;
type ViewMaker<T> = (client: Cluster, namespace?: string) => Promise<(object: T) => Glance>;

const TIME_TO_START = 60_000;
const GOOD_WHEN_FALSE = /Pressure$|Unavailable$|Failed$|Failure$|Degraded$|Stalled$|Error$/;
const GOOD_WHEN_TRUE = /^(?:Ready|Available|Healthy|Established|Accepted|Programmed|ScalingActive|AbleToScale)$/;

export function isBadCondition({ type, status }: Condition): boolean {
  return GOOD_WHEN_FALSE.test(type) ? status === "True" : GOOD_WHEN_TRUE.test(type) && status !== "True";
}

function plain<T>(view: (object: T) => Glance): ViewMaker<T> {
  return async () => view;
}

function imagesOf(object: KubeObject): string {
  return some(podSpecOf(object)?.containers.map(({ image }) => image ?? "") ?? [], 2);
}

function replicas(object: KubeObject, ready = 0, desired = 1, updated = desired): Glance {
  const rollout = updated < desired ? `, ${updated} updated` : "";
  const isStuck = conditionOf(object, "Progressing")?.status === "False";
  return {
    row: { ready: `${ready}/${desired}${rollout}${isStuck ? ", rollout stuck" : ""}`, image: imagesOf(object) },
    isProblem: isStuck || (ready < desired && Date.now() - createdAt(object) > TIME_TO_START),
  };
}

function job(object: KnownKinds["Job"]): Glance {
  const ending = conditionsOf(object).find(
    ({ type, status }) => /^(?:Complete|Failed|Suspended)$/.test(type) && status === "True",
  );
  const isProblem = ending?.type === "Failed";
  const status = isProblem ? `Failed (${ending.reason})` : (ending?.type ?? "Running");
  return { row: { status, succeeded: `${object.status?.succeeded ?? 0}/${object.spec?.completions ?? 1}` }, isProblem };
}

function cronJob({ spec, status = {} }: KnownKinds["CronJob"]): Glance {
  const { lastScheduleTime: started, lastSuccessfulTime: succeeded = "", active = [] } = status;
  const row = {
    schedule: `${spec?.schedule}${spec?.suspend ? " (suspended)" : ""}`,
    "last run": started ? ago(started) : "never",
    "last success": succeeded ? ago(succeeded) : "never",
  };
  return { row, isProblem: !spec?.suspend && active.length === 0 && started !== undefined && succeeded < started };
}

async function services(client: Cluster, namespace?: string): Promise<(service: Service) => Glance> {
  const slices = await client.listIfAllowed("EndpointSlice", { namespace });
  const byService = groupBy(
    slices ?? [],
    ({ metadata }) => `${metadata.namespace}/${metadata.labels?.["kubernetes.io/service-name"]}`,
  );
  return ({ metadata, spec = {}, status }) => {
    const endpoints = (byService.get(`${metadata.namespace}/${metadata.name}`) ?? []).flatMap(
      (slice) => slice.endpoints ?? [],
    );
    // A dual-stack Service has each pod in two slices.
    const distinct = (some: typeof endpoints): number =>
      new Set(some.map((each) => each.targetRef?.name ?? each.addresses[0])).size;
    const ready = distinct(endpoints.filter(({ conditions }) => conditions?.ready !== false));
    const external = status?.loadBalancer?.ingress?.map(({ ip, hostname }) => ip ?? hostname).join(",");
    const isUnassigned = spec.type === "LoadBalancer" && !external;
    const tally = endpoints.length === 0 ? "none" : `${ready}/${distinct(endpoints)} ready`;
    const row = {
      type: spec.type,
      address: isUnassigned ? "pending" : external || spec.externalName || spec.clusterIP,
      ports: spec.ports?.map(showPort).join(","),
      endpoints: spec.externalName ? undefined : slices ? tally : "unknown",
    };
    return { row, isProblem: isUnassigned || Boolean(slices && spec.selector && !spec.externalName && ready === 0) };
  };
}

function showPort({
  port,
  targetPort = port,
  nodePort,
  protocol = "TCP",
}: NonNullable<NonNullable<Service["spec"]>["ports"]>[number]): string {
  const target = targetPort === port ? "" : `→${targetPort}`;
  return `${port}${target}${protocol === "TCP" ? "" : `/${protocol}`}${nodePort ? ` (node ${nodePort})` : ""}`;
}

function ingress({ spec = {} }: KnownKinds["Ingress"]): Glance {
  const routes = (spec.rules ?? []).flatMap(({ host = "*", http }) =>
    (http?.paths ?? []).map(({ path = "/", backend }) => {
      const port = backend.service?.port?.number ?? backend.service?.port?.name;
      return `${host}${path === "/" ? "" : path} → ${backend.service ? `${backend.service.name}:${port}` : backend.resource?.name}`;
    }),
  );
  return { row: { routes: some(routes, 8), tls: Boolean(spec.tls?.length), class: spec.ingressClassName } };
}

async function namespaces(client: Cluster): Promise<(namespace: KnownKinds["Namespace"]) => Glance> {
  const pods = await client.listIfAllowed("Pod");
  const byNamespace = groupBy(pods ?? [], ({ metadata }) => metadata.namespace);
  return ({ metadata, status }) => {
    const own = byNamespace.get(metadata.name) ?? [];
    const troubled = own.filter(isPodInTrouble).length;
    const isKnown = pods && (client.limitedTo("Pod") ?? metadata.name) === metadata.name;
    const tally = troubled > 0 ? `${own.length}, ${troubled} with problems` : own.length;
    return { row: { status: status?.phase, pods: isKnown ? tally : undefined }, isProblem: troubled > 0 };
  };
}

function anyKind(object: KubeObject): Glance {
  const bad = conditionsOf(object).find(isBadCondition);
  const telling = bad ?? conditionsOf(object).find(({ type }) => GOOD_WHEN_TRUE.test(type));
  const { phase, state } = (object as AnyObject).status ?? {};
  const stated = [phase, state].find((value) => typeof value === "string");
  const reason = bad?.reason ? ` (${clip(bad.reason, 60)})` : "";
  return { row: { status: telling ? `${telling.type}=${telling.status}${reason}` : stated }, isProblem: Boolean(bad) };
}

const VIEWS: { [Name in keyof KnownKinds]?: ViewMaker<KnownKinds[Name]> } = {
  Deployment: plain((it) => replicas(it, it.status?.readyReplicas, it.spec?.replicas, it.status?.updatedReplicas ?? 0)),
  StatefulSet: plain((it) => replicas(it, it.status?.readyReplicas, it.spec?.replicas)),
  ReplicaSet: plain((it) => replicas(it, it.status?.readyReplicas, it.spec?.replicas)),
  DaemonSet: plain((it) => replicas(it, it.status?.numberReady, it.status?.desiredNumberScheduled)),
  Job: plain(job),
  CronJob: plain(cronJob),
  Service: services,
  Ingress: plain(ingress),
  Namespace: namespaces,
  Secret: plain(({ type, data = {} }) => ({ row: { type, keys: some(Object.keys(data), 12) } })),
  ConfigMap: plain(({ data, binaryData }) => ({ row: { keys: some(Object.keys({ ...data, ...binaryData }), 12) } })),
  PersistentVolumeClaim: plain(({ spec, status }) => ({
    row: {
      status: status?.phase,
      size: status?.capacity?.storage ?? spec?.resources?.requests?.storage,
      class: spec?.storageClassName,
    },
    isProblem: status?.phase !== "Bound",
  })),
};

/** Whether a kind has columns of its own here. For the others, the API server's are better. */
export function hasView(sample: KubeObject): boolean {
  return isKind(sample, ...(Object.keys(VIEWS) as (keyof KnownKinds)[]));
}

/** How to show objects of the same kind as `sample`. */
export async function viewOf(client: Cluster, sample: KubeObject, namespace?: string): Promise<View> {
  const maker = hasView(sample) ? (VIEWS[sample.kind as keyof KnownKinds] as ViewMaker<KubeObject>) : plain(anyKind);
  return maker(client, namespace);
}
