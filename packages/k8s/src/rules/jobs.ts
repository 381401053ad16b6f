import { duration, groupBy } from "@homelab/mcp-core";
import { conditionOf, controllerOf, createdAt, isKind } from "../model/objects.js";
import type { Pod } from "../model/types.js";
import { podsByApp, workloadsOf } from "./apps.js";
import { critical, saying, type Suspicion, type Trouble, warning } from "./finding.js";
import { type Kinds, MINUTE, type Observed, once, since, warningsOf } from "./observed.js";
import { dueAfter, neverFires } from "./schedule.js";
import { FAILURE_MATTERS_FOR, refusalOf, troublesOf } from "./workloads.js";

type Job = Kinds["jobs"];
type CronJob = Kinds["cronJobs"];

const LATENESS = 2 * MINUTE;

const jobsByOwner = once((jobs: readonly Job[]) =>
  groupBy(
    jobs.toSorted((a, b) => createdAt(b) - createdAt(a)),
    (job) => controllerOf(job)?.uid,
  ),
);

const hasFailed = (job: Job): boolean => conditionOf(job, "Failed")?.status === "True";
const hasSucceeded = (job: Job): boolean => conditionOf(job, "Complete")?.status === "True";
const isStartedByHand = (job: Job): boolean =>
  job.metadata.annotations?.["cronjob.kubernetes.io/instantiate"] === "manual";
const isActive = (job: Job): boolean => !hasFailed(job) && !hasSucceeded(job) && !job.spec?.suspend;

export function jobFindings(observed: Observed): Suspicion[] {
  return workloadsOf(observed).flatMap((workload) => {
    if (isKind(workload, "CronJob")) return cronJobFinding(observed, workload) ?? [];
    return (isKind(workload, "Job") && jobFinding(observed, workload)) || [];
  });
}

export function lastSuccessOf(observed: Observed, cronJob: CronJob): number | undefined {
  const succeeded = jobsByOwner(observed.jobs).get(cronJob.metadata.uid)?.find(hasSucceeded);
  const times = [cronJob.status?.lastSuccessfulTime, succeeded?.status?.completionTime];
  return Math.max(...times.map((time) => Date.parse(time ?? "") || 0)) || undefined;
}

/** Why a CronJob's latest run failed or cannot start. */
export function lastRunTrouble(observed: Observed, cronJob: CronJob): Trouble | undefined {
  const jobs = jobsByOwner(observed.jobs).get(cronJob.metadata.uid) ?? [];
  const pods = podsByApp(observed).get(cronJob) ?? [];
  const lastSuccess = lastSuccessOf(observed, cronJob) ?? 0;
  // The newest first: a run that is going well says nothing yet, so the one before it still counts.
  for (const job of jobs) {
    if (hasSucceeded(job) || (hasFailed(job) && createdAt(job) < lastSuccess)) return undefined;
    const trouble = runTrouble(
      observed,
      job,
      pods.filter((pod) => controllerOf(pod)?.uid === job.metadata.uid),
    );
    if (trouble) return trouble;
  }
  const { lastScheduleTime, active = [] } = cronJob.status ?? {};
  const isUnanswered = Date.parse(lastScheduleTime ?? "") > lastSuccess && since(observed, lastScheduleTime) > LATENESS;
  return isUnanswered && active.length === 0 && jobs.length === 0
    ? { problem: "found no Job that says why" }
    : undefined;
}

function runTrouble(observed: Observed, job: Job, pods: Pod[]): Trouble | undefined {
  const trouble = troublesOf(observed, pods).find(({ stage }) => stage !== "relapsed");
  if (isActive(job)) {
    const isRetrying = trouble?.stage === "failed" && (job.status?.failed ?? 0) < 2;
    const refused = job.status?.active ? undefined : refusalOf(observed, job);
    return (isRetrying ? undefined : trouble) ?? (refused ? { problem: refused } : undefined);
  }
  if (!hasFailed(job)) return undefined;
  const { reason, message } = conditionOf(job, "Failed") ?? {};
  if (reason === "DeadlineExceeded") return { problem: `passed its deadline of ${job.spec?.activeDeadlineSeconds}s` };
  return trouble ?? { problem: saying("its pods are gone", message ?? reason) };
}

function jobFinding(observed: Observed, job: Job): Suspicion | undefined {
  const trouble = runTrouble(observed, job, podsByApp(observed).get(job) ?? []);
  if (!trouble) return undefined;
  if (isActive(job)) return critical(job, trouble);
  const age = since(observed, conditionOf(job, "Failed")?.lastTransitionTime);
  return age < FAILURE_MATTERS_FOR
    ? warning(job, { ...trouble, problem: `failed ${duration(age)} ago; ${trouble.problem}` })
    : undefined;
}

function cronJobFinding(observed: Observed, cronJob: CronJob): Suspicion | undefined {
  if (cronJob.spec?.suspend) return undefined;
  const trouble = lastRunTrouble(observed, cronJob);
  if (!trouble) {
    const missed = missedRun(observed, cronJob);
    return missed ? warning(cronJob, missed) : undefined;
  }
  const lastSuccess = lastSuccessOf(observed, cronJob);
  const record = lastSuccess ? `failing, last success ${duration(observed.now - lastSuccess)} ago` : "never succeeded";
  return critical(cronJob, { ...trouble, problem: `${record}; ${trouble.problem}` });
}

function missedRun(observed: Observed, cronJob: CronJob): string | undefined {
  const { schedule: cron = "", timeZone, concurrencyPolicy } = cronJob.spec ?? {};
  const { lastScheduleTime, active: [running] = [] } = cronJob.status ?? {};
  if (neverFires(cron)) {
    // Such a date is also a way to keep a CronJob for runs by hand.
    const runs = (jobsByOwner(observed.jobs).get(cronJob.metadata.uid) ?? []).filter(isStartedByHand);
    const isRunByHand = runs.length > 0 || (!lastScheduleTime && lastSuccessOf(observed, cronJob) !== undefined);
    return isRunByHand ? undefined : `its schedule "${cron}" never fires: no such date. If that is meant, suspend it`;
  }
  const due = dueAfter({ cron, timeZone }, Date.parse(lastScheduleTime ?? "") || createdAt(cronJob));
  if (!due || observed.now - due < LATENESS) return undefined;
  const last = lastScheduleTime ? `last started ${duration(since(observed, lastScheduleTime))} ago` : "never started";
  const missed = `missed its schedule "${cron}", ${last}`;
  if (running && concurrencyPolicy === "Forbid") return `${missed}; Job ${running.name} still runs and forbids another`;
  return saying(missed, warningsOf(observed, cronJob)[0]?.message);
}
