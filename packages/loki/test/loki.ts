import { serveStandIn, type StandIn, startTestServer } from "@homelab/mcp-core/testing";
import { onTestFinished, vi } from "vitest";
import { type LokiState, lokiStandIn, type Stream } from "../src/demo/server.js";
import { loki } from "../src/index.js";

/** Stops the clock, so that ages in answers do not depend on how fast the test runs. */
export function freezeTime(at = Date.now()) {
  vi.useFakeTimers({ toFake: ["Date"], now: at });
  onTestFinished(() => void vi.useRealTimers());
}

export const secondsAgo = (seconds: number) => BigInt(Date.now() - seconds * 1000) * 1_000_000n;

/** A stream with a line each second, the last one `age` seconds ago. */
export function stream(labels: Record<string, string>, texts: string[], age = 60): Stream {
  return { labels, lines: texts.map((text, index) => [secondsAgo(age + texts.length - 1 - index), text]) };
}

export async function serve(app: StandIn) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  return serveStandIn(app, closing.signal);
}

export async function startLoki(upstream: LokiState | StandIn, env: Record<string, string> = {}) {
  const app = "fetch" in upstream ? upstream : lokiStandIn(upstream);
  const requests: URL[] = [];
  const url = await serve({
    fetch(request) {
      requests.push(new URL(request.url));
      return app.fetch(request);
    },
  });
  const server = await startTestServer({ plugins: [loki], env: { LOKI_URL: url, ...env } });
  onTestFinished(() => server.close());
  const queries = () => requests.flatMap(({ searchParams }) => searchParams.get("query") ?? []);
  return { ...server, url, requests, queries };
}
