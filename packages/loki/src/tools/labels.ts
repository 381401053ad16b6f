import { type Answer, findOne, some, timeArgument, toolsFor } from "@homelab/mcp-core";
import { shownLabel } from "@homelab/prometheus-model";
import * as z from "zod";
import type { LokiClient } from "../client.js";
import { describeWindow, HOUR, type Window, windowOf } from "../window.js";

const { readTool } = toolsFor<LokiClient>();

const MOST_SAMPLED = 25;
const VALUES_A_LINE = 10;

export const labels = readTool({
  name: "loki_labels",
  description: "Loki's labels with sample values, or all values of one.",
  keywords: "streams sources which apps send logs selector",
  input: {
    label: z.string().optional(),
    selector: z.string().optional().describe('Only these streams, such as {namespace="home"}'),
    since: timeArgument().optional().describe("Default 24h"),
  },
  async run({ label, selector, since }, { client }) {
    const window = windowOf({ since }, 24 * HOUR);
    if (selector) await (await import("../guard/selectors.js")).checkSelector(client, selector, window);
    const known = await client.labels(window, selector);
    const where = `${selector ? `of ${selector} ` : ""}${describeWindow(window)}`;
    if (known.length === 0) return { summary: `No labels ${where}.` };
    if (!label)
      return { summary: `Labels ${where}: ${known.length}.`, ...(await sample(client, known, window, selector)) };

    const name = findOne(label, known, { what: "label", names: (candidate) => [candidate] });
    const values = await shownValues(client, name, window, selector);
    const lines = Array.from({ length: Math.ceil(values.length / VALUES_A_LINE) }, (_, line) =>
      values.slice(line * VALUES_A_LINE, (line + 1) * VALUES_A_LINE).join(", "),
    );
    return { summary: `Values of ${name} ${where}: ${values.length}.`, sections: [{ lines }] };
  },
});

async function shownValues(client: LokiClient, name: string, window: Window, selector?: string): Promise<string[]> {
  return (await client.labelValues(name, window, selector)).map((value) => shownLabel(name, value, Infinity));
}

async function sample(
  client: LokiClient,
  known: string[],
  window: Window,
  selector?: string,
): Promise<Pick<Answer, "sections">> {
  const lines = await Promise.all(
    known.slice(0, MOST_SAMPLED).map(async (name) => {
      const values = await shownValues(client, name, window, selector);
      // Paths and ids are long, and one shows the form.
      return `${name}: ${some(values, values.some((value) => value.length > 30) ? 1 : 6)}`;
    }),
  );
  const rest = known.slice(MOST_SAMPLED);
  return { sections: [{ lines }, { facts: { Also: rest.join(", ") } }] };
}
