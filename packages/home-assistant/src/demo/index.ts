import type { Demo, DemoContext } from "@homelab/mcp-core";
import { DEMO_TOKEN, homeServer } from "./server.js";
import { demoEntities } from "./story.js";

export async function startDemo({ serve }: DemoContext): Promise<Demo<{ url: string; token: string }>> {
  return { settings: { url: await serve(homeServer(demoEntities())), token: DEMO_TOKEN } };
}
