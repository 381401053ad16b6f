import { age, type Answer, clip, duration, findAll, list, toolsFor } from "@homelab/mcp-core";
import { alertText, formatLabels, isNoise, labelsWithout } from "@homelab/prometheus-model";
import * as z from "zod";
import type { Prometheus, Rule } from "../client.js";

const { readTool } = toolsFor<Prometheus>();

const ALERTS_SHOWN = 20;

export const rules = readTool({
  name: "prometheus_rules",
  description: "Alerting and recording rules: which fire or fail; with a name, the expression and its alerts.",
  keywords: "alert definition threshold pending firing evaluation",
  input: { name: z.string().optional().describe("A rule or group") },
  async run({ name }, { client }) {
    const all = await client.rules();
    if (all.length === 0) return { summary: "This server evaluates no rules." };
    const chosen = name ? findAll(name, all, { what: "rule", names: (rule) => [rule.name, rule.group] }) : all;
    if (name && chosen[0] && chosen.length === 1) return describeRule(chosen[0]);
    return list(
      "rules",
      chosen,
      (rule) => ({ name: rule.name, group: rule.group, state: stateOf(rule), query: name && clip(rule.query, 300) }),
      { isProblem, group: { by: "group", of: ({ group }) => group } },
    );
  },
});

function isProblem({ health, alerts }: Rule): boolean {
  return health === "err" || (alerts ?? []).some(({ state, labels }) => state === "firing" && !isNoise(labels));
}

function stateOf({ health, lastError = "", type, alerts }: Rule): string {
  if (health === "err") return `failing: ${clip(lastError)}`;
  if (type === "recording") return "recording";
  const counts = ["firing", "pending"].flatMap((state) => {
    const amount = alerts?.filter((alert) => alert.state === state).length;
    return amount ? `${amount} ${state}` : [];
  });
  return counts.join(", ") || "inactive";
}

function describeRule(rule: Rule): Answer {
  const alerts = rule.alerts ?? [];
  const rowsOf = (part: typeof alerts): Record<string, string | undefined>[] =>
    part.map((alert) => ({
      labels: formatLabels(labelsWithout(alert.labels, ["alertname"])),
      state: alert.state,
      active: alert.activeAt && age(alert.activeAt),
      says: alertText(alert),
    }));
  const rest = alerts.slice(ALERTS_SHOWN);
  return {
    summary: `${rule.name} in group ${rule.group}: ${stateOf(rule)}`,
    sections: [
      { facts: { query: clip(rule.query, 1500), for: rule.duration ? duration(rule.duration * 1000) : undefined } },
      { rows: rowsOf(alerts.slice(0, ALERTS_SHOWN)) },
    ],
    more: rest[0] && { what: `the other ${rest.length} alerts`, sections: () => [{ rows: rowsOf(rest) }] },
  };
}
