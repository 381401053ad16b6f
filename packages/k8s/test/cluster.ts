import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { apiServer } from "../src/demo/server.js";
import { Store } from "../src/demo/store.js";
import { k8s } from "../src/index.js";

export interface ClusterOptions {
  /** Lines by `namespace/pod/container`, with `/previous` for the run before. */
  logs?: Record<string, string[]>;
  /** Answers a request in place of the API server, if it gives a response. */
  intercept?(request: Request, url: URL): Response | undefined | Promise<Response | undefined>;
  env?: Record<string, string>;
}

/** The server on an in-memory cluster of these objects, until the test ends. */
export async function startCluster(objects: any[] | Store, { logs = {}, intercept, env }: ClusterOptions = {}) {
  const store = objects instanceof Store ? objects : new Store(objects);
  for (const [key, lines] of Object.entries(logs))
    store.logs.set(
      key,
      lines.map((text) => ({ text, time: Date.now() - 90_000 })),
    );
  const api = apiServer(store);
  const requests: URL[] = [];
  const closing = new AbortController();
  const fetch = async (request: Request) => {
    requests.push(new URL(request.url));
    return (await intercept?.(request, new URL(request.url))) ?? api.fetch(request);
  };
  const url = await serveStandIn({ fetch }, closing.signal);
  const server = await startTestServer({ plugins: [k8s], env: { K8S_URL: url, K8S_CONTEXT: "test", ...env } });
  onTestFinished(async () => {
    await server.close();
    closing.abort();
  });
  return { server, store, requests, url };
}
