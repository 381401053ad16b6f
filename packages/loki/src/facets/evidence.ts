import { ago, type Entity, quote, type ToolContext } from "@homelab/mcp-core";
import type { LokiClient } from "../client.js";
import { literal } from "../logql.js";
import { readErrors } from "../logs/answer.js";
import { MACHINE_LABELS } from "../logs/streams.js";
import { milliseconds, windowOf } from "../window.js";

/** The last error that a machine sent before it went down. No other system can still read its log. */
export async function evidence(entity: Entity, { client }: ToolContext<LokiClient>): Promise<string[]> {
  if (!entity.layer || !entity.isDown) return [];
  const window = windowOf({});
  const present = await client.labels(window);
  const labels = MACHINE_LABELS.filter((label) => present.includes(label));
  // The machine's own log, without those of the containers on it.
  const selectors = labels.map((label) => `{${label}=${literal(entity.name)}, container="", pod=""}`);
  const last = (await readErrors(client, selectors, window)).entries.at(-1);
  return last ? [`last error in Loki, ${ago(milliseconds(last.time))}: ${quote(last.text, 160)}`] : [];
}
