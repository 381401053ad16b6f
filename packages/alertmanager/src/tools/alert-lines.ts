import { age, groupBy, type Row, some } from "@homelab/mcp-core";
import { alertName, alertText, isNoise, subjectOf } from "@homelab/prometheus-model";
import { type Alert, mutingOf } from "../client.js";

const SEVERITIES = ["critical", "error", "warning"];

export function stateOf(alert: Alert): string {
  return mutingOf(alert) ?? "firing";
}

/** What needs attention comes first, and within that the newest. */
export function byUrgency(a: Alert, b: Alert): number {
  return rankOf(a) - rankOf(b) || Date.parse(b.startsAt) - Date.parse(a.startsAt);
}

function rankOf(alert: Alert): number {
  if (isNoise(alert.labels)) return 20;
  if (mutingOf(alert)) return 10;
  const index = SEVERITIES.indexOf(alert.labels.severity ?? "");
  return index < 0 ? SEVERITIES.length : index;
}

/** One row for each alert name, severity and state. */
export function groupRows(alerts: Alert[]): Row[] {
  const keyOf = (alert: Alert): string => `${alert.labels.alertname}\n${alert.labels.severity}\n${stateOf(alert)}`;
  return [...groupBy(alerts.toSorted(byUrgency), keyOf).values()].map((group) => {
    const [newest, oldest] = [group[0], group.at(-1)] as [Alert, Alert];
    const name = alertName(newest.labels);
    const subjects = [...new Set(group.map(({ labels }) => subjectOf(labels)))].filter((subject) => subject !== name);
    return {
      alert: group.length > 1 ? `${name} x${group.length}` : name,
      severity: newest.labels.severity,
      state: stateOf(newest),
      for: age(oldest.startsAt),
      on: some(subjects, 3),
      says: alertText(newest, 100),
    };
  });
}

/** The groups that a change affects, without their texts. */
export function affectedRows(alerts: Alert[]): Row[] {
  return groupRows(alerts).map(({ alert, severity, on }) => ({ alert, severity, on }));
}
