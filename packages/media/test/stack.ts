import type { Plugin } from "@homelab/mcp-core";
import { serveStandIn, startTestServer, withoutIds } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { serversFor } from "../src/demo/index.js";
import { DEMO_KEY, DEMO_LOGIN, type StackState } from "../src/demo/model.js";
import { arrServer } from "../src/demo/servarr.js";
import { demoState } from "../src/demo/story.js";
import { media } from "../src/index.js";

export interface Sent {
  app: string;
  method: string;
  url: URL;
  body: string;
}

interface Options {
  /** Changes the demo's story before it is served. */
  given?(state: StackState): unknown;
  only?: string[];
  /** Adds radarr-4k, with the same catalogue and an empty library. */
  has4k?: boolean;
  /** Merged over each app's settings. */
  settings?: Record<string, object>;
  intercept?(sent: Sent): Response | Promise<Response> | undefined;
  beside?: Plugin[];
  env?: Record<string, string>;
}

export async function startStack({ given, only, has4k, settings = {}, intercept, beside = [], env }: Options = {}) {
  const state = demoState();
  given?.(state);
  const servers: Record<string, any> = serversFor(state);
  const titles = state.radarr.titles.map((title) => ({ ...title, id: undefined }));
  if (has4k) servers["radarr-4k"] = arrServer({ ...state.radarr, titles, queue: [], history: [] }, state.qbittorrent);

  const requests: Sent[] = [];
  const stops: Record<string, AbortController> = {};
  const apps: Record<string, any> = {};
  for (const [app, server] of Object.entries(servers).filter(([name]) => only?.includes(name) ?? true)) {
    const fetch = async (request: Request) => {
      const sent = { app, method: request.method, url: new URL(request.url), body: await request.clone().text() };
      requests.push(sent);
      return intercept?.(sent) ?? server.fetch(request);
    };
    stops[app] = new AbortController();
    const url = await serveStandIn({ fetch }, stops[app].signal);
    apps[app] = { url, ...(app === "qbittorrent" ? DEMO_LOGIN : { token: DEMO_KEY }), ...settings[app] };
  }
  const { "radarr-4k": second, ...rest } = apps;
  const others = Object.fromEntries(beside.map(({ id }) => [id, {}]));
  const server = await startTestServer({
    plugins: [media, ...beside],
    settings: { writes: "all", systems: { ...others, media: { ...rest, radarrs: second && { "4k": second } } } },
    env,
  });
  onTestFinished(async () => {
    await server.close();
    for (const stop of Object.values(stops)) stop.abort();
  });
  const steady = (text: string) => withoutIds(text).replace(/127\.0\.0\.1:\d+/g, "127.0.0.1:PORT");
  return {
    ...server,
    state,
    requests,
    apps,
    ask: async (tool: string, args = {}) => steady(await server.ask(tool, args)),
    stop: (app: string) => stops[app]!.abort(),
    /** Every request that changes something, in a line each. */
    writes: () =>
      requests
        .filter(({ method, url }) => method !== "GET" && !url.pathname.endsWith("/login"))
        .map(({ app, method, url, body }) => `${app} ${method} ${url.pathname}${url.search} ${body}`.trim()),
  };
}
