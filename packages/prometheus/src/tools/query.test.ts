import { expect, test } from "vitest";
import { startDemo } from "../../test/demo.js";

const server = await startDemo();
const ask = (query: string, rest = {}) => server.ask("prometheus_query", { query, ...rest });
const fail = (query: string, rest = {}) => server.fail("prometheus_query", { query, ...rest });

test("values have units, addresses have names, and shared labels are said once", async () => {
  expect(await ask("topk(3, node_memory_MemTotal_bytes > 2e10)")).toMatchInlineSnapshot(`
    "(demo data) 2 series: node_memory_MemTotal_bytes job=node
    instance | value
    pve1 (192.0.2.11:9100) | 64Gi
    pve2 (192.0.2.12:9100) | 32Gi"
  `);
});

test("the CPU trend over the past hour", async () => {
  const query =
    '100 * (1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle",instance=~".*(23|30):.*"}[5m])))';
  expect(await ask(query, { since: "1h" })).toMatchInlineSnapshot(`
    "(demo data) 2 series over 1h, step 30s.
    instance | last | min | avg | max | trend | ended
    dockerbox (192.0.2.30:9100) | 61.92 | 57.72 | 62.65 | 70.28 (29m ago) | flat | -
    k3s-3 (192.0.2.23:9100) | 12.2 | 10.82 | 11.36 | 12.2 (36m ago) | rising from 11.45 to 11.94 | 36m ago"
  `);
});

test("a filling disk has a trend", async () => {
  expect(await ask('node_filesystem_avail_bytes{mountpoint="/mnt/tank"}', { since: "7d" })).toMatchInlineSnapshot(`
    "(demo data) 1 series on nas (192.0.2.40:9100) over 7d, step 2h: node_filesystem_avail_bytes job=node device=tank fstype=zfs mountpoint=/mnt/tank
    last | min | avg | max | trend
    657Gi | 657Gi | 913Gi | 1.1Ti (7d ago) | falling from 1.1Ti to 721Gi"
  `);
});

test("until alone gives the value at that time", async () => {
  expect(await ask('count(up{job="node"} == 1)', { until: "2h" })).toMatchInlineSnapshot(`
    "(demo data) 1 series 2h ago.
    value
    7"
  `);
});

test("labels keep their secrets", async () => {
  expect(await ask("router_ddns_info")).toMatchInlineSnapshot(`
    "(demo data) 1 series on 192.0.2.1:9101: router_ddns_info job=router api_key=[redacted] upstream=https://ddns:[redacted]@ddns.lab.example/update
    value
    1"
  `);
  expect(await ask('{job="router"}')).not.toContain("canary-");
  expect(await fail('router_ddns_info{api_key="canary"}')).not.toContain("canary-");
  expect(await fail('router_ddns_info{api_key=~"x"}')).not.toContain("canary-");
});

test.each([
  'label_replace(router_ddns_info, "x", "$1", "api_key", "(.*)")',
  'sum by (x) (label_replace({job="router"}, "x", "$1", "upstream", "https://ddns:(.*)@.*"))',
  'label_join(router_ddns_info, "x", "", "job", "api_key")',
  'router_ddns_info{api_key=~"c.*"}',
  'count(router_ddns_info{upstream!~".*:z.*"})',
  'router_ddns_info{upstream="https://ddns:guess1@ddns.lab.example/update"}',
  'label_copy(router_ddns_info, "api_" + "key", "x")',
])("%s could tell a credential, and is refused", async (query) => {
  expect(await fail(query)).toContain("holds a credential, so it cannot be searched or copied");
});

test("labels without a credential can be searched, and one with it can be asked for", async () => {
  expect(await ask('router_ddns_info{job=~"rou.*", api_key!="", upstream=~".+"}')).toContain("1 series");
});

test.each([
  ["node_lod1", "Did you mean node_load1?"],
  ['up{job="nod"}', "Did you mean node?"],
  ['up{jop="node"}', "Did you mean job?"],
  ['up{instance="nas"}', 'Write instance="192.0.2.40:9100"'],
  ["up{job=node}", "double quotes"],
  ['up{job=="node"}', "with one ="],
  ["sum(rate(up[5m])", 'Add the missing ")"'],
  ["rate(up)", "Give the metric a range"],
  ["rate(up[$__rate_interval])", "Replace Grafana variables"],
  ["histogram_quantile(0.9, up)", "beyond the demo"],
  ["max_over_time(up[1h:1m])", "beyond the demo"],
])("%s fails with: %s", async (query, fix) => {
  expect(await fail(query)).toContain(fix);
});

test.each([
  ["up > 5", "none meets the condition"],
  ["node_load1 / node_filesystem_size_bytes", "labels may differ"],
  ["rate(node_cpu_seconds_total[10s])", "fewer than two samples"],
  ['up{job=~"no"}', "must match the whole value"],
  ['node_load1{instance="192.0.2.23:9100"}', "No series at that time"],
])("%s is empty because: %s", async (query, reason) => {
  expect(await ask(query)).toContain(reason);
});

test("a range must run forwards", async () => {
  expect(await fail("up", { since: "1h", until: "2h" })).toContain("before until");
});
