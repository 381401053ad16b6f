import { callOf, count, type Finding, groupBy, isLabError, messageOf } from "@homelab/mcp-core";
import { askEach, type Failure } from "../apps/ask.js";
import type { Jellyfin } from "../apps/jellyfin.js";
import type { Stack } from "../client.js";
import { conditionOf, describeCondition, isFinished } from "../downloads/condition.js";
import { type Download, joinDownloads, ownerOf } from "../downloads/download.js";
import { compareWithVpn, examineGluetun, examineQbittorrent } from "./network.js";
import { finding, type Report } from "./report.js";
import { examineArr, examineProwlarr, isAboutIndexers } from "./servarr.js";

export interface Examination {
  reports: Report[];
  findings: Finding[];
  /** Apps that answered, but not with what was asked. Those that are down are findings. */
  unknown: Failure[];
  /** Absent if no app that has a queue answered. */
  queue?: Download[];
}

/** Asks every app how it is, and judges the pipeline as a whole. */
export async function examine(stack: Stack): Promise<Examination> {
  const rounds = await Promise.all([
    askEach([stack.gluetun], examineGluetun),
    askEach([stack.prowlarr], examineProwlarr),
    askEach([stack.qbittorrent], examineQbittorrent),
    askEach(stack.arrs, examineArr),
    askEach([stack.jellyfin], examineJellyfin),
  ]);
  const [vpns, prowlarrs, clients, arrs, players] = rounds;
  const [vpn] = vpns.answers;
  const compared = clients.answers.map((client) => (vpn ? compareWithVpn(client, vpn) : client));
  const failures = rounds.flatMap((round) => round.failures);
  const queue = joinDownloads(arrs.answers, compared[0]?.torrents ?? []).filter((download) => !isFinished(download));

  // The *arrs repeat what is wrong with the apps that they use.
  const indexersFail =
    prowlarrs.failures.some(isDown) || prowlarrs.answers.some(({ findings }) => findings.some(isAboutIndexers));
  const isEcho = (seen: Finding): boolean =>
    (indexersFail && isAboutIndexers(seen)) ||
    (clients.failures.some(isDown) && (seen.topic ?? "").startsWith("DownloadClient") && /qbit/i.test(seen.problem));
  const libraries = arrs.answers.map((arr) => ({ ...arr, findings: arr.findings.filter((seen) => !isEcho(seen)) }));

  const reports: Report[] = [...vpns.answers, ...prowlarrs.answers, ...compared, ...libraries, ...players.answers];
  return {
    reports,
    findings: [
      ...failures.filter(isDown).map(downFinding),
      ...reports.flatMap(({ findings }) => findings),
      ...stuckFindings(queue),
    ],
    unknown: failures.filter((failure) => !isDown(failure)),
    queue: compared.length + libraries.length > 0 ? queue : undefined,
  };
}

async function examineJellyfin(app: Jellyfin): Promise<Report> {
  const [info, streams] = await Promise.all([app.info(), app.streams()]);
  const notes = info.HasPendingRestart ? ["it waits for a restart"] : [];
  return { app, version: info.Version, facts: [`${streams.length} playing`], findings: [], notes };
}

function isDown({ error }: Failure): boolean {
  return isLabError(error, "unreachable");
}

/** A symptom, so that core files it under the pod or container that is the cause. */
function downFinding({ app, error }: Failure): Finding {
  return {
    ...finding(app, "critical", messageOf(error).replace(`${app.label} `, "")),
    symptom: `${app.label} does not answer`,
    evidence: [`asked at ${app.http.url}`],
  };
}

/** One line for each app, however many are stuck. */
function stuckFindings(queue: Download[]): Finding[] {
  const stuck = queue.filter((download) => conditionOf(download).isStuck);
  return [...groupBy(stuck, ownerOf)].map(([label, downloads]) => {
    const [first, ...others] = downloads.map((one) => `${one.title}, ${describeCondition(conditionOf(one))}`);
    const problem = others.length > 0 ? `${count(downloads.length, "download")} stuck, such as ${first}` : `${first}`;
    return { ...finding({ label }, "warning", problem), evidence: others.slice(0, 3), next: callOf("media_queue") };
  });
}
