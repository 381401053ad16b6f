import { ago, count, list, quote, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { type Alertmanager, coveredBy, shortId, type Silence } from "../client.js";
import { formatMatchers } from "../matchers.js";

const { readTool } = toolsFor<Alertmanager>();

export const silences = readTool({
  name: "alertmanager_silences",
  description: "Silences: what each covers, until when, and why.",
  keywords: "muted snoozed suppressed maintenance",
  input: { expired: z.boolean().default(false).describe("Include expired ones") },
  async run({ expired }, { client }) {
    const [all, alerts] = await Promise.all([client.silences(), client.alerts()]);
    const chosen = all.filter(({ status }) => expired || status.state !== "expired");
    return list(expired ? "silences" : "active or pending silences", chosen, (silence) => ({
      id: shortId(silence.id),
      matchers: formatMatchers(silence.matchers),
      when: periodOf(silence),
      covers: silence.status.state === "active" ? count(coveredBy(silence, alerts).length, "alert") : undefined,
      by: quote(silence.createdBy, 40),
      comment: quote(silence.comment, 120),
    }));
  },
});

export function periodOf({ status, startsAt, endsAt }: Silence): string {
  if (status.state === "expired") return `ended ${ago(endsAt)}`;
  return `${status.state === "pending" ? `starts ${ago(startsAt)}, ` : ""}ends ${ago(endsAt)}`;
}
