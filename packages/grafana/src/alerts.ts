import { explain } from "@homelab/mcp-core";
import type { Alert, Labels } from "@homelab/prometheus-model";
import * as z from "zod";
import type { GrafanaClient } from "./client.js";

const labels = z.record(z.string(), z.string());
const rule = z.object({
  name: z.string(),
  state: z.string(),
  health: z.string().optional(),
  lastError: z.string().optional(),
  isPaused: z.boolean().optional(),
  alerts: z
    .array(z.object({ labels, annotations: labels.nullish(), state: z.string(), activeAt: z.string().nullish() }))
    .nullish(),
});
const groups = z.object({
  data: z.object({ groups: z.array(z.object({ file: z.string(), rules: z.array(rule).nullish() })).nullish() }),
});
const notified = z.array(z.object({ labels, status: z.object({ state: z.string() }) }));

export interface Rule extends Omit<z.output<typeof rule>, "alerts"> {
  folder: string;
  firing: Alert[];
}

/** Grafana's own alert rules. Those of its data sources are not among them. */
export async function readRules({ http }: GrafanaClient): Promise<{ rules: Rule[]; gaps: string[] }> {
  const gaps: string[] = [];
  // Only Grafana's Alertmanager knows what is silenced.
  const [{ data }, known] = await Promise.all([
    http.json("/api/prometheus/grafana/api/v1/rules", { schema: groups }),
    http.json("/api/alertmanager/grafana/api/v2/alerts", { schema: notified }).catch((error: unknown) => {
      gaps.push(`silences: ${explain(error)}`);
      return [];
    }),
  ]);
  const muted = known.filter(({ status }) => status.state === "suppressed");
  const isMuted = (own: Labels): boolean =>
    muted.some((other) => Object.entries(own).every(([name, value]) => other.labels[name] === value));
  const rules = (data.groups ?? []).flatMap(({ file, rules: members }) =>
    (members ?? []).map(({ alerts, ...each }) => {
      // Normal instances are listed too, and a state can have a reason: "Alerting (NoData)".
      const firing = (alerts ?? [])
        .filter(({ state }) => /^(?:Alerting|Recovering)/.test(state))
        .map((alert) => ({ ...alert, labels: { alertname: each.name, ...alert.labels } }))
        .map((alert) => ({ ...alert, since: alert.activeAt ?? undefined, isMuted: isMuted(alert.labels) }));
      return { ...each, folder: file, firing };
    }),
  );
  return { rules, gaps };
}

export function isBroken({ health, isPaused }: Rule): boolean {
  return health === "error" && !isPaused;
}
