import { serveStandIn, startTestServer, type TestOptions, withoutIds } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import type { DemoApp, DemoState } from "../src/demo/model.js";
import { demoApp, deployment, release, type AppStory } from "../src/demo/objects.js";
import { argoServer, DEMO_TOKEN } from "../src/demo/server.js";
import { demoState } from "../src/demo/story.js";
import { argocd } from "../src/index.js";

export interface Sent {
  method: string;
  url: URL;
  body?: any;
}

interface Options extends Partial<TestOptions> {
  apps?: DemoApp[];
  /** Sees each request first, and may answer it. */
  intercept?(sent: Sent, state: DemoState): Response | void;
}

/** The server, through a real MCP client, on a stand-in of its own. Every answer is checked for planted secrets. */
export async function startArgo({ apps, intercept, env, ...options }: Options = {}) {
  const state = { ...demoState(), ...(apps && { apps }) };
  const upstream = argoServer(state);
  const requests: Sent[] = [];
  const closing = new AbortController();
  const fetch = async (request: Request) => {
    const text = await request.clone().text();
    const sent = { method: request.method, url: new URL(request.url), body: text ? JSON.parse(text) : undefined };
    requests.push(sent);
    return intercept?.(sent, state) ?? upstream.fetch(request);
  };
  const url = await serveStandIn({ fetch }, closing.signal);
  const server = await startTestServer({
    plugins: [argocd],
    env: { KUBECONFIG: "/dev/null", ARGOCD_URL: url, ARGOCD_TOKEN: DEMO_TOKEN, HOMELAB_WRITES: "all", ...env },
    ...options,
  });
  onTestFinished(async () => {
    await server.close();
    closing.abort();
  });
  const steady = (text: string) => {
    if (text.includes("canary-")) throw new Error(`A secret leaked: ${text}`);
    return withoutIds(text)
      .replaceAll(url, "URL")
      .replace(/\b\d+[sm] ago|just now/g, "lately")
      .replace(/\bfor \d+[sm]\b/g, "for a while");
  };
  return {
    server,
    state,
    requests,
    writes: () => requests.filter(({ method }) => method !== "GET"),
    app: (name: string) => state.apps.find(({ metadata }) => metadata.name === name)!,
    ask: async (tool: string, args = {}) => steady(await server.ask(tool, args)),
    fail: async (tool: string, args = {}) => steady(await server.fail(tool, args)),
    async change(tool: string, args = {}) {
      const { preview, result } = await server.change(tool, args);
      return { preview: steady(preview), result: steady(result) };
    },
  };
}

export const webRelease = (tag: string, more = {}) =>
  release(`Web ${tag}`, [deployment("shop/web", `web:${tag}`)], more);

/** An app on version 1, with version 2 waiting in Git. */
export function web(story: Partial<AppStory> = {}): DemoApp {
  return demoApp("shop/web", { releases: [webRelease("1"), webRelease("2")], deployed: [5000], ...story });
}

export function refusal(status: number, message: string): Response {
  return Response.json({ error: message, code: 2, message }, { status });
}

/** An app in another namespace whose sync has waited on a hook for days. */
export function stuckWeb(): DemoApp {
  const app = web({ appNamespace: "team" });
  const message = "waiting for completion of hook batch/Job/migrate";
  Object.assign(app.operationState!, { phase: "Running", finishedAt: undefined, message });
  return { ...app, operation: app.operationState!.operation, hangs: true };
}
