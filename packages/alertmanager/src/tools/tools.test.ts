import { minutesAgo } from "@homelab/mcp-core/demo";
import { startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { alertmanager } from "../index.js";

vi.useFakeTimers({ toFake: ["Date"], now: minutesAgo(0) });
let server: TestServer;
beforeEach(async () => {
  server = await startTestServer({ plugins: [alertmanager], demo: true, env: { HOMELAB_WRITES: "alertmanager" } });
});
afterEach(() => server.close());

const idless = (text: string) => text.replace(/\b[0-9a-f]{8,10}\b/g, "ID");

test("alerts are grouped, the urgent first", async () => {
  expect(await server.ask("alertmanager_alerts")).toMatchInlineSnapshot(`
    "(demo data) Alerts: 5 firing, 1 silenced.
    alert | severity | state | for | on | says
    KubeNodeNotReady | critical | firing | 35m | k3s-3 | "The node is not ready"
    KubeDeploymentReplicasMismatch | warning | firing | 20m | home/zigbee2mqtt | "Too few replicas are available"
    TargetDown | warning | firing | 38m | 192.0.2.23:9100 | "The target cannot be scraped"
    FilesystemAlmostFull | warning | firing | 1d | 192.0.2.40:9100 | "/mnt/tank has less than 10% free"
    ScrubOverdue | warning | silenced | 5d | 192.0.2.40 | "tank was last scrubbed 40 days ago: https://admin:[redacted]@nas.lab.example/pools"
    Watchdog | none | firing | 12d | - | "Always fires, to show that alerting works""
  `);
});

test("one alert shows its labels, without secrets", async () => {
  expect(await server.ask("alertmanager_alerts", { name: "ScrubOverdue" })).toMatchInlineSnapshot(`
    "(demo data) Alerts: 1 silenced. Labels: alertname=ScrubOverdue instance=192.0.2.40 severity=warning api_key=[redacted]
    state | for | says
    silenced 7c1e52a4 | 5d | "tank was last scrubbed 40 days ago: https://admin:[redacted]@nas.lab.example/pools""
  `);
});

test("a mistyped name or matcher gets the near one", async () => {
  expect(await server.fail("alertmanager_alerts", { name: "TargetDwn" })).toContain("Did you mean TargetDown?");
  expect(await server.ask("alertmanager_alerts", { matchers: "severity=critcal" })).toContain("Did you mean critical?");
  expect(await server.ask("alertmanager_alerts", { matchers: "severty=critical" })).toContain("Did you mean severity?");
});

test("silences", async () => {
  expect(await server.ask("alertmanager_silences")).toMatchInlineSnapshot(`
    "(demo data) Active or pending silences: 1.
    id | matchers | when | covers | by | comment
    7c1e52a4 | alertname=ScrubOverdue | ends in 5d | 1 alert | "admin" | "Scrub after the new disks arrive""
  `);
});

test("a silence is previewed, made once, and ended", async () => {
  const made = await server.change("alertmanager_silence", { name: "TargetDown", comment: "Moving it" });
  expect(idless(`${made.preview}\n\n${made.result}`)).toMatchInlineSnapshot(`
    "(demo data) Nothing has changed yet. Preview on alertmanager, demo lab; risk: routine.
    Covers:
    alert | severity | on
    TargetDown | warning | 192.0.2.23:9100
    To apply, call alertmanager_confirm with these two within 10m.
    plan: ID
    summary: Silence alertname=TargetDown for 2h (1 alert now)

    (demo data) Silence ID is active for 2h and covers 1 alert.
    Undo: alertmanager_unsilence name=ID"
  `);
  expect(await server.ask("alertmanager_overview")).not.toContain("TargetDown");
  expect(await server.ask("alertmanager_silence", { name: "TargetDown" })).toContain("Nothing to do");
  const ended = await server.change("alertmanager_unsilence", { name: "TargetDown" });
  expect(idless(`${ended.preview}\n\n${ended.result}`)).toMatchInlineSnapshot(`
    "(demo data) Nothing has changed yet. Preview on alertmanager, demo lab; risk: routine.
    Made by "homelab-mcp": "Moving it"; ends in 2h.
    Will notify again:
    alert | severity | on
    TargetDown | warning | 192.0.2.23:9100
    To apply, call alertmanager_confirm with these two within 10m.
    plan: ID
    summary: End silence ID of alertname=TargetDown

    (demo data) Silence ID has ended.
    Undo: alertmanager_silence matchers=alertname=TargetDown duration=120m"
  `);
  expect(await server.ask("alertmanager_overview")).toContain("TargetDown");
});

test.each([
  [{ name: "TargetDown", duration: "4h" }, "routine"],
  [{ matchers: '{alertname="TargetDown", job=~"no.*"}' }, "routine"],
  [{ name: "TargetDown", duration: "241m" }, "disruptive"],
  [{ matchers: "alertname=~Target.*" }, "disruptive"],
  [{ matchers: "job=node" }, "disruptive"],
  [{ name: "Watchdog" }, "disruptive"],
])("silencing %j is %s", async (args, risk) => {
  expect(await server.ask("alertmanager_silence", args)).toContain(`risk: ${risk}`);
});

test.each([
  [{}, "Give name or matchers"],
  [{ name: "Target" }, "Did you mean TargetDown?"],
  [{ matchers: "job" }, "not a list of matchers"],
  [{ matchers: "job=node extra" }, "not a list of matchers"],
  [{ matchers: "job==node" }, "not a list of matchers"],
  [{ matchers: "severity!=info" }, "would silence every alert that lacks"],
  [{ name: "TargetDown", duration: "0s" }, "between 1m and 1y"],
])("silencing %j is refused", async (args, reason) => {
  expect(await server.fail("alertmanager_silence", args)).toContain(reason);
});

test.each([
  ["k3s-3", "alertname=KubeNodeNotReady,node=k3s-3"],
  ["zigbee2mqtt", "alertname=KubeDeploymentReplicasMismatch,deployment=zigbee2mqtt"],
  ["192.0.2.23", "alertname=TargetDown,instance=192.0.2.23:9100"],
])("a silence named for %s covers only the alert about it", async (name, matchers) => {
  expect(await server.ask("alertmanager_silence", { name })).toContain(`Silence ${matchers} for 2h (1 alert now)`);
});

test("a silence is not guessed when alerts name a thing in several ways, or only part of its name is given", async () => {
  expect(await server.fail("alertmanager_silence", { name: "192.0.2.40" })).toContain("Give one as matchers");
  expect(await server.fail("alertmanager_silence", { name: "zigbee" })).toContain("No current alert named");
});
