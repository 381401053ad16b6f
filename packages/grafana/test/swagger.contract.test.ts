import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { demoState } from "../src/demo/story.js";
import { grafana } from "../src/index.js";
import { startGrafana } from "./grafana.js";

const folder = process.env.CONTRACTS_DIR;
if (!folder) throw new Error("CONTRACTS_DIR is not set");
const read = (name: string) => JSON.parse(readFileSync(join(folder, "grafana", `${name}.json`), "utf8"));
const spec = read("swagger");
const ajv = new Ajv({ strict: false, validateFormats: false });

/** Grafana serves these, but the spec does not describe them. */
const OUTSIDE_THE_SPEC = [
  "GET /api/alertmanager/grafana/api/v2/alerts",
  "GET /api/library-elements/disk-used",
  "GET /api/prometheus/grafana/api/v1/rules",
  "GET /apis/dashboard.grafana.app/v2beta1/namespaces/default/dashboards/storage",
];

const CALLS: [string, Record<string, unknown>][] = [
  ["grafana_list_dashboards", { search: "nodes" }],
  ["grafana_describe_dashboard", { name: "nodes" }],
  ["grafana_panel_data", { dashboard: "nodes", panel: "1" }],
  ["grafana_panel_data", { dashboard: "storage", panel: "1" }],
  ["grafana_panel_data", { dashboard: "app-logs", panel: "1" }],
  ["grafana_datasources", {}],
  ["grafana_alerts", {}],
  ["grafana_annotations", { dashboard: "nodes", tags: "a,b" }],
  ["grafana_link", { dashboard: "nodes" }],
  ["grafana_add_annotation", { text: "x", dashboard: "nodes", tags: "a", time: "5m", until: "1m" }],
  ["grafana_delete_annotation", { id: 1 }],
];

function operationFor(method: string, pathname: string) {
  const path = Object.keys(spec.paths).find((template) => {
    const pattern = template.replace("{datasource_proxy_route}", ".+").replace(/\{\w+\}/g, "[^/]+");
    return new RegExp(`^${spec.basePath}${pattern}$`).test(pathname);
  });
  return path && spec.paths[path][method.toLowerCase()];
}

function faultsOf(operation: any, url: URL, body: any): string[] {
  const parameters: any[] = operation.parameters ?? [];
  // What follows such a route belongs to the data source's own API.
  if (parameters.some(({ name }) => name === "datasource_proxy_route")) return [];
  const faults = [...url.searchParams].flatMap(([name, value]) => {
    const parameter = parameters.find((each) => each.in === "query" && each.name === name);
    const fits =
      parameter && (parameter.type !== "integer" || /^\d+$/.test(value)) && (parameter.enum?.includes(value) ?? true);
    return fits ? [] : `${url.pathname}: ${name}=${value}`;
  });
  const reference = parameters.find((each) => each.in === "body")?.schema.$ref;
  if (!reference) return body ? [...faults, `${url.pathname} takes no body`] : faults;
  const schema = {
    ...spec.definitions[reference.split("/").at(-1)],
    additionalProperties: false,
    definitions: spec.definitions,
  };
  return ajv.validate(schema, body) ? faults : [...faults, `${url.pathname}: ${ajv.errorsText()}`];
}

test("every request of every tool fits the spec, but for the named routes", async () => {
  expect(new Set(CALLS.map(([tool]) => tool))).toEqual(new Set(grafana.tools.map(({ name }) => name)));
  const { ask, change, requests } = await startGrafana();
  await ask("grafana_overview");
  for (const [tool, args] of CALLS) await (/add|delete/.test(tool) ? change : ask)(tool, args);

  const checked = requests.map((request) => ({
    ...request,
    operation: operationFor(request.method, request.url.pathname),
  }));
  const outside = checked.filter(({ operation }) => !operation).map(({ method, url }) => `${method} ${url.pathname}`);
  expect([...new Set(outside)].sort()).toEqual(OUTSIDE_THE_SPEC);
  expect(checked.flatMap(({ operation, url, body }) => (operation ? faultsOf(operation, url, body) : []))).toEqual([]);
});

test("the check notices a wrong parameter and a wrong body", () => {
  const url = new URL("http://grafana/api/annotations?from=now-1h");
  expect(faultsOf(operationFor("GET", url.pathname), url, undefined)).toHaveLength(1);
  expect(
    faultsOf(operationFor("POST", url.pathname), new URL(url.pathname, url), { text: "x", dashboardUid: "y" }),
  ).toHaveLength(1);
});

test.each([
  { file: "dashboard-classic", panels: 1, panel: "Node Load", source: "robustperception", sent: /^node_load1$/ },
  {
    file: "dashboard-legacy-rows",
    panels: 4,
    panel: "CPU",
    source: "prom",
    sent: /cluster_id=~"home".*\[\d+s\]/,
    variables: "cluster=home",
  },
  { file: "dashboard-v2beta1", panels: 3, panel: "CPU usage", source: "prom-uid", sent: /job="api"/ },
])(
  "$file is described, and its panel's query is resolved",
  async ({ file, panels, panel, source, sent, variables }) => {
    const recorded = read(file);
    const body = recorded.dashboard ?? recorded;
    const uid = body.uid ?? body.metadata.name;
    const { ask, lastQueries } = await startGrafana({
      dashboards: [{ uid, title: uid, body }],
      sources: [{ ...demoState().sources[0]!, uid: source }],
    });
    expect(await ask("grafana_describe_dashboard", { name: uid })).toContain(
      `${body.title ?? body.spec.title} (uid ${uid}): ${panels} panel`,
    );
    await ask("grafana_panel_data", { dashboard: uid, panel, variables });
    expect(lastQueries()).toMatchObject([{ expr: expect.stringMatching(sent), datasource: { uid: source } }]);
  },
);
