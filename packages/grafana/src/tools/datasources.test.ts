import { startTestServer } from "@homelab/mcp-core/testing";
import { loki } from "@homelab/mcp-loki";
import { expect, onTestFinished, test } from "vitest";
import { lokiStandIn } from "../../../loki/src/demo/server.js";
import { demoStreams } from "../../../loki/src/demo/story.js";
import { startGrafana } from "../../test/grafana.js";
import { demoState } from "../demo/story.js";

const broken = {
  uid: "influx",
  name: "Influx",
  type: "influxdb",
  url: "http://influx:8086",
  backend: "dial tcp: connection refused",
};

test("failing sources come first, with proxy URLs for those that work", async () => {
  const { ask, url } = await startGrafana({ sources: [...demoState().sources, broken] });
  expect((await ask("grafana_datasources")).replaceAll(url, "URL")).toMatchInlineSnapshot(`
    "Data sources: 4, 1 with problems.
    name | type | url | health
    Influx | influxdb | http://influx:8086 | failing: "dial tcp: connection refused"
    Prometheus (default) | prometheus | http://prometheus.monitoring:9090 | ok
    Loki | loki | http://grafana:[redacted]@loki.monitoring:3100 | ok
    Alertmanager | alertmanager | http://alertmanager.monitoring:9093 | no check
    To reach one through Grafana, with Grafana's credentials:
    Prometheus: PROMETHEUS_URL=URL/api/datasources/proxy/uid/prom
    Loki: LOKI_URL=URL/api/datasources/proxy/uid/loki"
  `);
});

test("in the overview, a source that hangs is a gap and one without a check is no problem", async () => {
  const hanging = { ...broken, uid: "slow", name: "Slow", backend: () => new Promise<Response>(() => {}) };
  const { ask } = await startGrafana({ sources: [...demoState().sources, broken, hanging], ruleGroups: [] });
  expect(await ask("grafana_overview")).toMatchInlineSnapshot(`
    "1 problem. grafana: data sources 2/4 working.
    - Influx (Grafana data source): fails its test: "dial tcp: connection refused"
    Not checked: grafana: data source Slow: "It gave no answer in 3s"."
  `);
});

test("a wrong token is an error, not a healthy Grafana", async () => {
  const { fail, client } = await startGrafana({}, { GRAFANA_TOKEN: "wrong-token-1" });
  expect(await fail("grafana_datasources")).toContain("401: Invalid API key");
  expect(JSON.stringify(await client.callTool({ name: "grafana_overview" }))).toContain("Invalid API key");
});

test("the Loki server works through the proxy URL", async () => {
  const app = lokiStandIn({ streams: demoStreams() });
  const { ask, state } = await startGrafana({
    sources: [{ uid: "l", name: "Loki", type: "loki", url: "", backend: (path) => app.request(path) }],
  });
  const url = /LOKI_URL=(\S+)/.exec(await ask("grafana_datasources"))?.[1];
  const server = await startTestServer({ plugins: [loki], env: { LOKI_URL: url, LOKI_TOKEN: state.token } });
  onTestFinished(() => server.close());
  expect(await server.ask("loki_search", { name: "vaultwarden" })).toContain("permission denied");
  expect(await server.ask("loki_overview")).toContain("No problems");
});
