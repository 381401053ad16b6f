import { beforeEach, expect, test } from "vitest";
import { freezeTime, startGrafana } from "../../test/grafana.js";

beforeEach(() => freezeTime());

function rule(name: string, state: string, instance: string, rest = {}) {
  const alerts = [
    {
      labels: { alertname: name, instance: "nas" },
      state: instance,
      activeAt: new Date(Date.now() - 300_000).toISOString(),
    },
  ];
  return { name, state, health: "ok", alerts, ...rest };
}

test("the demo's alert", async () => {
  const { ask, fail } = await startGrafana();
  expect(await ask("grafana_alerts")).toMatchInlineSnapshot(`
    "Grafana-managed alert rules: 2, 1 with problems.
    rule | folder | state
    FilesystemAlmostFull | Lab | 1 firing
    UPS on battery | Lab | normal
    Firing:
    FilesystemAlmostFull for 1d instance=192.0.2.40:9100 job=node mountpoint=/mnt/tank severity=warning "/mnt/tank has less than 10% free""
  `);
  expect(await fail("grafana_alerts", { name: "UPS on batery" })).toContain("Did you mean UPS on battery?");
});

test("only what fires unsilenced, or cannot be evaluated, is a problem", async () => {
  const rules = [
    rule("Fine", "inactive", "Normal"),
    rule("Soon", "pending", "Pending"),
    rule("Known", "firing", "Alerting"),
    rule("Hot", "firing", "Alerting"),
    rule("Empty", "inactive", "NoData", { health: "nodata" }),
    rule("Off", "inactive", "Normal (Paused)", { isPaused: true, health: "error" }),
    rule("Typo", "firing", "Alerting (Error)", { health: "error", lastError: "parse error" }),
  ];
  const notified = [
    { labels: { alertname: "Known", instance: "nas", __alert_rule_uid__: "k" }, status: { state: "suppressed" } },
  ];
  const { ask } = await startGrafana({ ruleGroups: [{ file: "Lab", rules }], notified });
  expect(await ask("grafana_alerts")).toMatchInlineSnapshot(`
    "Grafana-managed alert rules: 7, 2 with problems.
    rule | state (in every row, folder: Lab)
    Hot | 1 firing
    Typo | error: "parse error"
    Fine | normal
    Soon | pending
    Known | 1 silenced
    Empty | no data
    Off | paused
    Firing:
    Known for 5m (silenced) instance=nas
    Hot for 5m instance=nas
    Typo for 5m instance=nas"
  `);
  expect(await ask("grafana_overview")).toMatchInlineSnapshot(`
    "2 problems. grafana: data sources 2/2 working.
    - Grafana alert rules: Typo cannot be evaluated: "parse error"
    - nas: Hot firing 5m"
  `);
});
