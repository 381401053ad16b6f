import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { engineApp } from "../src/demo/app.js";
import { demoEngine } from "../src/demo/index.js";
import { docker } from "../src/index.js";

type Intercept = (request: Request) => Response | Promise<Response> | undefined;

/** A server on the demo's engine, which the test can alter. It stops with the test. */
export async function startDemo(env: Record<string, string> = {}) {
  const closing = new AbortController();
  const engine = demoEngine();
  const app = engineApp(engine);
  const wire = { intercept: (() => undefined) as Intercept, requests: [] as string[] };
  const fetch = (request: Request) => {
    wire.requests.push(`${request.method} ${new URL(request.url).pathname}`);
    return wire.intercept(request) ?? app.fetch(request);
  };
  const url = await serveStandIn({ fetch }, closing.signal);
  const server = await startTestServer({
    plugins: [docker],
    env: { DOCKER_HOST: url.replace("http", "tcp"), DOCKER_ADDRESS: "192.0.2.30", HOMELAB_WRITES: "docker", ...env },
  });
  onTestFinished(async () => {
    await server.close();
    closing.abort();
  });
  return { server, engine, wire, url };
}

/** Without what differs from run to run. */
export function steady(text: string): string {
  return text
    .replace(/\b(?:\d+[smh])+ ago|just now/g, "T ago")
    .replace(/page=\S+/, "page=P")
    .replace(/after \d+s/g, "after T")
    .replace(/127\.0\.0\.1:\d+/g, "ENGINE")
    .replace(/\nTo apply, .*\nplan: \w+/, "");
}
