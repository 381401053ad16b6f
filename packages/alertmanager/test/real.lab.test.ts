import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { planIn, startTestServer, type TestOptions, type TestServer } from "@homelab/mcp-core/testing";
import { encode } from "gpt-tokenizer";
import { afterAll, beforeAll, expect, test } from "vitest";
import { prometheus } from "../../prometheus/src/index.js";
import { eventually, freeAddress, startDaemon } from "../../prometheus-model/test/daemon.js";
import { alertmanager } from "../src/index.js";

const folder = mkdtempSync(join(tmpdir(), "alertmanager-"));
const cleanups: (() => unknown)[] = [];
const address = await freeAddress();
const url = `http://${address}/am`;
let server: TestServer;
let errorWhileDown: string;

function file(name: string, content: object) {
  writeFileSync(join(folder, name), JSON.stringify(content));
  return join(folder, name);
}

async function connect({ env, ...options }: Partial<TestOptions> = {}) {
  const settings = { ALERTMANAGER_URL: `${address}/am/`, HOMELAB_WRITES: "alertmanager", ...env };
  const started = await startTestServer({ plugins: [alertmanager], env: settings, ...options });
  cleanups.push(() => started.close());
  return started;
}

async function fire(...sets: object[]) {
  const endsAt = new Date(Date.now() + 3_600_000);
  const body = JSON.stringify(sets.map((labels) => ({ labels, startsAt: new Date(), endsAt })));
  const response = await fetch(`${url}/api/v2/alerts`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  expect(response.status).toBe(200);
}

async function silenced() {
  const alerts: any = await (await fetch(`${url}/api/v2/alerts`)).json();
  return alerts.filter(({ status }: any) => status.silencedBy.length > 0).map(({ labels }: any) => labels);
}

beforeAll(async () => {
  server = await connect();
  errorWhileDown = await server.fail("alertmanager_alerts");
  const config = file("config.yml", {
    route: { receiver: "none" },
    receivers: [{ name: "none" }],
    inhibit_rules: [{ source_matchers: ["alertname=Cause"], target_matchers: ["alertname=Effect"] }],
  });
  const args = [`--config.file=${config}`, `--storage.path=${folder}`, `--web.listen-address=${address}`];
  const flags = [`--web.external-url=${url}`, "--cluster.listen-address="];
  cleanups.push((await startDaemon("prometheus-alertmanager", [...args, ...flags], `${url}/-/ready`)).stop);
});

afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
  rmSync(folder, { recursive: true, force: true });
});

test("down at start, then reached under a path prefix with a trailing slash and no scheme", async () => {
  expect(errorWhileDown).toContain("connection refused");
  expect(await server.ask("alertmanager_alerts")).toBe("No alerts.");
});

test("inhibited and info alerts are listed, but are no problems", async () => {
  await fire({ alertname: "Cause" }, { alertname: "Effect" }, { alertname: "Notice", severity: "info" });
  await eventually(async () => expect(await server.ask("alertmanager_alerts")).toMatch(/Effect.*inhibited/));
  expect(await server.ask("alertmanager_overview")).toMatch(/^1 problem\..*\n- Cause/);
});

test("a silence covers what its preview says, with awkward values too, and its undo's undo brings it back", async () => {
  const awkward = { alertname: "Disk", path: 'C:\\new "a,b"} é' };
  await fire(awkward, { alertname: "Disk", path: "/srv" });
  const matchers = String.raw`path="C:\\new \"a,b\"} é"`;
  const { preview, result } = await server.change("alertmanager_silence", { name: "Disk", matchers, duration: "1h" });
  expect(preview).toMatch(/risk: routine[^]*\(1 alert now\)/);
  expect(result).toContain("is active for 1h and covers 1 alert");
  expect(await silenced()).toEqual([awkward]);
  expect(await server.ask("alertmanager_silences")).toContain("1 alert");

  const id = /name=(\w{8})/.exec(result)![1];
  const ended = await server.change("alertmanager_unsilence", { name: id });
  expect(await silenced()).toEqual([]);
  expect(await server.ask("alertmanager_unsilence", { name: id })).toContain("Nothing to do");

  await server.change("alertmanager_silence", {
    matchers: JSON.parse(/matchers=(".*") duration/.exec(ended.result)![1]!),
  });
  expect(await silenced()).toEqual([awkward]);
  await server.change("alertmanager_unsilence", { name: "Disk" });
});

test("nothing is silenced by default, without a person, after the alerts change, or by a broken pattern", async () => {
  const readOnly = await connect({ env: { HOMELAB_WRITES: "" } });
  await expect(readOnly.ask("alertmanager_silence", { name: "Disk" })).rejects.toThrow(/alertmanager_silence/);

  const unattended = await connect({ person: false });
  const wide = await unattended.ask("alertmanager_silence", { matchers: "alertname=~.+" });
  await unattended.client.callTool({ name: "alertmanager_confirm", arguments: planIn(wide) });

  const stale = await server.ask("alertmanager_silence", { name: "Disk" });
  await fire({ alertname: "Disk", path: "/new" });
  expect(await server.fail("alertmanager_confirm", planIn(stale))).toContain("changed");
  expect(await server.fail("alertmanager_silence", { matchers: "path=~(" })).toContain("regexp");
  expect(await silenced()).toEqual([]);
});

test("an alert from Prometheus is said once, and not at all when silenced", async () => {
  const own = await freeAddress();
  const rules = [{ alert: "TooHot", expr: "vector(1)", labels: { instance: "rack:9100" } }];
  const config = file("prometheus.yml", {
    global: { evaluation_interval: "1s", external_labels: { site: "home" } },
    rule_files: [file("rules.yml", { groups: [{ name: "test", rules }] })],
    alerting: { alertmanagers: [{ path_prefix: "/am", static_configs: [{ targets: [address] }] }] },
  });
  const args = [`--config.file=${config}`, `--storage.tsdb.path=${folder}/data`, `--web.listen-address=${own}`];
  const flags = ["--rules.alert.resend-delay=1s"];
  cleanups.push((await startDaemon("prometheus", [...args, ...flags], `http://${own}/-/ready`)).stop);
  const both = await connect({ plugins: [prometheus, alertmanager], env: { PROMETHEUS_URL: own } });
  await eventually(() => server.ask("alertmanager_alerts", { name: "TooHot" }));
  expect((await both.ask("lab_overview")).match(/TooHot firing|TooHot is firing/g)).toHaveLength(1);
  await server.change("alertmanager_silence", { name: "TooHot" });
  expect(await both.ask("lab_overview")).not.toContain("TooHot");
});

test("2,000 alerts stay small", async () => {
  const crowd = Array.from({ length: 2000 }, (_, index) => ({
    alertname: `Crowd${index % 4}`,
    namespace: "crowd",
    pod: `pod-${index}`,
  }));
  await fire(...crowd);
  const before = process.memoryUsage().heapUsed;
  const grouped = await server.ask("alertmanager_alerts");
  const named = await server.ask("alertmanager_alerts", { name: "Crowd1" });
  const preview = await server.ask("alertmanager_silence", { name: "Crowd1" });
  const overview = await server.ask("alertmanager_overview");
  expect(process.memoryUsage().heapUsed - before).toBeLessThan(100 * 2 ** 20);
  expect(grouped).toContain("Crowd1 x500");
  expect(preview).toMatch(/risk: disruptive[^]*Crowd1 x500/);
  for (const answer of [grouped, named, preview]) expect(encode(answer).length).toBeLessThan(500);
  expect(overview.length).toBeLessThanOrEqual(8000);
});
