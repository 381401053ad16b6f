import type { Health, Plugin } from "@homelab/mcp-core";
import { startTestServer } from "@homelab/mcp-core/testing";
import { k8s } from "../../src/index.js";

/** A server whose `health()` gives every finding behind an overview, which itself shows only the first ones. */
export async function startWatchedServer(env: Record<string, string | undefined>) {
  let latest: Health;
  const plugin: Plugin = {
    ...k8s,
    facets: { ...k8s.facets, health: async (context) => (latest = await k8s.facets!.health!(context)) },
  };
  const server = await startTestServer({ plugins: [plugin], env });
  return { ...server, health: () => server.ask("k8s_overview").then(() => latest) };
}
