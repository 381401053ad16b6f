import { minutesAgo } from "@homelab/mcp-core/demo";
import { serveStandIn, type StandIn, startTestServer } from "@homelab/mcp-core/testing";
import { onTestFinished, vi } from "vitest";
import { grafanaStandIn } from "../src/demo/server.js";
import type { GrafanaState } from "../src/demo/state.js";
import { DEMO_URL, demoState } from "../src/demo/story.js";
import { grafana } from "../src/index.js";

/** Stops the clock at the demo's start, so that ages in answers do not depend on how fast the test runs. */
export function freezeTime() {
  vi.useFakeTimers({ toFake: ["Date"], now: minutesAgo(0) });
  onTestFinished(() => void vi.useRealTimers());
}

export async function serve(app: StandIn) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  return serveStandIn(app, closing.signal);
}

/** The demo's Grafana, with some of its state replaced. */
export async function startGrafana(changes: Partial<GrafanaState> = {}, env: Record<string, string> = {}) {
  const state = { ...demoState(), ...changes };
  const app = grafanaStandIn(state);
  const requests: { method: string; url: URL; headers: Headers; body?: any }[] = [];
  const url = await serve({
    async fetch(request) {
      const text = await request.clone().text();
      const body = text.startsWith("{") ? JSON.parse(text) : undefined;
      requests.push({ method: request.method, url: new URL(request.url), headers: request.headers, body });
      return app.fetch(request);
    },
  });
  const server = await startTestServer({
    plugins: [grafana],
    env: {
      GRAFANA_URL: url,
      GRAFANA_TOKEN: state.token,
      GRAFANA_PUBLIC_URL: DEMO_URL,
      HOMELAB_WRITES: "grafana",
      ...env,
    },
  });
  onTestFinished(() => server.close());
  const lastQueries = () => requests.findLast((request) => request.url.pathname === "/api/ds/query")?.body.queries;
  return { ...server, state, url, requests, lastQueries };
}

/** A dashboard "t" with one panel "1". */
export function boardWith(panel: object, variables: object[] = []) {
  const body = {
    uid: "t",
    title: "Test",
    templating: { list: variables },
    panels: [{ id: 1, title: "Panel", type: "stat", ...panel }],
  };
  return { dashboards: [{ uid: "t", title: "Test", body }] };
}
