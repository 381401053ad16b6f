import { ago, type Answer, bytes, callOf, list, quote, type Row, type Section } from "@homelab/mcp-core";
import { readTool } from "../client.js";
import { type BackupJob, type Backups, type GuestBackups, includes, readBackups } from "../cluster/backups.js";
import { readCluster } from "../cluster/cluster.js";
import { findGuest, type Guest, labelOf } from "../cluster/guest.js";
import { Gaps } from "../gaps.js";
import { guestName } from "./arguments.js";

/** A run takes time, and one may be skipped while another is going. */
const OVERDUE_AFTER_INTERVALS = 1.5;

export const backups = readTool({
  name: "proxmox_backups",
  description: "Backup jobs, each guest's last backup and the guests with none; for one guest, its archives.",
  keywords: "vzdump pbs schedule unprotected not backed up restore points overdue",
  input: { name: guestName.optional() },
  async run({ name }, { client }) {
    const cluster = await readCluster(client);
    const only = name ? findGuest(cluster.guests, name) : undefined;
    const gaps = new Gaps();
    const all = await readBackups(client, cluster, gaps);
    if (all.areArchivesHidden) {
      gaps.add(
        "archives",
        "none is visible (that needs VM.Backup and Datastore.AllocateSpace), so times are from task logs",
      );
    }
    const entry = all.guests.find(({ guest }) => guest === only);
    const answer = entry ? ofGuest(entry, all) : ofAll(all, cluster.guests);
    return { ...answer, sections: [...(answer.sections ?? []), gaps.section] };
  },
});

function ofAll(all: Backups, guests: Guest[]): Answer {
  const entries = all.guests.filter(({ guest, lastSuccess }) => !guest.isTemplate || lastSuccess);
  const toRow = (entry: GuestBackups): Row => ({
    guest: labelOf(entry.guest),
    last: entry.lastSuccess && ago(entry.lastSuccess),
    size: entry.archives[0]?.size && bytes(entry.archives[0].size),
    kept: entry.archives.length || undefined,
    problem: problemOf(entry, all),
  });
  const answer = list("guests to back up", entries, toRow, {
    isProblem: (entry) => problemOf(entry, all) !== undefined,
    group: { by: "job", of: ({ jobs }) => jobs[0]?.id ?? "none" },
  });
  const failures = all.jobFailures.map(
    ({ task, time, failure = "" }) => `${task.node} ${ago(time)}: ${quote(failure)}`,
  );
  const sections = [
    { title: "Failed jobs", lines: failures },
    ...(answer.sections ?? []),
    jobSection(all.jobs, guests),
  ];
  return { ...answer, sections };
}

function ofGuest(entry: GuestBackups, all: Backups): Answer {
  const { guest, lastSuccess, archives, failure } = entry;
  const state = [lastSuccess && `last backup ${ago(lastSuccess)}`, problemOf(entry, all)].filter(Boolean).join("; ");
  const rows = archives.map((archive) => ({
    taken: ago(archive.time),
    storage: archive.storage,
    size: archive.size && bytes(archive.size),
    verified: archive.verification?.state,
    protected: archive.protected || undefined,
  }));
  return {
    summary: `${labelOf(guest)}: ${state || "a template with no backup"}.`,
    sections: [{ title: "Archives", rows }, jobSection(entry.jobs)],
    next: failure && [callOf("proxmox_tasks", { upid: failure.task.upid })],
  };
}

function problemOf(
  { guest, jobs, lastSuccess, failure, interval, archives }: GuestBackups,
  all: Backups,
): string | undefined {
  if (failure) return `failed ${ago(failure.time)}: ${quote(failure.failure ?? "", 120)}`;
  if (archives[0]?.verification?.state === "failed") return "the newest archive failed verification";
  if (guest.isTemplate) return undefined;
  const isInNoJob = all.jobs !== undefined && jobs.length === 0;
  if (!lastSuccess) {
    const none = all.isComplete && !all.areArchivesHidden ? "no backup" : "no backup found";
    return isInNoJob ? `${none}, in no job` : none;
  }
  if (isInNoJob) return "in no job";
  return interval && Date.now() - lastSuccess > interval * OVERDUE_AFTER_INTERVALS ? "overdue" : undefined;
}

function jobSection(jobs: BackupJob[] = [], guests?: Guest[]): Section {
  const rows = jobs.map((job) => ({
    job: job.id,
    schedule: job.schedule,
    to: job.storage,
    guests: guests?.filter((guest) => includes(job, guest)).length,
    next: job.enabled ? job["next-run"] && ago(job["next-run"] * 1000) : "disabled",
  }));
  return { title: "Jobs", rows };
}
