import {
  ago,
  type Backup,
  count,
  duration,
  type Entity,
  type Facets,
  type Finding,
  type Identity,
} from "@homelab/mcp-core";
import type { Condition, Repository } from "./client.js";
import { describeLock, isStale, type Lock, whatItBlocks } from "./locks.js";
import { type Series, shortId, type Snapshot } from "./series.js";

export const REPOSITORY_REF = "restic:repository";
const SIZES_KEPT = 7;

export const facets: Facets<Repository> = {
  async health({ client }) {
    const condition = await client.recentCondition();
    const snapshots = condition.series.flatMap((series) => series.snapshots);
    return {
      counts: [count(snapshots.length, "snapshot")],
      findings: findingsIn(condition),
      gaps: condition.unreadLocks > 0 ? [`${count(condition.unreadLocks, "lock")} not read`] : [],
    };
  },

  inventory: async ({ client }) => [repositoryEntity(client.name)],

  async backups({ client }) {
    const { series, locks } = await client.recentCondition();
    if (series.length === 0) return [{ subject: client.name, covers: [] }];
    const isBlocked = gravestStaleLock(locks)?.exclusive;
    return series.map(({ name, latest, interval, isOverdue, snapshots }): Backup => ({
      subject: name,
      covers: coveredBy(latest, client.settings.covers),
      lastSuccess: latest.time,
      failure: isBlocked && isOverdue ? "the repository has a stale lock" : undefined,
      interval,
      sizes: snapshots.slice(-SIZES_KEPT).flatMap((snapshot) => client.knownSize(snapshot) ?? []),
    }));
  },

  async changes(since, { client }) {
    const { series } = await client.recentCondition();
    const events = series.flatMap(({ name, snapshots }) =>
      snapshots
        .filter(({ time }) => time >= since.getTime())
        .map((snapshot) => ({
          time: snapshot.time,
          subject: name,
          what: `backed up as snapshot ${shortId(snapshot)}`,
          about: { ref: REPOSITORY_REF },
        })),
    );
    return { events, reach: "kept snapshots" };
  },
};

function gravestStaleLock(locks: Lock[]): Lock | undefined {
  const stale = locks.filter(isStale);
  return stale.find(({ exclusive }) => exclusive) ?? stale[0];
}

function findingsIn({ series, locks }: Condition): Finding[] {
  const lock = gravestStaleLock(locks);
  // An exclusive lock is why backups are overdue, so they are not problems of their own.
  const overdue = lock?.exclusive ? [] : series.filter(({ isOverdue }) => isOverdue);
  return [...(lock ? [lockFinding(lock, series[0])] : []), ...overdue.map(overdueFinding)];
}

function lockFinding(lock: Lock, newest?: Series): Finding {
  const last = newest && lock.exclusive ? `; last snapshot ${ago(newest.latest.time)}` : "";
  return {
    subject: "restic repository",
    problem: `a stale lock blocks ${whatItBlocks(lock)}${last}`,
    severity: lock.exclusive ? "critical" : "warning",
    about: { ref: REPOSITORY_REF },
    evidence: [describeLock(lock)],
    next: "restic_unlock",
  };
}

function overdueFinding({ name, latest, interval = 0 }: Series): Finding {
  return {
    subject: `${name} (restic)`,
    problem: `last snapshot ${ago(latest.time)}, expected every ${duration(interval)}`,
    severity: "warning",
    about: { ref: REPOSITORY_REF },
    next: "restic_status",
  };
}

function repositoryEntity(location: string): Entity {
  const host = /^(?:sftp|rest|s3):(?:\w*:?\/\/)?(?:[^@/]*@)?([\w.-]+)/.exec(location)?.[1];
  return {
    ref: REPOSITORY_REF,
    kind: "repository",
    name: "restic",
    needs: host ? [{ relation: "stored on", to: { host } }] : [],
    next: "restic_status",
  };
}

/** A backup of one folder does not protect its machine, so only `/` counts for the host. */
function coveredBy({ hostname, paths }: Snapshot, declared: Record<string, string[]>): Identity[] {
  return paths.flatMap((path) => {
    const volume = /\/docker\/volumes\/([^/]+)(?:\/_data)?$/.exec(path)?.[1];
    const refs = [...(declared[path] ?? []), ...(declared[`${hostname}:${path}`] ?? [])];
    if (volume) refs.push(`docker:volume/${volume}`);
    return [...refs.map((ref) => ({ ref })), ...(path === "/" ? [{ host: hostname }] : [])];
  });
}
