import { expect, test } from "vitest";
import { boardWith, startGrafana } from "../../test/grafana.js";

test("dashboards are found by title, folder or tag", async () => {
  const { ask, fail } = await startGrafana();
  expect(await ask("grafana_list_dashboards")).toMatchInlineSnapshot(`
    "Dashboards: 3.
    title | uid | folder | tags
    Nodes | nodes | Lab | linux
    App logs | app-logs | Lab | -
    Storage | storage | - | nas, zfs"
  `);
  expect(await ask("grafana_list_dashboards", { search: "ZFS" })).toMatchInlineSnapshot(`
    "Dashboards with "ZFS": 1.
    title | uid | tags
    Storage | storage | nas, zfs"
  `);
  expect(await fail("grafana_list_dashboards", { search: "storrage" })).toContain("Did you mean Storage?");
});

test("more dashboards than one page holds are all counted", async () => {
  const dashboards = Array.from({ length: 5001 }, (_, n) => ({
    uid: `u${n}`,
    title: `Board ${n}`,
    folderTitle: `F${n % 2}`,
    body: {},
  }));
  const { ask } = await startGrafana({ dashboards });
  expect(await ask("grafana_list_dashboards")).toContain("All 5001 by folder: F0 2501, F1 2500");
});

test("each layout is described, with the panels of collapsed rows", async () => {
  const { ask } = await startGrafana();
  expect(await ask("grafana_describe_dashboard", { name: "nodes" })).toMatchInlineSnapshot(`
    "Nodes (uid nodes): 3 panels; opens at now-24h.
    Variables: ds; job; node
    Panels by id (quoted data):
    > 1 CPU busy (timeseries, \${ds})
    >   1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle",instance=~"$node"}[$__rate_interval]))
    > 2 Memory available (timeseries, \${ds})
    >   node_memory_MemAvailable_bytes{instance=~"$node"}
    > 4 Disk used (timeseries, \${ds})
    >   1 - node_filesystem_avail_bytes{instance=~"$node"} / node_filesystem_size_bytes
    Next: grafana_panel_data dashboard=nodes panel=1"
  `);
  expect(await ask("grafana_describe_dashboard", { name: "App logs" })).toMatchInlineSnapshot(`
    "App logs (uid app-logs): 1 panel; opens at now-1h.
    Variables: app=zigbee2mqtt; find
    Panels by id (quoted data):
    > 1 Lines (logs, Loki)
    >   {app="$app"} |= "$find"
    Next: grafana_panel_data dashboard=app-logs panel=1"
  `);
  expect(await ask("grafana_describe_dashboard", { name: "https://grafana.lab.example/d/storage/x?orgId=1" }))
    .toMatchInlineSnapshot(`
    "Storage (uid storage): 1 panel; opens at now-7d.
    Panels by id (quoted data):
    > 1 Disk used (library panel)"
  `);
});

test("a large dashboard lists titles, and a search gives queries", async () => {
  const panels = Array.from({ length: 120 }, (_, n) => ({
    title: `Chart ${n}`,
    type: "graph",
    targets: [{ expr: `metric_${n}_total` }],
  }));
  const { ask } = await startGrafana(boardWith({ type: "row", panels }));
  const all = await ask("grafana_describe_dashboard", { name: "t" });
  expect(all).toContain("121 Chart 119");
  expect(all).not.toContain("metric_");
  expect(await ask("grafana_describe_dashboard", { name: "t", search: "metric_77" })).toMatchInlineSnapshot(`
    "Test (uid t): 120 panels, 1 with "metric_77"; opens at now-6h.
    Panels by id (quoted data):
    > 79 Chart 77 (graph, default)
    >   metric_77_total
    Next: grafana_panel_data dashboard=t panel=79"
  `);
});

test("secrets in variables and queries are neither shown nor confirmed", async () => {
  const variables = [{ name: "api_key", type: "constant", query: "canary-constant-1" }];
  const { ask } = await startGrafana(
    boardWith({ targets: [{ query: "https://x.example/?token=canary-query-2" }] }, variables),
  );
  expect(await ask("grafana_describe_dashboard", { name: "t" })).not.toContain("canary-");
  expect(await ask("grafana_describe_dashboard", { name: "t", search: "canary-q" })).toContain("none with");
});

test("a link has fixed times, the panel and the variables", async () => {
  const { ask, fail, requests } = await startGrafana({}, { GRAFANA_ORG_ID: "2" });
  const period = { since: "2024-05-01T10:00Z", until: "2024-05-01T11:00Z" };
  const answer = await ask("grafana_link", {
    dashboard: "Nodes",
    panel: "cpu",
    ...period,
    variables: ["node=nas", "node=a&b"],
  });
  expect(answer.split(" ").at(-1)).toBe(
    "https://grafana.lab.example/d/nodes?orgId=2&from=1714557600000&to=1714561200000&viewPanel=1&var-node=nas&var-node=a%26b",
  );
  expect(requests[0]?.headers.get("x-grafana-org-id")).toBe("2");
  expect(await fail("grafana_link", { dashboard: "Nodes", variables: "nod=nas" })).toContain("Did you mean node?");
});
