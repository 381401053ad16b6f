import { age, clip, type Finding, groupBy, quote } from "@homelab/mcp-core";
import { aboutOf, subjectOf } from "./identity.js";
import { commonLabels, type Labels } from "./labels.js";

/** A firing alert, from whichever system. */
export interface Alert {
  labels: Labels;
  annotations?: Labels | null;
  /** When it began, as ISO text or epoch milliseconds. */
  since?: string | number;
  /** Silenced or inhibited. */
  isMuted?: boolean;
}

const ALWAYS_FIRING = /^(?:Watchdog|DeadMans?Switch|PrometheusAlertmanagerE2eDeadManSwitch)$/i;
const NOT_URGENT = /^(?:info|informational|none|debug)$/i;
const URGENT = /^(?:critical|page|emergency|fatal|error|high)$/i;

export function alertName(labels: Labels): string {
  return clip(labels.alertname ?? "unnamed alert", 80);
}

/** It always fires, and something outside raises an alarm when it stops. */
export function isHeartbeat(labels: Labels): boolean {
  return ALWAYS_FIRING.test(labels.alertname ?? "");
}

/** Heartbeats and notices, which fire when nothing is wrong. */
export function isNoise(labels: Labels): boolean {
  return isHeartbeat(labels) || labels.alertname === "InfoInhibitor" || NOT_URGENT.test(labels.severity ?? "");
}

/** What the rule's author says of the alert, quoted. */
export function alertText({ annotations }: Alert, most = 120): string | undefined {
  const text = annotations?.summary || annotations?.description || annotations?.message;
  return text ? quote(text, most) : undefined;
}

/** One symptom for each alert name and subject. Every system words it alike, so that core says it once. */
export function alertFindings(alerts: readonly Alert[], next?: (name: string) => string): Finding[] {
  const telling = alerts.filter(({ labels }) => !isNoise(labels));
  const groups = groupBy(telling, ({ labels }) => `${labels.alertname}\n${subjectOf(labels)}`);
  return [...groups.values()].map((group) => {
    // A silence on one of a machine's disks must not hide the same alert for another.
    const audible = group.filter(({ isMuted }) => !isMuted);
    const alert = (audible[0] ?? group[0]) as Alert;
    const name = alertName(alert.labels);
    const times = audible.length > 1 ? ` x${audible.length}` : "";
    const length = alert.since ? ` ${age(alert.since)}` : "";
    const text = alertText(alert, 100);
    const { mountpoint } = commonLabels(audible.map(({ labels }) => labels));
    return {
      subject: subjectOf(alert.labels),
      problem: `${name}${times} firing${length}${text ? `: ${text}` : ""}`,
      severity: audible.some(({ labels }) => URGENT.test(labels.severity ?? "")) ? "critical" : "warning",
      about: aboutOf(alert.labels),
      symptom: `${name} is firing`,
      topic: mountpoint && `disk ${mountpoint}`,
      isMuted: audible.length === 0,
      next: next?.(name),
    };
  });
}
