import { count, explain, type Finding, groupBy, type Health, some, type ToolContext } from "@homelab/mcp-core";
import type { Cluster } from "../api/schemas.js";
import { type App, appRef, describeCall, healthOf, needsAttention, syncOf } from "../apps/app.js";
import { connectionOf, isDeployedTo, isUnreachable } from "../apps/clusters.js";
import { withMessage } from "../apps/messages.js";
import { type Problem, problemsOf } from "../apps/problems.js";
import type { ArgoClient } from "../client.js";

export async function health({ client }: ToolContext<ArgoClient>): Promise<Health> {
  const gaps: string[] = [];
  const [outlines, clusters = []] = await Promise.all([
    client.apps(),
    client.optionalApi?.clusters().catch((error: unknown) => void gaps.push(`clusters (${explain(error)})`)),
  ]);
  if (client.store.gap) gaps.push(client.store.gap);
  if (outlines.length === 0) gaps.push("no app is visible to this account");
  const unreachable = clusters.filter(isUnreachable);
  const isReached = (app: App): boolean => !unreachable.some((cluster) => isDeployedTo(app, cluster));
  const isExamined = (app: App): boolean => needsAttention(app) && isReached(app);
  const apps = (await client.withDetail(outlines, isExamined)).filter(isExamined);

  // One repository that is down gives many apps the same error.
  const troubles = apps.flatMap((app) => problemsOf(app).map((problem) => ({ app, problem })));
  const alike = groupBy(troubles, ({ app, problem }) => (problem.kind === "condition" ? "" : app.label) + problem.text);
  const healthy = outlines.filter((app) => isReached(app) && ["Healthy", "Suspended"].includes(healthOf(app))).length;
  const synced = outlines.filter((app) => syncOf(app) === "Synced").length;
  return {
    counts: [`apps ${healthy}/${outlines.length} healthy`, `${synced} synced`],
    findings: [
      ...unreachable.map((cluster) => clusterFinding(cluster, outlines)),
      ...[...alike.values()].flatMap(appFinding),
    ],
    gaps,
  };
}

function appFinding(troubles: { app: App; problem: Problem }[]): Finding[] {
  const [first] = troubles;
  if (!first) return [];
  const { app, problem } = first;
  const labels = troubles.map((trouble) => trouble.app.label);
  const finding: Finding = {
    subject: `${some(labels, 2)} (Argo CD)`,
    problem: problem.text,
    severity: problem.severity,
    about: { ref: troubles.map((trouble) => appRef(trouble.app)) },
    next: describeCall(app),
  };
  // The workload's own system can say why it is unwell.
  const isSymptom = problem.kind === "health" && healthOf(app) !== "Missing";
  return [isSymptom ? { ...finding, symptom: `Argo CD app ${app.label} is ${healthOf(app).toLowerCase()}` } : finding];
}

function clusterFinding(cluster: Cluster, apps: App[]): Finding {
  const affected = apps.filter((app) => isDeployedTo(app, cluster));
  const words = `unreachable, ${count(affected.length, "app")} unknown`;
  return {
    subject: `${cluster.name || cluster.server} (Argo CD cluster)`,
    problem: withMessage(words, connectionOf(cluster).message, 140),
    severity: "critical",
    about: { ref: affected.map(appRef) },
    next: "argocd_list_clusters",
  };
}
