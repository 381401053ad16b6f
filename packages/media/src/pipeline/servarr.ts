import { age, bytes, count, type Finding, some } from "@homelab/mcp-core";
import type { HealthCheck } from "../apps/arr-schemas.js";
import type { Arr, Servarr } from "../apps/arr.js";
import { longList } from "../apps/ask.js";
import type { Prowlarr } from "../apps/prowlarr.js";
import { named, said } from "../apps/text.js";
import type { Queue } from "../downloads/download.js";
import { finding, type Report, spaceFindings } from "./report.js";

/** The apps call these warnings or errors, but everything works. */
const ADVICE = /^(?:Update|RemovedSeries|RemovedMovie|ReleaseBranch|ApiKeyValidation|PackageGlobalMessage)Check$/;
/** Indexers fail for some minutes all the time. Longer failures have a check of their own. */
const PASSING = /^IndexerStatusCheck$/;
const INDEXER_FAILURES = /^Indexer(?:LongTerm)?StatusCheck$/;
const LONG_FAILURE = 6 * 3_600_000;

export async function examineArr(arr: Arr): Promise<Report & Queue> {
  const asked = arr.version();
  const [version, checks, folders, records] = await Promise.all([
    asked,
    arr.health(),
    arr.rootFolders(),
    longList(arr, "queue", asked, () => arr.queue()),
  ]);
  // A folder that cannot be reached has no figure, and a health check says so.
  const spaces = folders.flatMap(({ path, freeSpace }) => (freeSpace == null ? [] : { path, free: freeSpace }));
  const { findings, notes } = judge(arr, checks);
  return {
    app: arr,
    version,
    facts: spaces.map(({ path, free }) => `${bytes(free)} free in ${path}`),
    findings: [...findings, ...spaces.flatMap(({ path, free }) => spaceFindings(arr, path, free))],
    notes,
    arr,
    records,
  };
}

export async function examineProwlarr(app: Prowlarr): Promise<Report> {
  const [version, checks, indexers] = await Promise.all([app.version(), app.health(), app.enabledIndexers()]);
  const { findings, notes } = judge(
    app,
    checks.filter(({ source }) => !INDEXER_FAILURES.test(source)),
  );
  const failing = indexers.flatMap(({ name, failingSince: since }) => (since ? { name, since } : []));
  if (failing.length > 0) {
    const names = some(failing.map(({ name, since }) => `${named(name)} for ${age(since)}`));
    const problem = `${failing.length} of ${count(indexers.length, "indexer")} failing: ${names}`;
    const isTotal = failing.length === indexers.length;
    if (isTotal || failing.some(({ since }) => Date.now() - since > LONG_FAILURE))
      findings.push({ ...finding(app, isTotal ? "critical" : "warning", problem), topic: "IndexerStatusCheck" });
    else notes.push(problem);
  }
  const counted = `indexers ${indexers.length - failing.length}/${indexers.length} working`;
  return { app, version, facts: [counted], findings, notes };
}

function judge(app: Servarr, checks: HealthCheck[]): { findings: Finding[]; notes: string[] } {
  const isFault = ({ source, type }: HealthCheck): boolean =>
    !ADVICE.test(source) && (type === "error" || (type === "warning" && !PASSING.test(source)));
  return {
    findings: checks.filter(isFault).map(({ source, type, message }) => ({
      ...finding(app, type === "error" ? "critical" : "warning", said(message)),
      topic: source,
    })),
    notes: checks.filter((check) => !isFault(check)).map(({ message }) => said(message)),
  };
}

/** The *arrs and Prowlarr both report failing indexers. */
export function isAboutIndexers({ topic = "", problem }: Finding): boolean {
  return INDEXER_FAILURES.test(topic) || (topic.startsWith("Indexer") && problem.includes("unavailable"));
}
