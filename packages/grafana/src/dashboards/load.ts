import { findOne, isLabError, urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "../client.js";
import { classicDashboard, classicPanel, toPanel } from "./classic.js";
import type { Dashboard, Panel } from "./model.js";
import { resourceDashboard } from "./resource.js";

const hit = z.object({
  uid: z.string(),
  title: z.string(),
  folderTitle: z.string().optional(),
  tags: z.array(z.string()).nullish(),
});

export type Hit = z.output<typeof hit>;

export const dashboardArgument = z.string().describe("Dashboard title or uid");

/** The most that Grafana gives in one page. */
const PAGE_SIZE = 5000;

export async function listDashboards({ http }: GrafanaClient): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (let page = 1; hits.length === (page - 1) * PAGE_SIZE; page++) {
    hits.push(
      ...(await http.json("/api/search", { query: { type: "dash-db", limit: PAGE_SIZE, page }, schema: z.array(hit) })),
    );
  }
  return hits;
}

export async function findDashboard(client: GrafanaClient, name: string): Promise<Hit> {
  const uidInLink = /^https?:.*?\/d\/([\w-]+)/.exec(name)?.[1];
  return findOne(uidInLink ?? name, await listDashboards(client), {
    what: "dashboard",
    names: ({ title, uid, folderTitle }) => [title, uid, folderTitle && `${folderTitle}/${title}`],
    label: ({ title, uid }) => `${title} (${uid})`,
  });
}

export async function loadDashboard(client: GrafanaClient, name: string): Promise<Dashboard> {
  const { uid } = await findDashboard(client, name);
  try {
    const schema = z.object({ dashboard: classicDashboard });
    return (await client.http.json(urlPath`/api/dashboards/uid/${uid}`, { schema })).dashboard;
  } catch (error) {
    // Grafana refuses a v2 dashboard on this route, and names the version and namespace to ask for.
    const reason = isLabError(error) && error.status === 406 ? error.reason : undefined;
    const [, version, namespace] = /dashboard\.grafana\.app\/(\w+)\/namespaces\/([\w-]+)/.exec(reason ?? "") ?? [];
    if (!version || !namespace) throw error;
    const path = urlPath`/apis/dashboard.grafana.app/${version}/namespaces/${namespace}/dashboards/${uid}`;
    return client.http.json(path, { schema: resourceDashboard });
  }
}

export function findPanel(dashboard: Dashboard, name: string): Panel {
  return findOne(name, dashboard.panels, {
    what: `panel in ${dashboard.title}`,
    names: ({ title, id }) => [title, String(id)],
    label: ({ title, id }) => `${title} (${id})`,
  });
}

/** A library panel with the queries that the library holds for it. */
export async function withLibraryModel({ http }: GrafanaClient, panel: Panel): Promise<Panel> {
  if (!panel.libraryUid) return panel;
  const schema = z.object({ result: z.object({ model: classicPanel }) });
  const { result } = await http.json(urlPath`/api/library-elements/${panel.libraryUid}`, { schema });
  return toPanel(result.model, panel.id);
}
