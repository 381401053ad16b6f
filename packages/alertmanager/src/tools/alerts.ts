import { age, type Answer, findAll, groupBy, quote, type Row, toolsFor } from "@homelab/mcp-core";
import { addressOf, commonLabels, formatLabels, labelsWithout, subjectOf } from "@homelab/prometheus-model";
import * as z from "zod";
import { type Alert, type Alertmanager, shortId } from "../client.js";
import { formatMatchers, parseMatchers } from "../matchers.js";
import { byUrgency, groupRows, stateOf } from "./alert-lines.js";
import { whyNoMatch } from "./no-match.js";

const { readTool } = toolsFor<Alertmanager>();

const ROWS_SHOWN = 20;

export const alerts = readTool({
  name: "alertmanager_alerts",
  description: "Current alerts, grouped; with a name, each one with its labels.",
  keywords: "firing active alarms warnings notifications paging silenced inhibited fire going off",
  input: {
    name: z.string().optional().describe("An alert, or what it is about"),
    matchers: z.string().max(2000).optional().describe("Such as severity=critical, job=~node.*"),
  },
  async run({ name, matchers }, { client }) {
    const filter = matchers ? parseMatchers(matchers) : [];
    const all = await client.alerts(filter);
    if (all.length === 0 && !matchers) return { summary: "No alerts." };
    if (all.length === 0) {
      return { summary: `No alerts match ${formatMatchers(filter)}. ${whyNoMatch(filter, await client.alerts())}` };
    }
    if (!name) return paged(`${tally(all)}.`, groupRows(all), (row) => row);
    return describe(findAll(name, all, { what: "current alert", names: namesOf }).sort(byUrgency));
  },
});

function namesOf({ labels }: Alert): (string | undefined)[] {
  const { ip, host } = addressOf(labels.instance);
  return [labels.alertname, subjectOf(labels), ip ?? host, labels.job, labels.namespace];
}

function tally(all: Alert[]): string {
  const states = [...groupBy(all.toSorted(byUrgency), stateOf)].map(([state, own]) => `${own.length} ${state}`);
  return `Alerts: ${states.join(", ")}`;
}

function describe(chosen: Alert[]): Answer {
  const common = commonLabels(chosen.map(({ labels }) => labels));
  const shared = formatLabels(common);
  return paged(`${tally(chosen)}.${shared && ` Labels: ${shared}`}`, chosen, (alert) => {
    const { description, summary, message, runbook_url: runbook } = alert.annotations ?? {};
    const text = description || summary || message;
    return {
      labels: formatLabels(labelsWithout(alert.labels, Object.keys(common))),
      state: [stateOf(alert), ...(alert.status.silencedBy ?? []).map(shortId)].join(" "),
      for: age(alert.startsAt),
      says: text && quote(text, chosen.length > 3 ? 120 : 400),
      runbook,
    };
  });
}

function paged<T>(summary: string, items: T[], toRow: (item: T) => Row): Answer {
  const rest = items.slice(ROWS_SHOWN);
  const more = { what: `the other ${rest.length} rows`, sections: () => [{ rows: rest.map(toRow) }] };
  return { summary, sections: [{ rows: items.slice(0, ROWS_SHOWN).map(toRow) }], more: rest[0] ? more : undefined };
}
