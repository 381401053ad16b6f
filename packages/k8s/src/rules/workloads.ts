import { count, duration } from "@homelab/mcp-core";
import { conditionOf, controllerOf, createdAt, eventTime, isKind } from "../model/objects.js";
import type { KubeObject, Pod } from "../model/types.js";
import { type App, isLive, isUp, podsByApp, wantedReplicas, workloadsOf } from "./apps.js";
import { critical, report, saying, type Suspicion, type Trouble, warning } from "./finding.js";
import { refusal } from "./messages.js";
import { DAY, HOUR, MINUTE, type Observed, since, warningsOf } from "./observed.js";
import { endOf, podTrouble, type PodTrouble, STAGES } from "./pods.js";

/** A failed pod or Job stays until someone deletes it. After this long it is history. */
export const FAILURE_MATTERS_FOR = 3 * DAY;
/** Controllers retry a refused pod at least this often. */
const LONGEST_RETRY = 20 * MINUTE;
const SHUTDOWN_REASONS = ["Terminated", "Shutdown", "NodeShutdown", "NodeAffinity", "UnexpectedAdmissionError"];

/** One finding for each workload that should keep running, and for each pod without one. */
export function workloadFindings(observed: Observed): Suspicion[] {
  const pods = podsByApp(observed);
  const lasting = workloadsOf(observed).filter((workload) => !isKind(workload, "Job", "CronJob"));
  return [
    ...lasting.flatMap((workload) => workloadFinding(observed, workload, pods.get(workload) ?? []) ?? []),
    ...observed.pods.flatMap((pod) => (pods.has(pod) && barePodFinding(observed, pod)) || []),
  ];
}

/** The most telling first, and of those the newest pod's. */
export function troublesOf(observed: Observed, pods: readonly Pod[]): PodTrouble[] {
  return pods
    .flatMap((pod) => podTrouble(observed, pod) ?? [])
    .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || createdAt(b.pod) - createdAt(a.pod));
}

/** Why a controller's pods are not admitted. Only Deployments and ReplicaSets say so in their status. */
export function refusalOf(observed: Observed, workload: KubeObject): string | undefined {
  const condition = conditionOf(workload, "ReplicaFailure");
  if (condition?.status === "True") return refusal(condition.message);
  const event = warningsOf(observed, workload).find(({ reason }) => reason === "FailedCreate");
  return event && observed.now - eventTime(event) < LONGEST_RETRY ? refusal(event.message) : undefined;
}

function barePodFinding(observed: Observed, pod: Pod): Suspicion | undefined {
  const trouble = podTrouble(observed, pod);
  if (!trouble) return undefined;
  if (trouble.stage !== "failed")
    return report(pod, ["broken", "stranded"].includes(trouble.stage) ? "critical" : "warning", trouble);
  const age = since(observed, endOf(pod));
  // An operator replaces its failed pods, or reports on them itself.
  if (age > (controllerOf(pod) ? HOUR : FAILURE_MATTERS_FOR)) return undefined;
  return warning(pod, { ...trouble, problem: `failed ${duration(age)} ago; ${trouble.problem}` });
}

function workloadFinding(observed: Observed, workload: App, pods: Pod[]): Suspicion | undefined {
  const wanted = wantedReplicas(workload) ?? 0;
  const troubles = troublesOf(observed, pods);
  const broken = new Set(troubles.filter(({ stage }) => stage !== "relapsed").map(({ pod }) => pod));
  const serving = pods.filter((pod) => isUp(observed, pod) && !broken.has(pod));
  const isShort = serving.length < wanted;
  const withScale = (trouble: Trouble, isRollout: boolean): Suspicion => {
    if (serving.length === 0 && wanted > 0) return critical(workload, trouble);
    const share = isShort ? `${serving.length}/${wanted} ready; ` : "";
    return warning(workload, {
      ...trouble,
      problem: (isRollout ? "rollout stuck, old version still serves; " : share) + trouble.problem,
    });
  };

  const [worst] = troubles;
  if (worst?.stage === "broken" || worst?.stage === "stranded") {
    const isNewer = (pod: Pod): boolean =>
      revisionOf(pod) !== revisionOf(worst.pod) && createdAt(pod) <= createdAt(worst.pod);
    return withScale(worst, worst.stage === "broken" && serving.some(isNewer));
  }
  const lacksPods = pods.filter(isLive).length < wanted;
  const refused = lacksPods || conditionOf(workload, "ReplicaFailure") ? refusalOf(observed, workload) : undefined;
  if (refused) return withScale({ problem: refused }, !isShort);

  const leftover = troubles.find((trouble) => isWorthSaying(observed, trouble));
  if (leftover) {
    const trouble = describeLeftover(observed, leftover, troubles);
    return lacksPods ? withScale(trouble, false) : warning(workload, trouble);
  }
  const stall = stallOf(observed, workload, pods, isShort);
  return stall ? withScale({ problem: stall }, false) : undefined;
}

function revisionOf({ metadata: { labels } }: Pod): string | undefined {
  return labels?.["pod-template-hash"] ?? labels?.["controller-revision-hash"];
}

/** Pods that a node's restart left behind stay for ever and harm nothing. */
function isWorthSaying(observed: Observed, { stage, pod }: PodTrouble): boolean {
  if (stage !== "failed") return true;
  const reason = pod.status?.reason;
  return reason !== undefined && !SHUTDOWN_REASONS.includes(reason) && since(observed, endOf(pod)) < HOUR;
}

function describeLeftover(observed: Observed, trouble: PodTrouble, all: PodTrouble[]): Trouble {
  if (trouble.stage === "relapsed") return trouble;
  const pods = count(
    all.filter((other) => other.stage === trouble.stage && isWorthSaying(observed, other)).length,
    "pod",
  );
  const lead =
    trouble.stage === "failed" ? `lost ${pods}, last ${duration(since(observed, endOf(trouble.pod)))} ago;` : pods;
  return { ...trouble, problem: `${lead} ${trouble.problem}` };
}

/** What is left when no pod explains it. */
function stallOf(observed: Observed, workload: App, pods: Pod[], isShort: boolean): string | undefined {
  const progress = conditionOf(workload, "Progressing");
  if (progress?.reason === "ProgressDeadlineExceeded") return saying("rollout passed its deadline", progress.message);
  const isPaused = isKind(workload, "Deployment") && workload.spec?.paused;
  if (!isShort || pods.length > 0 || isPaused || !observed.sees("pods", workload.metadata.namespace)) return undefined;
  // A rollout that recreates its pods has none for a moment, but its controller has then seen the latest spec.
  const { observedGeneration = 0 } = (workload.status ?? {}) as { observedGeneration?: number };
  const isIgnored = observedGeneration < (workload.metadata.generation ?? 0);
  const isOld = since(observed, workload.metadata.creationTimestamp) > MINUTE;
  return isIgnored && isOld ? "has no pods, and its controller has not acted on it" : undefined;
}
