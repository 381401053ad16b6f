import { findOne, LabError, quote, some } from "@homelab/mcp-core";
import { addressOf, type Matcher } from "@homelab/prometheus-model";
import type { Alert } from "../client.js";
import { formatMatchers } from "../matchers.js";

/** The labels that say what an alert is about, the most specific first. */
const SUBJECT_LABELS = [
  "deployment",
  "statefulset",
  "daemonset",
  "cronjob",
  "persistentvolumeclaim",
  "pod",
  "name",
  "container_name",
  "container",
  "node",
  "instance",
  "service",
  "job",
  "namespace",
];

/** Matchers for the current alerts that have this name, or else that are about the thing that has it. */
export function matchersNamed(name: string, alerts: Alert[]): Matcher[] {
  const known = alertNamesOf(alerts);
  const about = known.includes(name) ? [] : alerts.filter((alert) => labelsNaming(name, alert).length > 0);
  if (about.length === 0)
    return [equals("alertname", findOne(name, known, { what: "current alert", names: (alert) => [alert] }))];

  const candidates = about.flatMap((alert) => labelsNaming(name, alert));
  const shared = candidates.find((label) => about.every(({ labels }) => labels[label.name] === label.value));
  if (!shared) {
    const choices = [...new Set(candidates.map((label) => formatMatchers([label])))];
    throw new LabError("ambiguous", `Alerts name ${quote(name)} in several ways: ${some(choices, 6)}`, {
      fix: "Give one as matchers.",
    });
  }
  const [only, ...others] = alertNamesOf(about);
  return only && others.length === 0 ? [equals("alertname", only), shared] : [shared];
}

function labelsNaming(name: string, { labels }: Alert): Matcher[] {
  const { ip, host } = addressOf(labels.instance);
  return SUBJECT_LABELS.flatMap((label) => {
    const value = labels[label];
    const isNamed = value === name || (label === "instance" && name === (ip ?? host));
    return value && isNamed ? equals(label, value) : [];
  });
}

function alertNamesOf(alerts: Alert[]): string[] {
  return [...new Set(alerts.flatMap(({ labels }) => labels.alertname ?? []))];
}

function equals(name: string, value: string): Matcher {
  return { name, operator: "=", value };
}
