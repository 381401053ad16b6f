import type { Backup, Identity } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { containersOf, podSpecOf, refOf } from "../model/objects.js";
import { matchesSelector } from "../model/selectors.js";
import type { KubeObject } from "../model/types.js";
import { APP_LISTS } from "../rules/apps.js";
import { claimsOf } from "../rules/claims.js";
import type { VeleroBackup, VeleroScope } from "../rules/custom-kinds.js";
import { critical, subjectOf } from "../rules/finding.js";
import { lastRunTrouble, lastSuccessOf } from "../rules/jobs.js";
import { type Kinds, named, type Observed, within } from "../rules/observed.js";
import { intervalOf } from "../rules/schedule.js";
import { backupsOf, failureOf, startOf } from "../rules/velero.js";
import { observe } from "./observe.js";
import { withTestimony } from "./testimony.js";

const BACKUP_WORDS =
  /back-?up|restic|borg|kopia|rclone|duplica(?:ti|cy|ity)|rsnapshot|pgbackrest|wal-g|(?:pg_?|mysql|mariadb-|mongo|db-)dump|snapshot save/i;

export async function backups(client: Cluster): Promise<Backup[]> {
  const lists = [
    ...APP_LISTS,
    "nodes",
    "events",
    "claims",
    "volumes",
    "storageClasses",
    "longhornVolumes",
    "veleroBackups",
    "veleroSchedules",
  ] as const;
  const { observed } = await observe(client, lists);
  const cronJobs = observed.cronJobs.filter(looksLikeBackup).map((cronJob) => fromCronJob(client, observed, cronJob));
  return [...(await Promise.all(cronJobs)), ...fromVelero(observed), ...fromLonghorn(observed)];
}

export function looksLikeBackup(cronJob: Kinds["cronJobs"]): boolean {
  const words = containersOf(podSpecOf(cronJob)).flatMap(({ image, command = [], args = [] }) => [
    image,
    ...command,
    ...args,
  ]);
  return BACKUP_WORDS.test([cronJob.metadata.name, ...words].join(" "));
}

function identitiesOf(objects: (KubeObject | undefined)[]): Identity[] {
  return objects.flatMap((object) => (object ? { ref: refOf(object) } : []));
}

async function fromCronJob(client: Cluster, observed: Observed, cronJob: Kinds["cronJobs"]): Promise<Backup> {
  const { schedule: cron = "", timeZone, suspend } = cronJob.spec ?? {};
  const trouble = lastRunTrouble(observed, cronJob);
  const { findings } = await withTestimony(client, trouble ? [critical(cronJob, trouble)] : []);
  return {
    subject: subjectOf(cronJob),
    covers: identitiesOf(claimsOf(observed, cronJob).map(({ claim }) => claim)),
    lastSuccess: lastSuccessOf(observed, cronJob),
    failure: findings[0]?.problem ?? (suspend ? "suspended" : undefined),
    interval: intervalOf({ cron, timeZone }, observed.now),
  };
}

export function fromVelero(observed: Observed): Backup[] {
  const outcomeOf = (runs: VeleroBackup[]): Pick<Backup, "lastSuccess" | "failure"> => {
    const clean = runs.find((run) => !failureOf(run));
    return { lastSuccess: clean && startOf(clean), failure: failureOf(runs[0]) };
  };
  const scheduled = observed.veleroSchedules.map((schedule) => ({
    subject: subjectOf(schedule),
    covers: identitiesOf(claimsCoveredBy(observed, schedule.spec?.template ?? {})),
    ...outcomeOf(backupsOf(observed, schedule)),
    interval: intervalOf({ cron: schedule.spec?.schedule ?? "" }, observed.now),
  }));
  const manual = backupsOf(observed).map((backup) => ({
    subject: subjectOf(backup),
    covers: identitiesOf(claimsCoveredBy(observed, backup.spec ?? {})),
    ...outcomeOf([backup]),
  }));
  return [...scheduled, ...manual];
}

/** The claims whose data, and not only whose manifest, a Velero backup takes. */
function claimsCoveredBy(observed: Observed, scope: VeleroScope): KubeObject[] {
  const { includedNamespaces = [], excludedNamespaces = [], includedResources = [], labelSelector = {} } = scope;
  const takesVolumes =
    includedResources.length === 0 || includedResources.some((name) => /^(?:\*|pvc?|persistentvolume.*)$/i.test(name));
  if (!takesVolumes || (scope.snapshotVolumes === false && !scope.defaultVolumesToFsBackup)) return [];
  const isAmong = (patterns: string[], namespace = ""): boolean =>
    patterns.some((pattern) =>
      pattern.endsWith("*") ? namespace.startsWith(pattern.slice(0, -1)) : pattern === namespace,
    );
  return observed.claims.filter((claim) => {
    const { namespace, labels } = claim.metadata;
    if (
      isAmong(excludedNamespaces, namespace) ||
      !(includedNamespaces.length === 0 || isAmong(includedNamespaces, namespace))
    )
      return false;
    // Velero can neither snapshot nor copy a hostPath volume, which is what k3s provisions by default.
    if (
      labels?.["velero.io/exclude-from-backup"] === "true" ||
      named(observed.volumes, claim.spec?.volumeName)?.spec?.hostPath
    )
      return false;
    const isSelected = ({ metadata }: KubeObject): boolean => matchesSelector(labelSelector, metadata.labels);
    const mounts = (pod: KubeObject): boolean => claimsOf(observed, pod).some((used) => used.claim === claim);
    return isSelected(claim) || within(observed.pods, namespace).some((pod) => isSelected(pod) && mounts(pod));
  });
}

export function fromLonghorn({ longhornVolumes, claims }: Observed): Backup[] {
  return longhornVolumes.flatMap(({ status }) => {
    const claim = named(claims, status?.kubernetesStatus?.pvcName, status?.kubernetesStatus?.namespace);
    if (!claim || !status?.lastBackupAt) return [];
    return {
      subject: `${claim.metadata.namespace}/${claim.metadata.name} (Longhorn)`,
      covers: identitiesOf([claim]),
      lastSuccess: Date.parse(status.lastBackupAt),
    };
  });
}
