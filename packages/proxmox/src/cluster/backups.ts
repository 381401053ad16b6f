import { groupBy } from "@homelab/mcp-core";
import type * as z from "zod";
import * as shapes from "../api/shapes.js";
import type { Client, Topic } from "../client.js";
import type { Gaps } from "../gaps.js";
import {
  type BackupRun,
  readBackupRuns,
  readBackupTasks,
  readRunsSinceFailure,
  standingFailures,
} from "./backup-runs.js";
import type { Cluster } from "./cluster.js";
import type { Guest } from "./guest.js";

export type BackupJob = z.output<typeof shapes.backupJobs>[number] & { interval?: number };
export type Archive = z.output<typeof shapes.volumes>[number] & { storage: string; time: number };

export interface GuestBackups {
  guest: Guest;
  /** The enabled jobs that include it. */
  jobs: BackupJob[];
  /** Newest first. */
  archives: Archive[];
  lastSuccess?: number;
  failure?: BackupRun;
  interval?: number;
}

export interface Backups {
  /** Absent if they could not be read. */
  jobs?: BackupJob[];
  guests: GuestBackups[];
  /** Jobs that failed as a whole. */
  jobFailures: BackupRun[];
  /** Proxmox lists archives only to a token that may also make and delete them. */
  areArchivesHidden: boolean;
  /** Everything was read, so a guest without a backup here has none. */
  isComplete: boolean;
}

const INTERVALS: Topic<number | undefined> = { minutes: 24 * 60 };

export async function readBackups(client: Client, cluster: Cluster, gaps: Gaps): Promise<Backups> {
  const [jobs, listings, tasks] = await Promise.all([
    gaps.read("backup jobs", () => readJobsWithIntervals(client)),
    readArchives(client, cluster, gaps),
    readBackupTasks(client, cluster, gaps),
  ]);
  const archives = listings.flatMap((listing) => listing ?? []).sort((a, b) => b.time - a.time);
  const isAllListed = listings.length > 0 && !listings.includes(undefined);
  // An archive that is there beats a log that says one was made, since it may have been deleted.
  const trustsArchives = isAllListed && archives.length > 0;
  const runs = await (trustsArchives ? readRunsSinceFailure : readBackupRuns)(client, tasks, gaps);
  const successes = runs.filter(({ failure }) => !failure);
  const failures = standingFailures(runs);
  const archivesByGuest = groupBy(archives, ({ vmid }) => vmid);
  const guests = cluster.guests.map((guest): GuestBackups => {
    const own = archivesByGuest.get(guest.vmid) ?? [];
    const covering = jobs?.filter((job) => job.enabled && includes(job, guest)) ?? [];
    const logged = trustsArchives ? undefined : successes.find(({ vmid }) => vmid === guest.vmid);
    const intervals = covering.flatMap(({ interval }) => interval ?? []);
    return {
      guest,
      jobs: covering,
      archives: own,
      lastSuccess: Math.max(own[0]?.time ?? 0, logged?.time ?? 0) || undefined,
      failure: failures.find(({ vmid }) => vmid === guest.vmid),
      interval: intervals.length > 0 ? Math.min(...intervals) : undefined,
    };
  });
  return {
    jobs,
    guests,
    jobFailures: failures.filter(({ vmid }) => vmid === undefined),
    areArchivesHidden: isAllListed && archives.length === 0 && successes.length > 0,
    isComplete: jobs !== undefined && !listings.includes(undefined),
  };
}

export function readJobs(client: Client): Promise<BackupJob[]> {
  return shapes.shaped(shapes.backupJobs, client.api.cluster.backup.$get());
}

async function readJobsWithIntervals(client: Client): Promise<BackupJob[]> {
  const withInterval = async (job: BackupJob): Promise<BackupJob> => {
    const { schedule } = job;
    if (!schedule || !job.enabled) return job;
    return { ...job, interval: await client.memory(INTERVALS).get(schedule, () => longestPause(client, schedule)) };
  };
  return Promise.all((await readJobs(client)).map(withInterval));
}

/** The longest, so that a job for weekdays is not overdue on Sunday. Proxmox reads its own calendar syntax. */
async function longestPause(client: Client, schedule: string): Promise<number | undefined> {
  const answer = client.api.cluster.jobs["schedule-analyze"].$get({ schedule, iterations: 100 });
  const times = (await shapes.shaped(shapes.scheduledRuns, answer)).map(({ timestamp }) => timestamp * 1000);
  const pauses = times.slice(1).map((time, index) => time - (times[index] ?? time));
  return pauses.length > 0 ? Math.max(...pauses) : undefined;
}

export function includes(job: BackupJob, guest: Guest): boolean {
  const lists = (ids = ""): boolean => ids.split(/[,; ]+/).includes(String(guest.vmid));
  if (job.node && job.node !== guest.node) return false;
  if (job.pool) return job.pool === guest.pool;
  return job.all ? !lists(job.exclude) : lists(job.vmid);
}

/** One listing for each storage that holds backups, absent where it could not be read. */
function readArchives(client: Client, { storages }: Cluster, gaps: Gaps): Promise<(Archive[] | undefined)[]> {
  const listings = storages
    .filter(({ content }) => content.includes("backup"))
    .map(async ({ id, label, nodes: [node], state }) => {
      if (state !== "active") return void gaps.add(`archives on ${label}`, "the storage is not active");
      const volumes = await gaps.read(`archives on ${label}`, () =>
        shapes.shaped(shapes.volumes, client.node(node).storage.$(id).content.$get({ content: "backup" })),
      );
      return volumes?.map((volume) => ({ ...volume, storage: id, time: (volume.ctime ?? 0) * 1000 }));
    });
  return Promise.all(listings);
}
