import { type ConnectContext, type Http } from "@homelab/mcp-core";
import type { Settings } from "./settings.js";

export interface GrafanaClient {
  http: Http;
  /** Where a browser finds Grafana, without a trailing slash. */
  publicUrl: string;
  orgId?: number;
}

export function connect(settings: Settings, context: ConnectContext): GrafanaClient {
  const { orgId } = settings;
  const organisation = orgId ? { "X-Grafana-Org-Id": String(orgId) } : undefined;
  const http = context.http({ ...settings, headers: { ...organisation, ...settings.headers } });
  return { http, orgId, publicUrl: settings.publicUrl?.replace(/\/+$/, "") ?? http.url };
}
