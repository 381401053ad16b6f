import { list, some } from "@homelab/mcp-core";
import { showRepository } from "../apps/sources.js";
import { readTool } from "./define.js";

export const listProjects = readTool({
  name: "argocd_list_projects",
  description: "Projects, with the repositories, destinations and sync windows that each allows.",
  keywords: "gitops appproject permitted",
  input: {},
  async run(_, { client }) {
    const [projects, apps] = await Promise.all([client.api.projects(), client.apps()]);
    return list("projects", projects, ({ metadata, spec }) => ({
      project: metadata.name,
      apps: apps.filter((app) => app.spec.project === metadata.name).length,
      repositories: some(spec.sourceRepos.map(showRepository)),
      destinations: some(spec.destinations.map(({ namespace, name, server }) => `${namespace} on ${name || server}`)),
      "sync windows": some(
        spec.syncWindows.map(({ kind, schedule, duration }) => `${kind} "${schedule}" for ${duration}`),
      ),
    }));
  },
});
