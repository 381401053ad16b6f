import { age, findAll, list, quote, toolsFor } from "@homelab/mcp-core";
import { type Alert, alertText, formatLabels, isNoise, labelsWithout } from "@homelab/prometheus-model";
import * as z from "zod";
import { isBroken, readRules, type Rule } from "../alerts.js";
import type { GrafanaClient } from "../client.js";

const { readTool } = toolsFor<GrafanaClient>();

const ALERTS_A_RULE = 5;

export const alerts = readTool({
  name: "grafana_alerts",
  description: "The state of Grafana's own alert rules, and what fires.",
  keywords: "firing pending alarms alerting no data",
  input: { name: z.string().optional().describe("A rule or folder, to see all of its alerts") },
  async run({ name }, { client }) {
    const { rules: all, gaps } = await readRules(client);
    const rules = name ? findAll(name, all, { what: "alert rule", names: (rule) => [rule.name, rule.folder] }) : all;
    const answer = list(
      "Grafana-managed alert rules",
      rules,
      (rule) => ({ rule: rule.name, folder: rule.folder, state: stateOf(rule) }),
      {
        isProblem: (rule) => isBroken(rule) || rule.firing.some(({ isMuted, labels }) => !isMuted && !isNoise(labels)),
        group: { by: "state", of: stateOf },
      },
    );
    const firing = rules.flatMap((rule) => rule.firing.slice(0, name ? undefined : ALERTS_A_RULE).map(describeAlert));
    return {
      ...answer,
      sections: [...(answer.sections ?? []), { title: "Firing", lines: firing }, { title: "Not checked", lines: gaps }],
    };
  },
});

function stateOf(rule: Rule): string {
  const { firing, health, isPaused, lastError, state } = rule;
  if (isPaused) return "paused";
  if (isBroken(rule)) return `error: ${quote(lastError ?? "")}`;
  if (health === "nodata") return firing.length > 0 ? "firing for lack of data" : "no data";
  if (firing.length > 0) return `${firing.length} ${firing.every(({ isMuted }) => isMuted) ? "silenced" : "firing"}`;
  return state === "inactive" ? "normal" : state;
}

function describeAlert(alert: Alert): string {
  const { labels, since, isMuted } = alert;
  const own = formatLabels(labelsWithout(labels, ["alertname", "grafana_folder"]));
  return [labels.alertname, since && `for ${age(since)}`, isMuted && "(silenced)", own, alertText(alert)]
    .filter(Boolean)
    .join(" ");
}
