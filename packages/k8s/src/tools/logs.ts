import {
  callOf,
  count,
  findOne,
  LabError,
  type LogAnswer,
  logArguments,
  type LogQuery,
  type LogSource,
  quote,
  readLogs,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { findObjects, onlyHit, RUNNING_THINGS } from "../find.js";
import { conditionOf, containersOf, controllerOf, createdAt, isKind, pathOf } from "../model/objects.js";
import { containerStatuses, isFinished, podStatus } from "../model/pod-status.js";
import type { ContainerStatus, KubeObject, Pod } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { podsOf } from "../owners.js";
import { describeState } from "../views/containers.js";
import { crashedLately, describeExit, isPodInTrouble, workloadNameOf } from "../views/pods.js";
import { nameArgument, namespaceArgument, namespaceIn, readTool } from "./shared.js";

interface LogRequest extends LogQuery {
  name: string;
  namespace?: string;
  container?: string;
  previous?: boolean;
}

/** One run of one container. */
interface Run {
  pod: Pod;
  status: ContainerStatus;
  previous: boolean;
}

const MOST_PODS = 8;

export const logs = readTool({
  name: "k8s_logs",
  description: "Logs of a pod or a whole workload: errors first, repeats folded.",
  keywords: "output tail errors crashed why",
  input: {
    name: nameArgument,
    namespace: namespaceArgument,
    container: z.string().optional().describe("Default: the failing or main one"),
    ...logArguments,
    previous: z.boolean().optional().describe("The run before the last restart. Default: added after a recent crash"),
  },
  async run(request, { client }) {
    return logsOf(client, { ...request, namespace: await namespaceIn(client, request.namespace) });
  },
});

export async function logsOf(
  client: Cluster,
  { name, namespace, container, previous, ...query }: LogRequest,
): Promise<LogAnswer> {
  const { subject, target, all } = await findPods(client, name, namespace);
  const pods = choosePods(target, all);
  const [first] = pods;
  if (!first)
    throw new LabError("not-found", `${subject} has no pods, and so no logs`, { fix: `See ${describeCall(target)}.` });

  await maskSecretsOf(client, pods);
  const named =
    container &&
    findOne(container, containersOf(first.spec), { what: `container in ${subject}`, names: (it) => [it.name] }).name;
  const runs = pods.flatMap((pod) => runsOf(pod, named || chooseContainer(pod), previous));
  if (runs.length === 0) {
    const why = whyNoRun(first, named || chooseContainer(first), previous);
    return { summary: `${subject} has no logs: ${why}.`, next: [describeCall(target)] };
  }
  const sources = runs.map((run) => sourceOf(client, run, runs));
  const answer = await readLogs(`${subject}${describeRuns(runs, all.length)}`, sources, query);
  const unread = containersOf(first.spec).filter((each) => !runs.some(({ status }) => status.name === each.name));
  const others =
    named || unread.length === 0 ? [] : [`Other containers: ${unread.map((each) => each.name).join(", ")}`];
  return { ...answer, sections: [...(answer.sections ?? []), { lines: others }] };
}

async function findPods(
  client: Cluster,
  name: string,
  namespace?: string,
): Promise<{ subject: string; target: KubeObject; all: Pod[] }> {
  const hits = await findObjects(client, name, {
    namespace,
    among: [...RUNNING_THINGS, ["Service"]],
    what: "workload or pod",
  });
  // Replicas are meant together, even when their workload cannot be listed or is an operator's own kind.
  const replicas = hits.filter((hit) => isKind(hit, "Pod")).filter(controllerOf);
  const [workload, ...others] = new Set(replicas.map((pod) => `${pod.metadata.namespace}/${workloadNameOf(pod)}`));
  if (hits.length > 1 && replicas.length === hits.length && others.length === 0)
    return { subject: `Pods of ${workload}`, target: replicas[0] as Pod, all: replicas };
  const target = onlyHit(name, hits);
  return {
    subject: `${target.kind} ${pathOf(target)}`,
    target,
    all: target.metadata.namespace ? await podsOf(client, target) : [],
  };
}

function describeCall(target: KubeObject): string {
  return callOf("k8s_describe", { name: pathOf(target), kind: target.kind });
}

/** A job's latest attempt. Of another workload, the pods in trouble and then the newest. */
function choosePods(target: KubeObject, pods: Pod[]): Pod[] {
  const newest = pods.toSorted((a, b) => createdAt(b) - createdAt(a));
  if (isKind(target, "CronJob", "Job")) {
    const started = newest.find((pod) => containerStatuses(pod).some(hasRun));
    return started ? [started] : newest.slice(0, 1);
  }
  const current = newest.some((pod) => !isFinished(pod)) ? newest.filter((pod) => !isFinished(pod)) : newest;
  return current.sort((a, b) => Number(isPodInTrouble(b)) - Number(isPodInTrouble(a))).slice(0, MOST_PODS);
}

function hasRun({ state, lastState }: ContainerStatus): boolean {
  return Boolean(state?.running ?? state?.terminated ?? lastState?.terminated);
}

function chooseContainer(pod: Pod): string {
  const statuses = containerStatuses(pod).filter(
    (status) => hasRun(status) && status.state?.terminated?.exitCode !== 0,
  );
  const main =
    pod.metadata.annotations?.["kubectl.kubernetes.io/default-container"] ?? pod.spec?.containers[0]?.name ?? "";
  const crashed = statuses.find((status) => !status.state?.running || crashedLately(status));
  const unready = statuses.filter(({ ready }) => !ready);
  return (crashed ?? unready.find(({ name }) => name === main) ?? unready[0])?.name ?? main;
}

function runsOf(pod: Pod, container: string, previous?: boolean): Run[] {
  const status = containerStatuses(pod).find(({ name }) => name === container);
  if (!status || !hasRun(status)) return [];
  const [earlier, latest] = [
    { pod, status, previous: true },
    { pod, status, previous: false },
  ];
  if (previous) return status.lastState?.terminated ? [earlier] : [];
  // While a container waits to be restarted, its latest log is already that of the run that crashed.
  return previous === undefined && status.state?.running && crashedLately(status) ? [earlier, latest] : [latest];
}

function whyNoRun(pod: Pod, container: string, previous?: boolean): string {
  const status = containerStatuses(pod).find(({ name }) => name === container);
  if (previous && status && hasRun(status)) return `container ${container} has no previous run`;
  const unscheduled = conditionOf(pod, "PodScheduled")?.message ?? pod.status?.message;
  const state = status
    ? describeState(status)
    : `${podStatus(pod).status}${unscheduled ? ` ${quote(unscheduled)}` : ""}`;
  return `container ${container} has not started, ${state}`;
}

function sourceOf(client: Cluster, { pod, status, previous }: Run, runs: Run[]): LogSource {
  const parts = [
    runs.some((run) => run.pod !== pod) && pod.metadata.name.split("-").at(-1),
    runs.some((run) => run.status.name !== status.name) && status.name,
    previous && "previous run",
  ];
  return client.logSource(pod, status.name, { previous, label: parts.filter(Boolean).join(" ") || "current run" });
}

/** " (2 pods, container app, last run ended with exit 1)". */
function describeRuns(runs: Run[], podCount: number): string {
  const { pod, status, previous } = runs[0] as Run;
  const read = new Set(runs.map((run) => run.pod)).size;
  const ended = previous || status.state?.waiting ? status.lastState?.terminated : status.state?.terminated;
  const notes = [
    podCount > 1 && (read < podCount ? `${read} of ${podCount} pods` : count(read, "pod")),
    containersOf(pod.spec).length > 1 && `container ${[...new Set(runs.map((run) => run.status.name))].join(", ")}`,
    ended && `${previous ? "previous" : "last"} run ended: ${describeExit(ended)}`,
  ].filter(Boolean);
  return notes.length > 0 ? ` (${notes.join(", ")})` : "";
}
