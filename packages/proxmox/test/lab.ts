import { serveStandIn, startTestServer, type StandIn, type TestOptions } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { DEMO_TOKEN, proxmoxStandIn } from "../src/demo/index.js";
import { proxmox } from "../src/index.js";

export interface Sent {
  method: string;
  path: string;
  fields: Record<string, string>;
  headers: Headers;
}

export function serve(app: StandIn) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  return serveStandIn(app, closing.signal);
}

export async function connectTo(url: string, env: Record<string, string> = {}, options: Partial<TestOptions> = {}) {
  const server = await startTestServer({
    plugins: [proxmox],
    env: {
      KUBECONFIG: "/nonexistent",
      DOCKER_HOST: "unix:///nonexistent",
      PROXMOX_URL: url,
      PROXMOX_TOKEN: DEMO_TOKEN,
      HOMELAB_WRITES: "proxmox",
      ...env,
    },
    ...options,
  });
  onTestFinished(() => server.close());
  return server;
}

/** The stand-in, with a record of its requests. What `hooks.intercept` returns is answered instead. */
export function recordedStandIn() {
  const standIn = proxmoxStandIn();
  const sent: Sent[] = [];
  const hooks: { intercept?(request: Sent): Response | void | Promise<Response | void> } = {};
  async function fetch(request: Request) {
    const url = new URL(request.url);
    const fields = Object.fromEntries([...url.searchParams, ...new URLSearchParams(await request.clone().text())]);
    const record = {
      method: request.method,
      path: url.pathname.replace("/api2/json", ""),
      fields,
      headers: request.headers,
    };
    sent.push(record);
    return (await hooks.intercept?.(record)) ?? standIn.app.fetch(request);
  }
  return { ...standIn, fetch, sent, hooks, writes: () => sent.filter(({ method }) => method !== "GET") };
}

export async function startLab(env: Record<string, string> = {}, options: Partial<TestOptions> = {}) {
  const standIn = recordedStandIn();
  return { ...standIn, ...(await connectTo(await serve(standIn), env, options)) };
}

/** The demo's cluster with its full pool and paused VM put right. */
export async function startHealthyLab(env: Record<string, string> = {}) {
  const lab = await startLab(env);
  lab.state.storages.find(({ id }) => id === "scratch")!.usedGi = 40;
  lab.guest("k3s-3").status = "running";
  return lab;
}

/** Without what differs from run to run. */
export function steady(text: string) {
  return text
    .replace(/^plan: \w+\n/m, "")
    .replace(/127\.0\.0\.1:\d+/g, "HOST")
    .replace(/UPID:(\w+):\w{8}:\w{8}:\w{8}/g, "UPID:$1:…")
    .replace(/just now|\b\d+s ago/g, "just now");
}
