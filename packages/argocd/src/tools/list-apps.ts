import { list, notFound, quote, type Row } from "@homelab/mcp-core";
import * as z from "zod";
import {
  type App,
  autoSyncOf,
  describeAutoSync,
  destinationOf,
  healthOf,
  isBusy,
  needsAttention,
  syncOf,
} from "../apps/app.js";
import { problemsOf } from "../apps/problems.js";
import { showRepository, sourcesOf } from "../apps/sources.js";
import { readTool } from "./define.js";

export const listApps = readTool({
  name: "argocd_list_apps",
  description: "Argo CD apps with their sync and health status, problems first.",
  keywords: "gitops applications outofsync degraded drift deployed",
  input: {
    search: z.string().optional().describe("Part of a name, destination, repository, chart or status"),
    project: z.string().optional(),
  },
  async run({ search, project }, { client }) {
    const all = await client.apps();
    if (all.length === 0) {
      return { summary: `No apps at ${client.store.where}. An account sees only the apps that it may get.` };
    }
    // Argo CD ignores a search parameter, and answers an unknown project with an empty list.
    const inProject = all.filter((app) => !project || app.spec.project === project);
    if (project && inProject.length === 0) {
      const projects = all.map((app) => app.spec.project);
      throw notFound("project with apps", project, projects);
    }
    const matching = inProject.filter((app) => !search || searchText(app).includes(search.trim().toLowerCase()));
    const apps = await client.withDetail(matching, needsAttention);
    const ranked = apps.map((app) => ({ app, problems: needsAttention(app) ? problemsOf(app) : [] }));
    ranked.sort((a, b) => Number(healthOf(b.app) === "Degraded") - Number(healthOf(a.app) === "Degraded"));

    const what = ["apps", project && `in project ${project}`, search && `matching ${quote(search)}`];
    const answer = list(what.filter(Boolean).join(" "), ranked, ({ app, problems }) => toRow(app, problems[0]?.text), {
      isProblem: ({ app, problems }) => problems.length > 0 || syncOf(app) !== "Synced" || healthOf(app) === "Unknown",
      group: { by: "project", of: ({ app }) => app.spec.project },
    });
    answer.sections?.push({ facts: { "Not checked": client.store.gap } });
    if (apps.length > 0) return answer;
    return { summary: `${answer.summary} Searched the names, destinations and sources of ${inProject.length}.` };
  },
});

function searchText(app: App): string {
  const sources = sourcesOf(app.spec).flatMap(({ repoURL, chart, path }) => [showRepository(repoURL), chart, path]);
  const words = [app.label, app.spec.project, destinationOf(app), syncOf(app), healthOf(app), ...sources];
  return words.join("\n").toLowerCase();
}

function toRow(app: App, problem: string | undefined): Row {
  return {
    app: app.label,
    sync: syncOf(app),
    health: healthOf(app),
    "auto-sync": describeAutoSync(autoSyncOf(app)),
    project: app.spec.project,
    destination: destinationOf(app),
    note: problem ?? (isBusy(app) ? "syncing" : undefined),
  };
}
