import { type Http, urlPath } from "@homelab/mcp-core";
import type { Matcher } from "@homelab/prometheus-model";
import * as z from "zod";
import { filterOf, fromApi, toApi } from "./matchers.js";

const labels = z.record(z.string(), z.string());
const ids = z.array(z.string()).nullish();
const alerts = z.array(
  z.object({
    labels,
    annotations: labels.nullish(),
    fingerprint: z.string(),
    startsAt: z.string(),
    status: z.object({ state: z.string(), silencedBy: ids, inhibitedBy: ids }),
  }),
);
const matcher = z.object({
  name: z.string(),
  value: z.string(),
  isRegex: z.boolean(),
  isEqual: z.boolean().optional(),
});
const silence = z.object({
  id: z.string(),
  matchers: z.array(matcher.transform(fromApi)),
  startsAt: z.string(),
  endsAt: z.string(),
  createdBy: z.string(),
  comment: z.string(),
  status: z.object({ state: z.string() }),
});
const silences = z.array(silence);
const created = z.object({ silenceID: z.string() });

export type Alert = z.output<typeof alerts>[number];
export type Silence = z.output<typeof silence>;

/** Alertmanager's API, version 2. */
export class Alertmanager {
  constructor(readonly http: Http) {}

  /** Silenced and inhibited ones too. The server does the matching, so it is what a silence would cover. */
  alerts(matchers: readonly Matcher[] = []): Promise<Alert[]> {
    return this.http.json("/api/v2/alerts", { query: { filter: matchers.map(filterOf) }, schema: alerts });
  }

  /** Expired ones too, until the server forgets them. */
  silences(): Promise<Silence[]> {
    return this.http.json("/api/v2/silences", { schema: silences });
  }

  silence(id: string): Promise<Silence> {
    return this.http.json(urlPath`/api/v2/silence/${id}`, { schema: silence });
  }

  async createSilence(matchers: readonly Matcher[], milliseconds: number, comment: string): Promise<string> {
    const json = {
      matchers: matchers.map(toApi),
      // The server moves a past start up to its own now, so a clock that runs a little ahead does not delay it.
      startsAt: new Date(Date.now() - 60_000).toISOString(),
      endsAt: new Date(Date.now() + milliseconds).toISOString(),
      createdBy: "homelab-mcp",
      comment,
    };
    return (await this.http.json("/api/v2/silences", { method: "POST", json, schema: created })).silenceID;
  }

  async expireSilence(id: string): Promise<void> {
    await this.http.text(urlPath`/api/v2/silence/${id}`, { method: "DELETE" });
  }
}

/** `state` is "suppressed" outside a route's active hours too, when the alert is still a problem. */
export function mutingOf({ status }: Alert): "silenced" | "inhibited" | undefined {
  if (status.silencedBy?.length) return "silenced";
  return status.inhibitedBy?.length ? "inhibited" : undefined;
}

export function coveredBy({ id }: Silence, all: Alert[]): Alert[] {
  return all.filter(({ status }) => status.silencedBy?.includes(id));
}

export function shortId(id: string): string {
  return id.slice(0, 8);
}
