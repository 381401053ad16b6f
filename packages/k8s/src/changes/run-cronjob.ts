import { callOf, count } from "@homelab/mcp-core";
import { apiPathOf } from "../api/kinds.js";
import type { Cluster } from "../client.js";
import { conditionOf, containersOf, createdAt, isKind, podSpecOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import { podsOf } from "../owners.js";
import { describeCall } from "../rules/finding.js";
import { nameArgument } from "../tools/shared.js";
import { causeOf, stuckAmong } from "./rollout.js";
import { changeTool, exactName, findTarget, labelOf, namespaceOfTarget, reread, wrongKind } from "./shared.js";
import { targetsOf } from "./targets.js";
import { type Look, watch } from "./watch.js";
import { perform, rehearse, type Write } from "./write.js";

/** A backup can take hours. One that is running by then has started well, which is all that can be said. */
const FOLLOWED_FOR = 40_000;

export const runCronJob = changeTool({
  name: "k8s_run_cronjob",
  description: "Run a CronJob now.",
  keywords: "trigger job backup manual start",
  input: { name: nameArgument, namespace: namespaceOfTarget },
  async plan({ name, namespace }, { client }) {
    const cronJob = await findTarget(client, name, { namespace, kind: "CronJob" });
    if (!isKind(cronJob, "CronJob")) throw wrongKind(cronJob, "is not a CronJob", "Name one.");
    const { apiVersion, kind, metadata, spec, status } = cronJob;
    const job = {
      apiVersion,
      kind: "Job",
      metadata: {
        generateName: `${metadata.name.slice(0, 50)}-manual-`,
        labels: spec?.jobTemplate.metadata?.labels,
        annotations: { ...spec?.jobTemplate.metadata?.annotations, "cronjob.kubernetes.io/instantiate": "manual" },
        ownerReferences: [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }],
      },
      spec: spec?.jobTemplate.spec,
    };
    const write: Write = { method: "POST", path: apiPathOf(await client.kindOf("Job"), metadata.namespace), body: job };
    await rehearse(client, write);
    const running = status?.active?.length ?? 0;
    const images = containersOf(podSpecOf(cronJob)).map(({ image }) => image);
    return {
      summary: `Run ${labelOf(cronJob)} now`,
      risk: "disruptive",
      targets: await targetsOf(client, [cronJob], { keepsRunning: true }),
      preview: [{ lines: [`Starts one Job that runs ${images.join(", ")}.`] }],
      warnings: [
        ...(running > 0 ? [`It has ${count(running, "run")} under way, and this one will not wait.`] : []),
        ...(spec?.suspend ? ["It is suspended, which does not stop this run."] : []),
      ],
      fingerprint: [metadata.uid, spec?.jobTemplate],
      subject: write,
      check: describeCall(cronJob),
    };
  },
  async apply(write, { client }) {
    const job = await perform(client, write);
    const effect = await watch(`Started ${labelOf(job)}`, describeCall(job), lookAtJob(client, job));
    return { next: [callOf("k8s_logs", { name: exactName(job) })], ...effect, undo: false };
  },
});

function lookAtJob(client: Cluster, job: KubeObject): Look {
  return async (elapsed) => {
    const current = await reread(client, job);
    if (!current) return { state: "it has ended and been removed", isDone: true };
    if (conditionOf(current, "Complete")?.status === "True") return { state: "succeeded", isDone: true };
    const pods = (await podsOf(client, current)).toSorted((a, b) => createdAt(b) - createdAt(a));
    const stuck = stuckAmong(pods, pods, elapsed);
    const failure = conditionOf(current, "Failed");
    const failed = pods.find(({ status }) => status?.phase === "Failed");
    const isRunning = !stuck && pods.some(({ status }) => status?.phase === "Running");
    const attempt = failed ? "an attempt failed, and it will be retried" : "not running yet";
    const unfinished = isRunning ? "still running" : attempt;
    return {
      state: failure ? (failure.reason ?? "Failed") : unfinished,
      isDone: isRunning && elapsed > FOLLOWED_FOR,
      isStuck: Boolean(failure ?? stuck) || (!isRunning && elapsed > FOLLOWED_FOR && (Boolean(failed) || !pods[0])),
      verdict: failure && "it failed",
      explain: () => causeOf(client, current, stuck ?? failed ?? pods[0]),
    };
  };
}
