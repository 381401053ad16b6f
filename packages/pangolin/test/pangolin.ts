import { serveStandIn, startTestServer, withoutIds } from "@homelab/mcp-core/testing";
import { expect, onTestFinished } from "vitest";
import { DEMO_ORG, DEMO_TOKEN, pangolinServer } from "../src/demo/server.js";
import { demoState } from "../src/demo/story.js";
import { pangolin } from "../src/index.js";

export interface Sent {
  method: string;
  url: URL;
  body?: any;
}

/** The server, through a real MCP client, on a stand-in of its own. `intercept` may answer a request first. */
export async function startPangolin(intercept?: (sent: Sent) => Response | void, env = {}) {
  const state = demoState();
  const upstream = pangolinServer(state);
  const requests: Sent[] = [];
  const closing = new AbortController();
  const fetch = async (request: Request) => {
    const body = request.method === "POST" ? await request.clone().json() : undefined;
    requests.push({ method: request.method, url: new URL(request.url), body });
    return intercept?.(requests.at(-1)!) ?? upstream.fetch(request);
  };
  const url = await serveStandIn({ fetch }, closing.signal);
  const server = await startTestServer({
    plugins: [pangolin],
    env: { PANGOLIN_URL: url, PANGOLIN_TOKEN: DEMO_TOKEN, PANGOLIN_ORG: DEMO_ORG, HOMELAB_WRITES: "all", ...env },
  });
  onTestFinished(() => server.close().finally(() => closing.abort()));
  const steady = (text: string) => {
    expect(text).not.toContain("canary-");
    return withoutIds(text).replaceAll(url, "URL");
  };
  return {
    server,
    state,
    requests,
    resource: (name: string) => state.resources.find((one) => one.name === name)!,
    ask: (tool: string, args = {}) => server.ask(tool, args).then(steady),
    fail: (tool: string, args = {}) => server.fail(tool, args).then(steady),
    async change(tool: string, args = {}) {
      const { preview, result } = await server.change(tool, args);
      return { preview: steady(preview), result: steady(result) };
    },
  };
}
