import { serveStandIn, startTestServer, withoutIds } from "@homelab/mcp-core/testing";
import { expect, onTestFinished } from "vitest";
import { DEMO_TOKEN, homeServer } from "../src/demo/server.js";
import { type DemoEntity, demoEntities } from "../src/demo/story.js";
import { homeAssistant } from "../src/index.js";

interface Options {
  more?: DemoEntity[];
  env?: Record<string, string>;
  /** Bodies that replace the stand-in's, by the start of their path. */
  recorded?: Record<string, unknown>;
  hasWebSocket?: boolean;
  /** Takes the place of the stand-in's WebSocket. */
  upgrade?(): void;
}

/** The server, through a real MCP client, on a stand-in of its own. Every answer is checked for planted secrets. */
export async function startHome({ more = [], env, recorded = {}, hasWebSocket = true, upgrade }: Options = {}) {
  const entities = [...demoEntities(), ...more];
  const upstream = homeServer(entities);
  const calls: { path: string; body: unknown }[] = [];
  const closing = new AbortController();
  const fetch = async (request: Request) => {
    const path = new URL(request.url).pathname;
    if (request.method === "POST") calls.push({ path, body: await request.clone().json() });
    const known = Object.keys(recorded).find((start) => path.startsWith(start));
    return known ? Response.json(recorded[known]) : upstream.fetch(request);
  };
  const url = await serveStandIn(
    { fetch, upgrade: hasWebSocket ? (upgrade ?? upstream.upgrade) : undefined },
    closing.signal,
  );
  const server = await startTestServer({
    plugins: [homeAssistant],
    env: { HOME_ASSISTANT_URL: url, HOME_ASSISTANT_TOKEN: DEMO_TOKEN, HOMELAB_WRITES: "all", ...env },
  });
  onTestFinished(() => server.close().finally(() => closing.abort()));
  const steady = (text: string) => {
    expect(text).not.toMatch(/canary-|52\.52|13\.40/);
    return withoutIds(text).replace(/\b(?:2[5-9]|3\d)m\b/g, "25m");
  };
  return {
    server,
    entities,
    calls,
    get: (id: string) => entities.find((entity) => entity.id === id)!,
    ask: (tool: string, args = {}) => server.ask(`home_assistant_${tool}`, args).then(steady),
    fail: (tool: string, args = {}) => server.fail(`home_assistant_${tool}`, args).then(steady),
    async call(args: Record<string, unknown>) {
      const { preview, result } = await server.change("home_assistant_call", args);
      return { preview: steady(preview), result: steady(result) };
    },
  };
}
