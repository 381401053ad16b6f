import { createHash, randomUUID } from "node:crypto";
import { DEMO_MACHINES, minutesAgo } from "@homelab/mcp-core/demo";
import { DEMO_ALERTS, type DemoAlert, matchesAll } from "@homelab/prometheus-model/demo";
import { Hono } from "hono";
import { type ApiMatcher, fromApi, parseMatchers } from "../matchers.js";

interface StoredSilence {
  id: string;
  matchers: ApiMatcher[];
  startsAt: string;
  endsAt: string;
  createdBy: string;
  comment: string;
}

const iso = (time: number): string => new Date(time).toISOString();

/** The NAS sends this one itself, so Prometheus does not know it. */
const SCRUB: DemoAlert = {
  labels: {
    alertname: "ScrubOverdue",
    instance: DEMO_MACHINES.nas.ip,
    severity: "warning",
    api_key: "canary-alert-label",
  },
  annotations: { summary: "tank was last scrubbed 40 days ago: https://admin:canary-alert-url@nas.lab.example/pools" },
  since: minutesAgo(5 * 24 * 60),
};

function stateOf({ startsAt, endsAt }: StoredSilence): string {
  if (Date.parse(endsAt) <= Date.now()) return "expired";
  return Date.parse(startsAt) > Date.now() ? "pending" : "active";
}

function shownSilence(silence: StoredSilence): object {
  return { ...silence, updatedAt: silence.startsAt, annotations: {}, status: { state: stateOf(silence) } };
}

function shownAlert({ labels, annotations, since }: DemoAlert, silences: StoredSilence[]): object {
  const silencedBy = silences
    .filter((silence) => stateOf(silence) === "active" && matchesAll(silence.matchers.map(fromApi))(labels))
    .map(({ id }) => id);
  return {
    labels,
    annotations,
    fingerprint: createHash("sha256").update(JSON.stringify(labels)).digest("hex").slice(0, 16),
    startsAt: iso(since),
    updatedAt: iso(Date.now()),
    endsAt: iso(Date.now() + 240_000),
    receivers: [{ name: "phone" }],
    status: { state: silencedBy.length > 0 ? "suppressed" : "active", silencedBy, inhibitedBy: [], mutedBy: [] },
  };
}

/** Alertmanager's API over the demo's alerts, with silences kept in memory. */
export function demoAlertmanager(): Hono {
  const silences: StoredSilence[] = [
    {
      id: "7c1e52a4-90bd-4f36-a1c8-3e5d6b7f8a90",
      matchers: [{ name: "alertname", value: "ScrubOverdue", isRegex: false, isEqual: true }],
      startsAt: iso(minutesAgo(2 * 24 * 60)),
      endsAt: iso(minutesAgo(-5.5 * 24 * 60)),
      createdBy: "admin",
      comment: "Scrub after the new disks arrive",
    },
  ];
  return new Hono()
    .get("/api/v2/alerts", (c) => {
      const isChosen = matchesAll((c.req.queries("filter") ?? []).flatMap(parseMatchers));
      const chosen = [...DEMO_ALERTS, SCRUB].filter(({ labels }) => isChosen(labels));
      return c.json(chosen.map((alert) => shownAlert(alert, silences)));
    })
    .get("/api/v2/silences", (c) => c.json(silences.map(shownSilence)))
    .post("/api/v2/silences", async (c) => {
      const posted = await c.req.json<StoredSilence>();
      if (matchesAll(posted.matchers.map(fromApi))({})) {
        return c.json("silence invalid: at least one matcher must not match the empty string", 400);
      }
      const id = randomUUID();
      silences.push({ ...posted, id, startsAt: iso(Math.max(Date.now(), Date.parse(posted.startsAt))) });
      return c.json({ silenceID: id });
    })
    .on(["GET", "DELETE"], "/api/v2/silence/:id", (c) => {
      const silence = silences.find(({ id }) => id === c.req.param("id"));
      if (!silence) return c.body(null, 404);
      if (c.req.method === "GET") return c.json(shownSilence(silence));
      silence.endsAt = iso(Date.now());
      return c.body(null, 200);
    })
    .onError((error, c) => c.json(error.message, 400));
}
