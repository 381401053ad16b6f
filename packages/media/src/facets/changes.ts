import type { Timeline } from "@homelab/mcp-core";
import { askEach } from "../apps/ask.js";
import type { Stack } from "../client.js";
import { readHistory } from "../downloads/history.js";
import { refOf } from "../pipeline/report.js";

export async function changes(since: Date, { arrs }: Stack): Promise<Timeline> {
  const { answers, failures } = await askEach(arrs, (arr) => readHistory(arr, since));
  const events = answers
    .flatMap(({ arrivals }) => arrivals)
    .map(({ time, app, title, what }) => ({
      time,
      subject: app,
      what: `${title} ${what}`,
      about: { ref: refOf({ label: app }) },
    }));
  const reach = answers.length > 0 ? "all imports" : "no history";
  const silent = failures.map(({ app }) => app.label).join(", ");
  return { events, reach: silent ? `${reach} (not checked: ${silent})` : reach };
}
