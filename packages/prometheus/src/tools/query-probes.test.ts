import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { Hono } from "hono";
import { afterAll, expect, test } from "vitest";
import { prometheus } from "../index.js";

const lookups: string[] = [];
const app = new Hono()
  .get("/api/v1/label/:name/values", (c) => {
    lookups.push(c.req.param("name"));
    return c.json({ status: "success", data: ["https://probe:hunter2abc99@nas.example"] });
  })
  .get("/api/v1/labels", (c) => {
    lookups.push("every label");
    return c.json({ status: "success", data: [] });
  })
  .all("/api/v1/query", (c) =>
    c.json({ status: "success", data: { resultType: "vector", result: [{ metric: {}, value: [1, "1"] }] } }),
  );
const closing = new AbortController();
const env = { PROMETHEUS_URL: await serveStandIn(app, closing.signal) };
const server = await startTestServer({ plugins: [prometheus], env });
afterAll(async () => {
  await server.close();
  closing.abort();
});

test.each([
  'node_filesystem_avail_bytes{fstype!~"tmpfs|fuse.*",mountpoint!~"/(run|boot).*"}',
  'rate(node_network_receive_bytes_total{device!~"lo|veth.*|br-.+"}[5m])',
  'rate(node_disk_io_time_seconds_total{device=~"sd[a-z]+|nvme[0-9]n[0-9]"}[5m])',
  'node_load1{instance=~"nas.*|pve1:9100|192.0.2.40:.*"}',
  String.raw`node_load1{instance=~"192\\.0\\.2\\.40.*"}`,
  'histogram_quantile(0.95, sum by (le) (rate(http_request_duration_seconds_bucket{code=~"5.."}[5m])))',
  'max_over_time(sum(container_memory_working_set_bytes{pod=~"gitea-.*",image!=""})[1d:5m] offset 1d)',
  'label_replace(kube_pod_info, "app", "$1", "pod", "(.*)-.*") * on (node) group_left (role) kube_node_role',
])("%s costs no look at a label's values", async (query) => {
  lookups.length = 0;
  expect(await server.ask("prometheus_query", { query })).toContain("1 series");
  expect(lookups).toEqual([]);
});

test.each(["https://probe:h.*", "https...probe.h.*", ".*hunter.*", "probe:1.*", "nas|https.+h.*"])(
  "an address is not searched with %s",
  async (pattern) => {
    expect(await server.fail("prometheus_query", { query: `up{instance=~"${pattern}"}` })).toContain("a credential");
  },
);
