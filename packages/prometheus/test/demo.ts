import { startTestServer } from "@homelab/mcp-core/testing";
import { afterAll, vi } from "vitest";
import { minutesAgo } from "@homelab/mcp-core/demo";
import { prometheus } from "../src/index.js";

/** The demo with the clock stopped at its start. */
export async function startDemo() {
  vi.useFakeTimers({ toFake: ["Date"], now: minutesAgo(0) });
  const server = await startTestServer({ plugins: [prometheus], demo: true });
  afterAll(() => server.close());
  return server;
}
