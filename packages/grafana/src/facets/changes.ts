import { quote, type Timeline, type ToolContext } from "@homelab/mcp-core";
import { listAnnotations, MOST_ANNOTATIONS } from "../annotations.js";
import type { GrafanaClient } from "../client.js";

export async function changes(since: Date, { client }: ToolContext<GrafanaClient>): Promise<Timeline> {
  const range = { from: since.getTime(), to: Date.now() };
  const lists = await Promise.all(["annotation", "alert"].map((type) => listAnnotations(client, { ...range, type })));
  const [notes = [], states = []] = lists;
  const noted = notes.map(({ time, text, tags }) => ({
    time,
    subject: tags?.length ? `note (${tags.join(", ")})` : "note",
    what: quote(text, 120),
  }));
  // An alert's text is its name, then its labels in braces, then its values.
  const fired = states
    .filter(({ newState }) => newState?.startsWith("Alerting"))
    .map(({ time, text }) => ({ time, subject: text.replace(/ \{.*/s, ""), what: "Grafana alert started firing" }));
  return {
    // A span that began earlier is listed too.
    events: [...noted, ...fired].filter(({ time }) => time >= range.from),
    reach: lists.some(({ length }) => length === MOST_ANNOTATIONS)
      ? `the newest ${MOST_ANNOTATIONS} annotations`
      : "all annotations",
  };
}
