import { describe, expect, test } from "vitest";
import {
  aboutOf,
  alertFindings,
  formatFor,
  parsePromql,
  resultAnswer,
  selectorsIn,
  selectorText,
  subjectOf,
} from "./index.js";

describe("units", () => {
  test.each([
    ["node_memory_MemFree_bytes", "2Ki"],
    ["topk(3, sum by (a) (rate(x_bytes_total[5m])))", "2Ki/s"],
    ["increase(x_bytes_total[1h]) > 5", "2Ki"],
    ["a_bytes - b_bytes offset 1d", "2Ki"],
    ["rate(http_requests_total[5m])", "2048/s"],
    ["time() - node_boot_time_seconds", "34m"],
    ["node_hwmon_temp_celsius", "2048°C"],
    ["a_bytes / b_bytes", "2048"],
    ["a_bytes / 1024", "2048"],
    ["rate(x_bytes_total[5m]) * 8", "2048"],
    ["count(a_bytes)", "2048"],
    ["a_bytes > bool 1", "2048"],
    ["rate(cpu_seconds_total[5m])", "2048"],
    ["request_bytes_count", "2048"],
    ["not promql(", "2048"],
  ])("%s shows 2048 as %s", async (query, shown) => {
    expect(formatFor(await parsePromql(query))(2048)).toBe(shown);
  });
});

test("an offset binds to the last operand", async () => {
  expect(await parsePromql("a < b offset 1h")).toMatchObject({ args: [{ kind: "selector" }, { kind: "offset" }] });
});

test("selectors survive quotes in names and values", async () => {
  const query = String.raw`up{job="a\"} or x{",path=~'c\\.d'} + {"dotted.name","a.b"="c"}`;
  const texts = selectorsIn((await parsePromql(query))!).map(({ matchers }) => selectorText(matchers));
  expect(texts).toEqual([String.raw`up{job="a\"} or x{",path=~"c\\.d"}`, '{__name__="dotted.name","a.b"="c"}']);
});

describe("what labels are about", () => {
  const ksm = { job: "kube-state-metrics", instance: "10.42.0.9:8080", namespace: "media" };
  test.each([
    [{ ...ksm, pod: "plex-0" }, "media/plex-0", { ref: "k8s:Pod/media/plex-0" }],
    [{ ...ksm, pod: "kube-state-metrics-1", deployment: "plex" }, "media/plex", { ref: "k8s:Deployment/media/plex" }],
    [{ ...ksm, persistentvolumeclaim: "lib" }, "media/lib", { ref: "k8s:PersistentVolumeClaim/media/lib" }],
    [{ ...ksm, pod: "kube-state-metrics-1", node: "n1" }, "n1", { ref: "k8s:Node/n1", host: "n1" }],
    [{ job: "cadvisor", name: "plex", instance: "a:1" }, "plex (Docker)", { ref: "docker:container/plex" }],
    [{ job: "node", name: "ssh.service", instance: "nas:9100" }, "nas:9100", { endpoint: "nas:9100", host: "nas" }],
    [
      { job: "node-exporter", namespace: "mon", pod: "node-exporter-x", instance: "192.0.2.5:9100" },
      "192.0.2.5:9100",
      { endpoint: "192.0.2.5:9100", ip: "192.0.2.5" },
    ],
    [{ job: "nas", instance: "127.0.0.1:9101" }, "nas (127.0.0.1:9101)", { endpoint: "127.0.0.1:9101" }],
    [{ instance: "https://u:p@a.example/x?k=1" }, "https://a.example/x", { url: "https://a.example/x" }],
  ])("%j", (labels, subject, about) => {
    expect([subjectOf(labels), aboutOf(labels)]).toEqual([subject, about]);
  });
});

describe("alerts as findings", () => {
  test("heartbeats and notices are no problems", () => {
    const quiet = [{ alertname: "Watchdog" }, { alertname: "InfoInhibitor" }, { alertname: "X", severity: "info" }];
    expect(alertFindings(quiet.map((labels) => ({ labels })))).toEqual([]);
  });

  test("a silence on one disk does not hide another", () => {
    const on = (mountpoint: string, isMuted: boolean) => ({
      labels: { alertname: "Full", instance: "nas:9100", mountpoint },
      isMuted,
    });
    expect(alertFindings([on("/a", true), on("/b", false)])).toMatchObject([{ isMuted: false, topic: "disk /b" }]);
    expect(alertFindings([on("/a", true)])).toMatchObject([{ isMuted: true }]);
  });
});

test("a cut result names its low end, and a label cannot displace the value", () => {
  const result = Array.from({ length: 30 }, (_, index) => ({
    metric: { __name__: "up", job: "a", value: `v${index}` },
    value: [0, index < 2 ? "0" : "1"] as [number, string],
  }));
  const { summary, sections } = resultAnswer({ resultType: "vector", result });
  expect(summary).toBe("30 series, highest 20 shown: up job=a");
  expect(sections).toMatchObject([
    { rows: expect.arrayContaining([{ "value (label)": "v2", value: "1" }]) },
    { lines: ["Lowest: 0, in 2 series."] },
  ]);
});
