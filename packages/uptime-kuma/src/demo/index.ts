import type { Demo, DemoContext } from "@homelab/mcp-core";
import { DEMO_KEY, DEMO_PAGE, kumaServer } from "./server.js";
import { demoMonitors } from "./story.js";

export async function startDemo({
  serve,
  repaired,
}: DemoContext): Promise<Demo<{ url: string; token: string; statusPage: string }>> {
  return {
    settings: {
      url: await serve(kumaServer(() => demoMonitors(repaired), "2.1.0")),
      token: DEMO_KEY,
      statusPage: DEMO_PAGE,
    },
  };
}
