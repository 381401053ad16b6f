import type { Demo, DemoContext } from "@homelab/mcp-core";
import { argoServer, DEMO_TOKEN } from "./server.js";
import { demoState } from "./story.js";

export async function startDemo({ serve }: DemoContext): Promise<Demo<{ url: string; token: string }>> {
  return { settings: { url: await serve(argoServer(demoState())), token: DEMO_TOKEN } };
}
