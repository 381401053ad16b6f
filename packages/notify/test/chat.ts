import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serveStandIn, startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { chatServices, settingsFor } from "../src/demo/index.js";
import { notify } from "../src/index.js";

/** The stand-ins, and a way to start servers that share one state folder. */
export async function startChat() {
  const { app, received } = chatServices();
  const stop = new AbortController();
  const stateDir = mkdtempSync(join(tmpdir(), "notify-"));
  const outage = { isOn: false };
  const url = await serveStandIn(
    { fetch: (request) => (outage.isOn ? new Response("overloaded", { status: 500 }) : app.fetch(request)) },
    stop.signal,
  );
  onTestFinished(() => {
    stop.abort();
    rmSync(stateDir, { recursive: true, force: true });
  });
  const start = async (
    own: object = settingsFor(url),
    { plugins = [], env, ...options }: Partial<TestOptions> = {},
  ) => {
    const server = await startTestServer({
      ...options,
      plugins: [notify, ...plugins],
      settings: { systems: { notify: own } },
      env: { HOMELAB_WRITES: "all", HOMELAB_STATE_DIR: stateDir, HOMELAB_LOG_LEVEL: "error", ...env },
    });
    onTestFinished(() => server.close());
    return server;
  };
  return { url, received, outage, start, all: settingsFor(url) };
}
