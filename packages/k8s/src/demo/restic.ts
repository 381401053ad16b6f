import { minutesAgo } from "@homelab/mcp-core/demo";
import type { KnownKinds, PodSpec } from "../model/types.js";
import { secret } from "./deploy.js";
import { condition, DAY, makeUnready, metadataOf, ownedBy, runningPod, suffixOf, timeAgo } from "./objects.js";
import type { Store } from "./store.js";

/** Minutes since the latest nightly run, which is on the hour and five hours back. */
const LAST_RUN = 5 * 60 + (minutesAgo(0) % 3_600_000) / 60_000;
const FAILED_RUNS = 3;

const POD: PodSpec = {
  restartPolicy: "Never",
  containers: [
    {
      name: "restic",
      image: "restic/restic:0.17.3",
      args: ["backup", "/data"],
      env: [{ name: "RESTIC_REPOSITORY", value: "sftp:backup@nas:/mnt/tank/restic" }],
      envFrom: [{ secretRef: { name: "restic" } }],
    },
  ],
};

/** A nightly backup whose last three runs found the repository locked. */
export function addRestic(store: Store): void {
  const cronJob = store.put<KnownKinds["CronJob"]>({
    apiVersion: "batch/v1",
    kind: "CronJob",
    metadata: metadataOf("backup", "restic", 90 * DAY),
    spec: {
      schedule: `0 ${new Date(minutesAgo(LAST_RUN - 1)).getUTCHours()} * * *`,
      timeZone: "Etc/UTC",
      failedJobsHistoryLimit: FAILED_RUNS,
      jobTemplate: { spec: { backoffLimit: 0, template: { spec: POD } } },
    },
    status: { lastScheduleTime: timeAgo(LAST_RUN), lastSuccessfulTime: timeAgo(LAST_RUN + FAILED_RUNS * DAY - 1) },
  });
  for (const each of secret({
    namespace: "backup",
    name: "restic",
    secrets: { RESTIC_PASSWORD: "canary-restic-repo-5d19" },
  }))
    store.put(each);
  for (let daysAgo = FAILED_RUNS; daysAgo >= 0; daysAgo--) addRun(store, cronJob, daysAgo);
}

function addRun(store: Store, cronJob: KnownKinds["CronJob"], daysAgo: number): void {
  const started = LAST_RUN + daysAgo * DAY;
  const hasFailed = daysAgo < FAILED_RUNS;
  const name = `restic-${29_000_000 - daysAgo * DAY}`;
  const ending = hasFailed
    ? {
        failed: 1,
        conditions: [
          condition(
            "Failed",
            "True",
            started - 1,
            "BackoffLimitExceeded",
            "Job has reached the specified backoff limit",
          ),
        ],
      }
    : { succeeded: 1, completionTime: timeAgo(started - 1), conditions: [condition("Complete", "True", started - 1)] };
  const job = store.put<KnownKinds["Job"]>({
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: metadataOf("backup", name, started, { ownerReferences: ownedBy(cronJob) }),
    spec: cronJob.spec?.jobTemplate.spec,
    status: { startTime: timeAgo(started), ...ending },
  });
  const metadata = metadataOf("backup", `${name}-${suffixOf(name, 5)}`, started, {
    labels: { "job-name": name },
    ownerReferences: ownedBy(job),
  });
  const pod = runningPod(metadata, { ...POD, nodeName: "k3s-2" }, `10.42.2.${100 + daysAgo}`);
  const exit = hasFailed ? { exitCode: 11, reason: "Error" } : { exitCode: 0, reason: "Completed" };
  makeUnready(pod, started - 1, {
    state: { terminated: { ...exit, startedAt: timeAgo(started), finishedAt: timeAgo(started - 1) } },
  });
  store.put({ ...pod, status: { ...pod.status, phase: hasFailed ? "Failed" : "Succeeded" } });
  const text = hasFailed
    ? "Fatal: unable to create lock in backend: repository is already locked exclusively"
    : "snapshot 4c1e9a07 saved";
  store.logs.set(`backup/${pod.metadata.name}/restic`, [{ time: minutesAgo(started - 1), text }]);
}
