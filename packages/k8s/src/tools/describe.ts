import { hideKubeSecrets } from "@homelab/kube-api";
import { age, callOf, clip, diffFields, quote, type Row, type Section } from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { findObject } from "../find.js";
import { conditionsOf, controllerOf, createdAt, isKind, pathOf, podSpecOf } from "../model/objects.js";
import { containerStatuses } from "../model/pod-status.js";
import { showLabels } from "../model/selectors.js";
import type { AnyObject, Condition, Event, KubeObject, Pod, PodSpec } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { podsOf } from "../owners.js";
import { readUsage } from "../usage.js";
import { containerSections } from "../views/containers.js";
import { eventRow, eventsAbout, foldEvents } from "../views/events.js";
import { hasView, isBadCondition, viewOf } from "../views/kinds.js";
import { nodeRow } from "../views/nodes.js";
import { isPodInTrouble, podRow } from "../views/pods.js";
import { nameArgument, namespaceArgument, namespaceIn, readTool } from "./shared.js";

const PODS_SHOWN = 10;
const EVENTS_SHOWN = 8;
const FIELDS_SHOWN = 40;
const VOLUMES_WITHOUT_DATA = ["configMap", "secret", "projected", "downwardAPI", "emptyDir"];
const HAS_PODS = [
  "Pod",
  "Deployment",
  "StatefulSet",
  "DaemonSet",
  "ReplicaSet",
  "Job",
  "CronJob",
  "Service",
  "Node",
  "Namespace",
] as const;

export const describe = readTool({
  name: "k8s_describe",
  description: "What matters about one Kubernetes object, with its pods and events.",
  keywords: "details inspect status pod deployment service node image env probes",
  input: {
    name: nameArgument,
    kind: z.string().optional().describe("Default: a workload, pod, node or service"),
    namespace: namespaceArgument,
  },
  async run({ name, kind, namespace }, { client }) {
    const object = await findObject(client, name, { kind, namespace: await namespaceIn(client, namespace) });
    const [pods, events] = await Promise.all([
      isKind(object, ...HAS_PODS) ? podsOf(client, object) : [],
      eventsAbout(client, object),
    ]);
    const troubled = pods.filter(isPodInTrouble).sort((a, b) => createdAt(b) - createdAt(a));
    const shown = [...new Set([...troubled, ...pods])].slice(0, PODS_SHOWN);
    await maskSecretsOf(client, isKind(object, "Node") ? [] : [object, ...shown]);

    const owner = controllerOf(object);
    const facts = {
      ...(await factsOf(client, object, pods)),
      owner: owner && `${owner.kind} ${owner.name}`,
      labels: clip(showLabels(hideKubeSecrets(object.metadata.labels)), 300),
      deleting:
        object.metadata.deletionTimestamp && `yes, finalizers: ${object.metadata.finalizers?.join(", ") ?? "none"}`,
    };
    const hasRun =
      troubled[0] &&
      containerStatuses(troubled[0]).some(({ state, restartCount }) => restartCount > 0 || !state?.waiting);
    return {
      summary: `${object.kind} ${pathOf(object)}${createdAt(object) ? `, ${age(createdAt(object))} old` : ""}.`,
      sections: [
        { facts },
        { title: "Conditions", lines: conditionsOf(object).filter(isTelling).map(showCondition) },
        ...(isKind(object, "Pod") ? [] : [podSection(object, shown, pods.length)]),
        ...detailsOf(object, troubled[0]),
        eventSection(events),
      ],
      next: hasRun && object.metadata.namespace ? [callOf("k8s_logs", { name: pathOf(object) })] : undefined,
    };
  },
});

async function factsOf(client: Cluster, object: KubeObject, pods: Pod[]): Promise<Row> {
  if (isKind(object, "Pod")) {
    const { message, podIP } = object.status ?? {};
    return {
      ...podRow(object),
      pod: undefined,
      age: undefined,
      address: podIP,
      message: message && quote(message, 300),
    };
  }
  if (isKind(object, "Node")) {
    const use = (await readUsage(client, "nodes")).nodes.get(object.metadata.name);
    const { osImage, kernelVersion, containerRuntimeVersion } = object.status?.nodeInfo ?? {};
    const system = [osImage, kernelVersion, containerRuntimeVersion].filter(Boolean).join(", ");
    return { ...nodeRow(object, client.limitedTo("Pod") ? undefined : pods, use), system };
  }
  const { row } = (await viewOf(client, object, object.metadata.namespace))(object);
  if (isKind(object, "Service")) return { ...row, selects: showLabels(object.spec?.selector) };
  if (isKind(object, "PersistentVolumeClaim"))
    return { ...row, volume: object.spec?.volumeName, access: object.spec?.accessModes?.join(",") };
  if (!podSpecOf(object)) return row;
  return { ...row, image: undefined, revision: object.metadata.annotations?.["deployment.kubernetes.io/revision"] };
}

/** The containers' states already say why a pod is not ready. */
function isTelling(condition: Condition): boolean {
  if (
    /^(?:ContainersNot(?:Ready|Initialized)|PodCompleted|PodFailed|MinimumReplicasUnavailable)$/.test(
      condition.reason ?? "",
    )
  )
    return false;
  return (
    isBadCondition(condition) || (condition.status === "False" && /^(?:PodScheduled|Progressing)$/.test(condition.type))
  );
}

function showCondition({ type, status, reason, message, lastTransitionTime }: Condition): string {
  const lasting = lastTransitionTime && `for ${age(lastTransitionTime)}`;
  return [`${type}=${status}`, lasting, reason && `(${reason})`, message && quote(message, 400)]
    .filter(Boolean)
    .join(" ");
}

function podSection(object: KubeObject, shown: Pod[], total: number): Section {
  if (total === 0) return { facts: { pods: isKind(object, ...HAS_PODS) ? "none" : undefined } };
  const rows = shown.map((pod) => podRow(pod, object.metadata.namespace ? pod.metadata.name : pathOf(pod)));
  return { title: total > shown.length ? `Pods, ${shown.length} of ${total}` : undefined, rows };
}

function detailsOf(object: KubeObject, troubled?: Pod): Section[] {
  const spec = podSpecOf(object);
  if (spec) {
    // A workload is shown through its pod in trouble, whose states say what is wrong.
    const pod = isKind(object, "Pod") ? object : troubled;
    const placement = {
      facts: {
        "node selector": showLabels(spec.nodeSelector),
        storage: hasStorage(object, spec) ? undefined : "no persistent volume",
      },
    };
    const unmet = pod && pod !== object ? conditionsOf(pod).filter(isTelling).map(showCondition) : [];
    const heading = pod && pod !== object ? [`Of pod ${pod.metadata.name}:`, ...unmet] : [];
    return [placement, { lines: heading }, ...containerSections(pod?.spec ?? spec, pod && containerStatuses(pod))];
  }
  if (hasView(object) || isKind(object, "Node")) return [];
  const { apiVersion: _version, kind: _kind, metadata: _metadata, status, ...body } = object as AnyObject;
  const fields = diffFields<object>({}, { status: { ...status, conditions: undefined }, ...body }, hideKubeSecrets);
  const title =
    fields.length > FIELDS_SHOWN
      ? `${FIELDS_SHOWN} of ${fields.length} fields; k8s_manifest has the whole spec`
      : "Fields";
  return [{ title, quoted: fields.slice(0, FIELDS_SHOWN).map((line) => clip(line.slice("+ ".length))) }];
}

/** Whether anything that it writes can outlive a pod. */
function hasStorage(object: KubeObject, { volumes = [] }: PodSpec): boolean {
  const hasClaimTemplates = Boolean((object as AnyObject).spec?.volumeClaimTemplates);
  return hasClaimTemplates || volumes.some((volume) => !VOLUMES_WITHOUT_DATA.some((type) => type in volume));
}

function eventSection(events?: Event[]): Section {
  if (!events?.length) return { facts: { events: events ? "none" : "could not be read" } };
  const folds = foldEvents(events);
  const title = folds.length > EVENTS_SHOWN ? `Events, ${EVENTS_SHOWN} of ${folds.length}` : "Events";
  return { title, rows: folds.slice(0, EVENTS_SHOWN).map((fold) => eventRow(fold)) };
}
