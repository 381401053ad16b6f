import type { Demo, DemoContext } from "@homelab/mcp-core";
import { orbiServer } from "./server.js";
import { demoRouter } from "./story.js";

export async function startDemo({ serve }: DemoContext): Promise<Demo<{ url: string; password: string }>> {
  const router = demoRouter();
  return { settings: { url: await serve(orbiServer(router)), password: router.password } };
}
