import { count, didYouMean, quote, some } from "@homelab/mcp-core";
import { type Matcher, shownLabel } from "@homelab/prometheus-model";
import type { Alert } from "../client.js";

/** Why matchers select none of the current alerts, as a sentence. */
export function whyNoMatch(matchers: readonly Matcher[], alerts: Alert[]): string {
  if (alerts.length === 0) return "There are no alerts at all.";
  for (const { name, operator, value } of matchers) {
    if (operator.startsWith("!")) continue;
    const values = [...new Set(alerts.flatMap(({ labels }) => labels[name] ?? []))];
    if (values.length === 0) {
      const names = [...new Set(alerts.flatMap(({ labels }) => Object.keys(labels)))];
      return `No alert has the label ${quote(name)}.${didYouMean(name, names)}`;
    }
    if (operator !== "=" || values.includes(value)) continue;
    const shown = values.map((known) => shownLabel(name, known));
    return didYouMean(value, shown).trim() || `Their ${name} is ${some(shown, 8)}.`;
  }
  return `That leaves out all ${count(alerts.length, "current alert")}.`;
}
