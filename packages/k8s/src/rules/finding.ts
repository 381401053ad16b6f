import { callOf, didYouMean, type Finding, quote } from "@homelab/mcp-core";
import { pathOf, refOf } from "../model/objects.js";
import type { Container, ContainerStatus, KubeObject, Pod } from "../model/types.js";
import type { Observed } from "./observed.js";

/** One run of a container, whose log may say why it failed. */
export interface Run {
  container: string;
  /** The container has been started again since, or is waiting to be. */
  isPrevious: boolean;
  /** Tells this run from every other. */
  id: string;
}

/** Words that came from inside a pod. They are quoted only once its secrets are masked. */
export interface Testimony {
  pod: Pod;
  run?: Run;
  /** A probe's output or a termination message. */
  words?: string;
}

/** What is wrong with something, before it is known whose finding that is. */
export interface Trouble {
  problem: string;
  testimony?: Testimony;
  /** Where the fault lies, if not in the thing that suffers from it. */
  culprit?: KubeObject;
}

export type ContainerRule = (
  observed: Observed,
  pod: Pod,
  container: Container,
  status: ContainerStatus,
) => Trouble | undefined;

export interface Suspicion extends Finding {
  testimony?: Testimony;
}

const UNLABELLED = ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Pod"];
const LABELS: Record<string, string> = {
  PersistentVolumeClaim: "PVC",
  PersistentVolume: "PV",
  HorizontalPodAutoscaler: "HPA",
  ValidatingWebhookConfiguration: "webhook",
  MutatingWebhookConfiguration: "webhook",
  Schedule: "Velero schedule",
  Backup: "Velero backup",
  Volume: "Longhorn volume",
};

/** "media/plex" for an app, and "home/mosquitto (Service)" for anything else. */
export function subjectOf(object: KubeObject): string {
  return UNLABELLED.includes(object.kind)
    ? pathOf(object)
    : `${pathOf(object)} (${LABELS[object.kind] ?? object.kind})`;
}

export function describeCall(object: KubeObject): string {
  const [group = "", version] = object.apiVersion.split("/");
  const isCustom = version && group.includes(".") && !group.endsWith(".k8s.io");
  return callOf("k8s_describe", { name: pathOf(object), kind: isCustom ? `${object.kind}.${group}` : object.kind });
}

export function report(object: KubeObject, severity: Finding["severity"], trouble: Trouble | string): Suspicion {
  const {
    problem,
    testimony,
    culprit = object,
  }: Trouble = typeof trouble === "string" ? { problem: trouble } : trouble;
  const next = testimony?.run
    ? callOf("k8s_logs", { name: pathOf(testimony.pod), container: testimony.run.container })
    : describeCall(culprit);
  return { subject: subjectOf(object), problem, severity, about: { ref: refOf(culprit) }, next, testimony };
}

export const critical = (object: KubeObject, trouble: Trouble | string): Suspicion =>
  report(object, "critical", trouble);
export const warning = (object: KubeObject, trouble: Trouble | string): Suspicion => report(object, "warning", trouble);

const LONGEST_QUOTE = 160;

/** Our words, then Kubernetes' own if it has any. */
export function saying(ours: string, theirs: string | undefined): string {
  return theirs?.trim() ? `${ours}: ${quote(theirs, LONGEST_QUOTE)}` : ours;
}

/** "Service wep does not exist. Did you mean web?" */
export function absent(kind: string, name: string, others: readonly KubeObject[] = []): string {
  const hint = didYouMean(
    name,
    others.map(({ metadata }) => metadata.name),
  );
  return `${kind} ${name} does not exist${hint && `.${hint}`}`;
}
