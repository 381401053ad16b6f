import { callOf, count, duration, type Health, quote, type Timeline, type ToolContext } from "@homelab/mcp-core";
import { aboutOf, alertFindings, alertName, isNoise, subjectOf } from "@homelab/prometheus-model";
import { type Alertmanager, mutingOf } from "./client.js";
import { formatMatchers } from "./matchers.js";

export async function health({ client }: ToolContext<Alertmanager>): Promise<Health> {
  const alerts = (await client.alerts())
    .filter(({ labels }) => !isNoise(labels))
    .map((alert) => ({ ...alert, since: alert.startsAt, isMuted: mutingOf(alert) !== undefined }));
  const muted = alerts.filter(({ isMuted }) => isMuted).length;
  return {
    counts: [`${count(alerts.length - muted, "alert")} firing${muted > 0 ? ` (${muted} more muted)` : ""}`],
    findings: alertFindings(alerts, (name) => callOf("alertmanager_alerts", { name })),
  };
}

export async function changes(since: Date, { client }: ToolContext<Alertmanager>): Promise<Timeline> {
  const [alerts, silences] = await Promise.all([client.alerts(), client.silences()]);
  const starts = alerts
    .filter(({ labels }) => !isNoise(labels))
    .map(({ labels, startsAt }) => ({
      time: Date.parse(startsAt),
      subject: subjectOf(labels),
      what: `${alertName(labels)} began firing`,
      about: aboutOf(labels),
    }));
  const silencings = silences.map(({ matchers, startsAt, endsAt, createdBy }) => {
    const length = duration(Math.round((Date.parse(endsAt) - Date.parse(startsAt)) / 60_000) * 60_000);
    const what = `silenced for ${length} by ${quote(createdBy, 40)}`;
    return { time: Date.parse(startsAt), subject: formatMatchers(matchers), what };
  });
  return {
    events: [...starts, ...silencings].filter(({ time }) => time >= since.getTime() && time <= Date.now()),
    reach: "alerts that still fire, and recent silences",
  };
}
