import type { Demo, DemoContext } from "@homelab/mcp-core";
import { DEMO_ORG, DEMO_TOKEN, pangolinServer } from "./server.js";
import { demoState } from "./story.js";

export async function startDemo({
  serve,
  repaired,
}: DemoContext): Promise<Demo<{ url: string; token: string; org: string }>> {
  return { settings: { url: await serve(pangolinServer(demoState(), repaired)), token: DEMO_TOKEN, org: DEMO_ORG } };
}
