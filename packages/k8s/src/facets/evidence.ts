import { ago, causeIn, type Entity, levelOf, quote, withDeadline } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { eventTime, refOf } from "../model/objects.js";
import { containerStatuses } from "../model/pod-status.js";
import type { KubeObject, Pod } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { APP_LISTS, isUp, podsByApp } from "../rules/apps.js";
import { innermost } from "../rules/messages.js";
import type { Observed } from "../rules/observed.js";
import { observe, timeFor } from "./observe.js";
import { tailOf } from "./testimony.js";

const PATIENCE = 1200;
const LINES = 5000;

/** The latest warnings about one of this cluster's things, and the most telling error in its log. */
export async function evidence(client: Cluster, { ref }: Entity): Promise<string[]> {
  if (!ref.startsWith("k8s:")) return [];
  const { observed } = await observe(client, [...APP_LISTS, "events"]);
  const ofApp = [...podsByApp(observed)].find(([app]) => refOf(app) === ref)?.[1];
  const pods = ofApp ?? observed.pods.filter((pod) => refOf(pod) === ref);
  const pod = pods.findLast((each) => !isUp(observed, each)) ?? pods[0];
  if (!pod) return warningLines(observed, [ref]);
  const [lines] = await Promise.all([logOf(client, pod), maskSecretsOf(client, [pod])]);
  const errors = lines.filter((line) => levelOf(line) === "error");
  const cause = causeIn(errors.slice(-100));
  return [
    ...(cause ? [`log of ${pod.metadata.name}: ${quote(cause)}`] : []),
    ...warningLines(observed, [ref, refOf(pod)]),
  ];
}

async function logOf(client: Cluster, pod: Pod): Promise<string[]> {
  const started = containerStatuses(pod).filter(({ state, lastState }) => !state?.waiting || lastState?.terminated);
  const container =
    started.find(({ ready }) => !ready) ?? started.find(({ name }) => name === pod.spec?.containers[0]?.name);
  if (!container) return [];
  // The events are worth having even when the node does not answer.
  return withDeadline("The kubelet", timeFor(PATIENCE), () => tailOf(client, pod, container.name, false, LINES)).catch(
    () => [],
  );
}

function warningLines({ events }: Observed, refs: string[]): string[] {
  const warnings = events
    .filter(
      ({ type, reason, message = "" }) => type === "Warning" && reason !== "BackOff" && !/^Error: \w+$/.test(message),
    )
    .filter(({ involvedObject: { kind, ...metadata } }) => refs.includes(refOf({ kind, metadata } as KubeObject)))
    .sort((a, b) => eventTime(b) - eventTime(a));
  return warnings
    .filter((event, index) => warnings.findIndex(({ reason }) => reason === event.reason) === index)
    .slice(0, 2)
    .map((event) => {
      const times = event.series?.count ?? event.count ?? 1;
      const message = innermost((event.message ?? "").replace(/ (?:no new claims|preemption:).*/s, ""), 150);
      return `event ${event.reason}${times > 1 ? ` x${times}` : ""} ${ago(eventTime(event))}: ${quote(message, 150)}`;
    });
}
