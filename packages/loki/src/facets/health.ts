import { duration, type Finding, type Health, quote, type ToolContext } from "@homelab/mcp-core";
import type { LokiClient } from "../client.js";
import { type Window, windowOf } from "../window.js";

/** Labels that nearly every stream has, so that the first query usually settles it. */
const BROAD_LABELS = ["service_name", "job"];

export async function health({ client }: ToolContext<LokiClient>): Promise<Health> {
  const about = { url: client.http.url };
  const fault = (finding: Omit<Finding, "subject" | "about">): Health => ({
    counts: [],
    findings: [{ subject: "Loki", about, ...finding }],
  });
  const reason = await client.whyNotReady();
  if (reason !== undefined) return fault({ severity: "critical", problem: `not ready: ${quote(reason, 120)}` });

  const quiet = client.settings.quietMinutes * 60_000;
  if (await hasLines(client, windowOf({}, quiet))) return { counts: ["receiving logs"], findings: [] };
  const { tenant } = client.settings;
  return fault({
    severity: "warning",
    problem: `no log line received in ${duration(quiet)}${tenant ? ` for tenant ${tenant}` : ""}`,
    next: "loki_labels since=7d",
  });
}

/** Labels come from an index that is coarse in time, so only a line proves that something arrived. */
async function hasLines(client: LokiClient, window: Window): Promise<boolean> {
  const labels = await client.labels(window);
  for (const label of new Set([...BROAD_LABELS.filter((broad) => labels.includes(broad)), ...labels])) {
    if ((await client.entries(`{${label}=~".+"}`, window, 1)).length > 0) return true;
  }
  return false;
}
