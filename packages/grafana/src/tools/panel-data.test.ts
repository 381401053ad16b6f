import { beforeEach, expect, test } from "vitest";
import { boardWith, freezeTime, startGrafana } from "../../test/grafana.js";
import { demoState } from "../demo/story.js";

beforeEach(() => freezeTime());

const panel = { dashboard: "t", panel: "1" };
const empty = () => Response.json({ data: { result: [] } });

test("variables with no saved value are looked up, in the order that they depend on each other", async () => {
  const { ask, requests } = await startGrafana();
  expect(await ask("grafana_panel_data", { dashboard: "nodes", panel: "CPU" })).toMatchInlineSnapshot(`
    "Nodes / CPU busy, the last 1d (ds=Prometheus; job=node; node=nas, dockerbox, k3s-1, k3s-2).
    A, Prometheus: 1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle",instance=~"(nas|dockerbox|k3s-1|k3s-2)"}[462s]))
    4 series.
    instance | last | min | avg | max | trend
    dockerbox | 20% | 18% | 20% | 22% (2h52m ago) | flat
    k3s-1 | 20% | 18% | 20% | 22% (2h52m ago) | flat
    k3s-2 | 20% | 18% | 20% | 22% (2h52m ago) | flat
    nas | 6% | 4% | 6% | 8% (2h52m ago) | uneven, no trend"
  `);
  expect(requests.flatMap(({ url }) => url.searchParams.get("match[]") ?? [])).toEqual([
    "node_uname_info",
    'node_uname_info{job="node"}',
  ]);
});

test("a caller's value must be on the menu", async () => {
  const { ask, fail } = await startGrafana();
  const memory = { dashboard: "nodes", panel: "memory", since: "1h" };
  expect(await ask("grafana_panel_data", { ...memory, variables: "node=nas" })).toMatchInlineSnapshot(`
    "Nodes / Memory available, the last 1h (ds=Prometheus; job=node; node=nas).
    A, Prometheus: node_memory_MemAvailable_bytes{instance=~"nas"}
    1 series on nas.
    last | min | avg | max | trend
    11Gi | 11Gi | 11Gi | 11Gi | flat"
  `);
  expect(await fail("grafana_panel_data", { ...memory, variables: "node=nsa" })).toMatchInlineSnapshot(
    `"No value of node named "nsa". Known: nas, dockerbox, k3s-1, k3s-2."`,
  );
});

test("a library panel in a v2 dashboard, and a logs panel", async () => {
  const { ask } = await startGrafana();
  expect(await ask("grafana_panel_data", { dashboard: "storage", panel: "Disk used" })).toMatchInlineSnapshot(`
    "Storage / Disk used, the last 7d.
    A, Prometheus: 1 - node_filesystem_avail_bytes{} / node_filesystem_size_bytes
    4 series.
    instance | mountpoint | last | min | avg | max | trend
    nas | /mnt/tank | 91% | 84% | 87% | 91% (just now) | rising from 85% to 90%
    dockerbox | / | 42% | 42% | 42% | 42% | flat
    k3s-1 | / | 42% | 42% | 42% | 42% | flat
    k3s-2 | / | 42% | 42% | 42% | 42% | flat"
  `);
  expect(await ask("grafana_panel_data", { dashboard: "app logs", panel: "Lines" })).toMatchInlineSnapshot(`
    "App logs / Lines, the last 1h (app=zigbee2mqtt; find="").
    A, Loki: {app="zigbee2mqtt"} |= ""
    2 lines in the panel, back to 4m ago.
    Last lines, newest 4m ago (quoted data):
    > info: z2m: Connecting to mqtt://z2m:[redacted]@mosquitto:1883
    > error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found"
  `);
  expect(await ask("grafana_panel_data", { dashboard: "app logs", panel: "Lines", variables: "app=gitea" }))
    .toMatchInlineSnapshot(`
    "App logs / Lines, the last 1h (app=gitea; find="").
    A, Loki: {app="gitea"} |= ""
    No data."
  `);
});

test.each([
  ['{a=~"$multi"}', String.raw`{a=~"(x\\.y|z)"}`],
  ['{a="${one}", b="[[one]]"}', '{a="p.q", b="p.q"}'],
  ["${multi:csv} ${multi:pipe} ${multi:json}", 'x.y,z x.y|z ["x.y","z"]'],
  ['{a=~"$all"}', '{a=~".+"}'],
  ["$stale $ones", "first $ones"],
  ['label_replace(up, "a", "$1", "b", "(.*)")', 'label_replace(up, "a", "$1", "b", "(.*)")'],
  ["[$__interval] [$__rate_interval] [$__range] $__range_s [$step]", "[108s] [138s] [21600s] 21600 [108s]"],
  ["$picked", "node"],
])("%s is sent as %s", async (expr, sent) => {
  const variables = [
    {
      name: "multi",
      type: "custom",
      query: "X : x.y, z",
      multi: true,
      includeAll: true,
      current: { value: ["$__all"] },
    },
    { name: "one", type: "constant", query: "p.q" },
    { name: "all", type: "custom", query: "a", includeAll: true, allValue: ".+", current: { value: "$__all" } },
    { name: "stale", type: "custom", query: "first,second", current: { value: "gone" } },
    { name: "step", type: "interval", query: "1m,5m", current: { value: "$__auto_interval_step" } },
    { name: "picked", type: "query", query: "label_values(job)", regex: "/^(n.*)$/" },
  ];
  const { ask, lastQueries } = await startGrafana(boardWith({ targets: [{ refId: "A", expr }] }, variables));
  await ask("grafana_panel_data", panel);
  expect(lastQueries()).toMatchObject([{ expr: sent, datasource: { uid: "prom" } }]);
});

test("a caller cannot write SQL through a text box", async () => {
  const sources = [{ uid: "db", name: "DB", type: "mysql", url: "db:3306", backend: empty }];
  const targets = [{ refId: "A", rawSql: "SELECT n FROM t WHERE id = $id AND $__timeFilter(at)" }];
  const board = boardWith({ datasource: { uid: "db" }, targets }, [{ name: "id", type: "textbox", query: "1" }]);
  const { ask, fail, lastQueries } = await startGrafana({ sources, ...board });
  for (const value of ["1; DROP TABLE t", "1--", "x'"]) {
    expect(await fail("grafana_panel_data", { ...panel, variables: [`id=${value}`] })).toContain("can only take");
  }
  expect(lastQueries()).toBeUndefined();
  await ask("grafana_panel_data", { ...panel, variables: "id=7" });
  expect(lastQueries()[0].rawSql).toBe("SELECT n FROM t WHERE id = 7 AND $__timeFilter(at)");
});

test("one failing query leaves the others, a hidden one is not run, and all failing is an error", async () => {
  const sources = [
    ...demoState().sources,
    { uid: "old", name: "Old", type: "prometheus", url: "", backend: "connection refused" },
  ];
  const targets = [
    {
      refId: "A",
      datasource: { uid: "prom" },
      expr: 'node_memory_MemAvailable_bytes{instance="nas"}',
      legendFormat: "{{instance}} free",
    },
    { refId: "B", datasource: { uid: "old" }, expr: "up" },
    { refId: "C", hide: true, expr: "up" },
  ];
  const mixed = await startGrafana({ sources, ...boardWith({ datasource: { uid: "-- Mixed --" }, targets }) });
  expect(await mixed.ask("grafana_panel_data", panel)).toMatchInlineSnapshot(`
    "Test / Panel, the last 6h.
    A, Prometheus: node_memory_MemAvailable_bytes{instance="nas"}
    1 series: series="nas free"
    last | min | avg | max | trend
    11811160064 | 11811160064 | 11811160064 | 11811160064 | flat
    B, Old: up
    Failed: "connection refused""
  `);
  expect(mixed.lastQueries()).toHaveLength(2);
  const broken = await startGrafana({ sources, ...boardWith({ datasource: "Old", targets }) });
  expect(await broken.fail("grafana_panel_data", panel)).toMatchInlineSnapshot(
    `"Test / Panel failed: "connection refused""`,
  );
});

test("a text box does not confirm a guess at a secret in a log line", async () => {
  const line = [`${Date.now()}000000`, "login password=hunter2xyz"];
  const backend = (path: string) =>
    Response.json({ data: { result: /hunter[2.]|login/.test(path) ? [{ stream: {}, values: [line] }] : [] } });
  const sources = [{ uid: "loki", name: "Loki", type: "loki", url: "", backend }];
  const board = boardWith({ targets: [{ refId: "A", expr: '{a="b"} |~ "$find"' }] }, [
    { name: "find", type: "textbox" },
  ]);
  const { ask } = await startGrafana({ sources, ...board });
  const answerTo = async (guess: string) =>
    (await ask("grafana_panel_data", { ...panel, variables: `find=${guess}` })).replaceAll(guess, "GUESS");
  expect(await answerTo("hunter2")).toBe(await answerTo("hunter3"));
  expect(await answerTo("hunter.")).toBe(await answerTo("hunter3"));
  expect(await answerTo("login")).toContain("1 line in the panel");
});

test.each([
  ['sum(count_over_time({a="b"} |= "$find" [$__interval]))', true],
  ['{a="b"} != "$find"', true],
  ['{a="b"} |~ "^.{9}$find"', true],
  ['{a="b"} | logfmt | password=~"${find}.*"', true],
  ['{a="b"} | json | line_format "{{.$find}}"', true],
  ['{a="b"} |= "$find" | json | line_format "{{.msg}}"', true],
  ['{a="b"} |~ "(?i)${find}" | json', false],
  ['sum(count_over_time({a="${find}"} [5m]))', false],
])("typed text in %s is refused: %s", async (expr, isRefused) => {
  const backend = () => Response.json({ data: { result: [] } });
  const sources = [{ uid: "loki", name: "Loki", type: "loki", url: "", backend }];
  const board = boardWith({ targets: [{ refId: "A", expr }] }, [{ name: "find", type: "textbox" }]);
  const { ask, fail } = await startGrafana({ sources, ...board });
  expect(await ask("grafana_panel_data", panel)).toContain("No data");
  const answer = await (isRefused ? fail : ask)("grafana_panel_data", { ...panel, variables: "find=hunter2" });
  expect(answer).toContain(isRefused ? "would match find against unmasked lines" : "No data");
});

test("a panel's own range and shift count, and what is not applied is said", async () => {
  const own = {
    timeFrom: "1h",
    timeShift: "7d",
    transformations: [{ id: "organize" }],
    targets: [{ refId: "A", expr: "up" }],
  };
  const { ask, requests } = await startGrafana(boardWith(own));
  expect(await ask("grafana_panel_data", panel)).toMatchInlineSnapshot(`
    "Test / Panel, the 1h up to 7d ago.
    Not applied: the panel's transformations.
    A, Prometheus: up
    No data."
  `);
  expect(requests.at(-1)?.body.to).toBe(String(Date.now() - 7 * 86_400_000));
});
