import { explain, isLabError, urlPath, withDeadline } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "./client.js";

// The rest of jsonData is left unread: plugins keep headers and keys there.
const datasource = z.object({
  uid: z.string(),
  name: z.string(),
  type: z.string(),
  url: z.string().optional(),
  isDefault: z.boolean().optional(),
  jsonData: z.object({ timeInterval: z.string().optional().catch(undefined) }).nullish(),
});
const verdict = z.object({ status: z.string().optional(), message: z.string().optional() });

export type Datasource = z.output<typeof datasource>;

export interface Checked extends Datasource {
  health: "ok" | "failing" | "no check" | "unknown";
  reason?: string;
}

/** What Grafana says for a plugin that has no health check, or runs only in the browser. */
const HAS_NO_CHECK = /not implemented|plugin unavailable/i;

export function listDatasources({ http }: GrafanaClient): Promise<Datasource[]> {
  return http.json("/api/datasources", { schema: z.array(datasource) });
}

/** Has Grafana test every data source. Each gets `limit` milliseconds, so that one that hangs hides no other. */
export async function checkDatasources(client: GrafanaClient, limit: number): Promise<Checked[]> {
  const sources = await listDatasources(client);
  return Promise.all(sources.map(async (source) => ({ ...source, ...(await check(client, source, limit)) })));
}

async function check(
  { http }: GrafanaClient,
  { uid }: Datasource,
  limit: number,
): Promise<Pick<Checked, "health" | "reason">> {
  try {
    const path = urlPath`/api/datasources/uid/${uid}/health`;
    const { status, message } = await withDeadline("It", limit, () =>
      http.json(path, { schema: verdict, accept: [400] }),
    );
    if (status === "OK") return { health: "ok" };
    return { health: status === "ERROR" ? "failing" : "unknown", reason: message };
  } catch (error) {
    if (!isLabError(error)) throw error;
    if (HAS_NO_CHECK.test(error.reason ?? "")) return { health: "no check" };
    const isMissingPlugin = /plugin not registered/i.test(error.reason ?? "");
    return { health: isMissingPlugin ? "failing" : "unknown", reason: error.reason ?? explain(error) };
  }
}

export function proxyUrl({ http }: GrafanaClient, { uid }: Datasource): string {
  return http.url + urlPath`/api/datasources/proxy/uid/${uid}`;
}
