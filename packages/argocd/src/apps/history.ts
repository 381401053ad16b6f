import { quote } from "@homelab/mcp-core";
import type { ArgoApi } from "../api/api.js";
import type { Application, Deployment, Revised } from "../api/schemas.js";
import { diffSources } from "./helm.js";
import { isCommit, revisionsOf, sourcesOf } from "./sources.js";

/** `"Update grafana" (renovate)`. It is a nicety, so a repository that cannot be reached gives nothing. */
export async function describeCommit(
  api: ArgoApi | undefined,
  app: Application,
  revised: Revised & { id?: number },
): Promise<string | undefined> {
  const revisions = revisionsOf(revised);
  const revision = revisions.find(isCommit);
  if (!api || !revision) return undefined;
  const source = { sourceIndex: revisions.indexOf(revision), versionId: revised.id };
  const commit = await api.commit(app, revision, source).catch(() => undefined);
  if (!commit?.message) return undefined;
  const author = commit.author?.replace(/\s*<.*/, "");
  return `${quote(commit.message.split("\n")[0] ?? "", 80)}${author ? ` (${author})` : ""}`;
}

/** How a deployment's settings, such as Helm values, differ from those of the one before it. */
export async function settingsChangedBy(app: Application, deployment: Deployment): Promise<string[]> {
  const { history } = app.status;
  const previous = history[history.indexOf(deployment) - 1];
  return previous ? diffSources(sourcesOf(previous), sourcesOf(deployment)) : [];
}
