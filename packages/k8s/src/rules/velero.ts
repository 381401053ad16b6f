import { count, duration } from "@homelab/mcp-core";
import { createdAt } from "../model/objects.js";
import type { VeleroBackup, VeleroSchedule } from "./custom-kinds.js";
import { critical, saying, type Suspicion, warning } from "./finding.js";
import { DAY, HOUR, type Observed } from "./observed.js";
import { dueAfter } from "./schedule.js";

const SCHEDULE_LABEL = "velero.io/schedule-name";

export function startOf(backup: VeleroBackup): number {
  return Date.parse(backup.status?.startTimestamp ?? "") || createdAt(backup);
}

/** The finished backups of a schedule, or with none those that were made by hand. Newest first. */
export function backupsOf({ veleroBackups }: Observed, schedule?: VeleroSchedule): VeleroBackup[] {
  return veleroBackups
    .filter(({ metadata }) => metadata.labels?.[SCHEDULE_LABEL] === schedule?.metadata.name)
    .filter(({ status }) => /^Completed$|Failed/.test(status?.phase ?? ""))
    .sort((a, b) => startOf(b) - startOf(a));
}

/** Only Completed is clean. */
export function failureOf(backup: VeleroBackup | undefined): string | undefined {
  const { phase = "Completed", errors, failureReason, validationErrors } = backup?.status ?? {};
  if (phase === "Completed") return undefined;
  return saying(errors ? `${phase} with ${count(errors, "error")}` : phase, failureReason ?? validationErrors?.[0]);
}

export function veleroFindings(observed: Observed): Suspicion[] {
  const locations = observed.veleroLocations.filter(({ status }) => status?.phase === "Unavailable");
  const [manual] = backupsOf(observed);
  const manualFailure = manual && observed.now - startOf(manual) < DAY && failureOf(manual);
  return [
    ...locations.map((location) => critical(location, saying("unavailable", location.status?.message))),
    ...observed.veleroSchedules.flatMap((schedule) => scheduleFinding(observed, schedule) ?? []),
    ...(manualFailure ? [warning(manual, manualFailure)] : []),
  ];
}

function scheduleFinding(observed: Observed, schedule: VeleroSchedule): Suspicion | undefined {
  const { phase, validationErrors, lastBackup, lastSkipped } = schedule.status ?? {};
  if (schedule.spec?.paused) return undefined;
  if (phase === "FailedValidation") return critical(schedule, saying("invalid", validationErrors?.[0]));
  const backups = backupsOf(observed, schedule);
  const failure = failureOf(backups[0]);
  if (failure) {
    const clean = backups.find((backup) => !failureOf(backup));
    const record = clean ? `last success ${duration(observed.now - startOf(clean))} ago` : "no success on record";
    return critical(schedule, `${record}; latest backup ${failure}`);
  }
  const last = Math.max(...[lastBackup, lastSkipped].map((time) => Date.parse(time ?? "") || 0)) || createdAt(schedule);
  const due = dueAfter({ cron: schedule.spec?.schedule ?? "" }, last);
  if (!due || observed.now - due < HOUR) return undefined;
  return warning(
    schedule,
    `missed its schedule "${schedule.spec?.schedule}"; no backup for ${duration(observed.now - last)}`,
  );
}
