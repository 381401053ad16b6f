// Grafana is not packaged for the lab, so its stand-in forwards to the lab's real Prometheus.
import { startTestServer } from "@homelab/mcp-core/testing";
import { prometheus } from "@homelab/mcp-prometheus";
import { expect, onTestFinished, test } from "vitest";
import { boardWith, startGrafana } from "./grafana.js";

const url = process.env.PROMETHEUS_URL;
if (!url) throw new Error("Run this inside the lab");
const sources = [
  {
    uid: "prom",
    name: "Prometheus",
    type: "prometheus",
    url,
    isDefault: true,
    backend: (path: string, init?: RequestInit) => fetch(url + path, init),
  },
];

test("the Prometheus server works through the proxy URL that grafana_datasources shows", async () => {
  const grafana = await startGrafana({ sources });
  const proxy = /PROMETHEUS_URL=(\S+)/.exec(await grafana.ask("grafana_datasources"))?.[1];
  const connect = async (token: string) => {
    const server = await startTestServer({
      plugins: [prometheus],
      env: { PROMETHEUS_URL: proxy, PROMETHEUS_TOKEN: token },
    });
    onTestFinished(() => server.close());
    return server;
  };
  const query = { query: 'count(up{job="prometheus"}) * 4321 + 1' };
  expect(await (await connect(grafana.state.token)).ask("prometheus_query", query)).toContain("4322");
  expect(await (await connect("wrong-token-1")).fail("prometheus_query", query)).toContain("401");
});

test("chained variables, All and macros give queries that the real Prometheus answers", async () => {
  const { ask } = await startGrafana({ sources });
  const answer = await ask("grafana_panel_data", { dashboard: "nodes", panel: "CPU busy", since: "10m" });
  expect(answer).toMatch(/job=node/);
  expect(answer).toMatch(/[\d.]+% \|/);
});

test("query_result with a regex, and an instant query", async () => {
  const variables = [
    { name: "job", type: "query", query: 'query_result(up{job=~"prom.*"})', regex: '/job="([^"]+)"/' },
  ];
  const targets = [{ refId: "A", instant: true, expr: 'max(max_over_time(up{job="$job"}[$__range])) * 4321' }];
  const { ask } = await startGrafana({ sources, ...boardWith({ targets }, variables) });
  expect(await ask("grafana_panel_data", { dashboard: "t", panel: "1" })).toMatch(/job=prometheus[^]*4321$/);
});

test("Prometheus's reason for refusing a query is passed on", async () => {
  const { fail } = await startGrafana({ sources, ...boardWith({ targets: [{ refId: "A", expr: "rate(up)" }] }) });
  expect(await fail("grafana_panel_data", { dashboard: "t", panel: "1" })).toContain("expected type range vector");
});
