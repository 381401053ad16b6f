import { causeIn, clip, type Finding, isLabError, quote } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import type { Pod } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import type { Suspicion, Testimony } from "../rules/finding.js";
import { DAY } from "../rules/observed.js";
import { Memory } from "./memory.js";
import { type Gap, timeFor } from "./observe.js";

/** More than an overview shows. Later calls read the rest. */
const MOST_READS = 24;
const PATIENCE = 2000;
const LINES = 200;
/** The kubelet answers 200 with this when the run's container has been removed. */
const NO_LOG = "unable to retrieve container logs";

/** Holds only text from which the pod's secrets have been removed. */
const causes = new Memory<string | undefined>(DAY);

/** Completes findings with what their pods said. */
export async function withTestimony(
  client: Cluster,
  suspicions: Suspicion[],
): Promise<{ findings: Finding[]; gaps: Gap[] }> {
  const gaps: Gap[] = [];
  let reads = 0;
  const findings = await Promise.all(
    suspicions.map(async ({ testimony, ...finding }) => {
      if (!testimony?.run && !testimony?.words) return finding;
      const key = testimony.run?.id ?? `${testimony.pod.metadata.uid} ${testimony.words}`;
      if (!causes.has(client, key) && ++reads > MOST_READS) return finding;
      try {
        const cause = await causes.recall(client, key, timeFor(PATIENCE), () => hear(client, testimony));
        return { ...finding, problem: cause ? `${finding.problem}: ${quote(cause)}` : `${finding.problem}, no output` };
      } catch (error) {
        // A CronJob or a rollout can remove the pod between the list and this read.
        if (!isLabError(error, "not-found")) gaps.push({ what: "some logs", error });
        return finding;
      }
    }),
  );
  return { findings, gaps };
}

async function hear(client: Cluster, { pod, run, words }: Testimony): Promise<string | undefined> {
  const [lines] = await Promise.all([
    run ? linesOfRun(client, pod, run.container, run.isPrevious) : [],
    maskSecretsOf(client, [pod]),
  ]);
  return causeIn(lines) ?? (words && (causeIn(words.split("\n")) ?? clip(words)));
}

/** The container may have moved on in its cycle since it was seen, and the run's log with it. */
async function linesOfRun(client: Cluster, pod: Pod, container: string, isPrevious: boolean): Promise<string[]> {
  const lines = await tailOf(client, pod, container, isPrevious);
  if (lines.length > 0 && !lines[0]?.startsWith(NO_LOG)) return lines;
  const others = await tailOf(client, pod, container, !isPrevious).catch(() => []);
  const found = others.filter((line) => !line.startsWith(NO_LOG));
  if (found.length === 0 && lines.length > 0) throw new Error("the node no longer has them");
  return found;
}

export async function tailOf(
  client: Cluster,
  pod: Pod,
  container: string,
  previous: boolean,
  tail = LINES,
): Promise<string[]> {
  const lines: string[] = [];
  for await (const batch of client.logSource(pod, container, { previous }).read({ tail })) {
    lines.push(...batch.map(({ text }) => text));
  }
  return lines;
}
