import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished } from "vitest";
import { DEMO_KEY, kumaServer } from "../src/demo/server.js";
import { type DemoMonitor, demoMonitors } from "../src/demo/story.js";
import { uptimeKuma } from "../src/index.js";

interface Options {
  monitors?: DemoMonitor[];
  version?: Parameters<typeof kumaServer>[1];
  env?: Record<string, string>;
  /** Bodies that replace the stand-in's, by path. */
  recorded?: Record<string, string | ReadableStream>;
}

/** The server, through a real MCP client, on a stand-in of its own. Every answer is checked for planted secrets. */
export async function startKuma({ monitors = demoMonitors(), version = "2.1.0", env, recorded }: Options = {}) {
  const upstream = kumaServer(() => monitors, version);
  const paths: string[] = [];
  const closing = new AbortController();
  const fetch = (request: Request) => {
    const { pathname } = new URL(request.url);
    paths.push(pathname);
    return recorded?.[pathname] ? new Response(recorded[pathname]) : upstream.fetch(request);
  };
  const url = await serveStandIn({ fetch }, closing.signal);
  const server = await startTestServer({
    plugins: [uptimeKuma],
    env: { UPTIME_KUMA_URL: url, UPTIME_KUMA_TOKEN: DEMO_KEY, ...env },
  });
  onTestFinished(() => server.close().finally(() => closing.abort()));
  const steady = (text: string) => {
    expect(text).not.toContain("canary-");
    return text.replaceAll(url, "URL").replace(/down (?:\dh)?\d+m/g, "down a while");
  };
  return {
    paths,
    ask: (tool: string, args = {}) => server.ask(`uptime_kuma_${tool}`, args).then(steady),
    fail: (tool: string, args = {}) => server.fail(`uptime_kuma_${tool}`, args).then(steady),
  };
}
