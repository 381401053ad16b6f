import { isIP } from "node:net";
import { clip, type Identity } from "@homelab/mcp-core";
import type { Labels } from "./labels.js";

export interface Address {
  /** Set only when it means the same machine everywhere in the lab. */
  ip?: string;
  host?: string;
  endpoint?: string;
  url?: string;
  isLoopback?: boolean;
}

/** Most telling first: a workload's series also carry the `pod` of the exporter that made them. */
const KINDS_BY_LABEL = Object.entries({
  persistentvolumeclaim: "PersistentVolumeClaim",
  horizontalpodautoscaler: "HorizontalPodAutoscaler",
  deployment: "Deployment",
  statefulset: "StatefulSet",
  daemonset: "DaemonSet",
  cronjob: "CronJob",
  job_name: "Job",
  pod: "Pod",
});
const LOOPBACK = /^(?:127\.[\d.]+|::1|0\.0\.0\.0|localhost|host\.(?:docker|containers)\.internal)$/;
const DOCKER_BRIDGE = /^172\.17\./;

/** Reads an `instance` label: `host:port`, a bare name, or the URL that a prober checks. */
export function addressOf(instance = ""): Address {
  const isUrl = instance.includes("://");
  const text = isUrl ? instance : `tcp://${instance}`;
  if (!instance || !URL.canParse(text)) return {};
  const { hostname, port, protocol, host, pathname } = new URL(text);
  if (isUrl) return { url: `${protocol}//${host}${pathname}` };
  const name = hostname.replace(/^\[|\]$/g, "");
  const endpoint = port ? host : undefined;
  if (LOOPBACK.test(name)) return { endpoint, isLoopback: true };
  if (DOCKER_BRIDGE.test(name)) return { endpoint };
  return isIP(name) ? { endpoint, ip: name } : { endpoint, host: name };
}

/** The workload or container that the labels speak of, if any. */
function objectOf(labels: Labels): { ref: string; name: string } | undefined {
  const { namespace, node, name, job = "" } = labels;
  const isExportersPod = /exporter|kube-state-metrics/.test(job) && Boolean(labels.pod?.includes(job));
  for (const [label, kind] of KINDS_BY_LABEL) {
    if (!namespace || !labels[label] || (label === "pod" && isExportersPod)) continue;
    const path = `${namespace}/${labels[label]}`;
    return { ref: `k8s:${kind}/${path}`, name: path };
  }
  if (node) return { ref: `k8s:Node/${node}`, name: node };
  // Many exporters have a `name` label; only cAdvisor's is a container.
  const isCadvisor = labels.image !== undefined || /cadvisor|docker/.test(`${job} ${labels.id}`);
  const container = labels.container_name ?? (isCadvisor ? name : undefined);
  return container ? { ref: `docker:container/${container}`, name: `${container} (Docker)` } : undefined;
}

/** The keys by which other systems know what a target, series or alert is about. */
export function aboutOf(labels: Labels): Identity {
  const object = objectOf(labels);
  // Beside an object, `instance` is the exporter that reported on it. Proxmox has a `node` label too.
  if (object) return object.name === labels.node ? { ref: object.ref, host: labels.node } : { ref: object.ref };
  const { endpoint, ip, host, url } = addressOf(labels.instance);
  return { endpoint, ip, host, url };
}

/** What a person would call it. A bare address gets its name later, from the whole lab's address book. */
export function subjectOf(labels: Labels): string {
  const { instance, job, namespace, alertname } = labels;
  const object = objectOf(labels);
  if (object) return clip(object.name, 100);
  if (!instance) return clip([namespace, job].filter(Boolean).join("/") || alertname || "unlabelled", 100);
  const { isLoopback, url } = addressOf(instance);
  return clip(isLoopback && job ? `${job} (${instance})` : (url ?? instance), 100);
}
