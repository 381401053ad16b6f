import type { Demo, DemoContext } from "@homelab/mcp-core";
import { withStableUids } from "./objects.js";
import { readSavedCluster } from "./saved.js";
import { demoCluster } from "./story.js";
import { writableServer } from "./writes.js";

export async function startDemo({ serve, dataFile }: DemoContext): Promise<Demo<{ url: string; context: string }>> {
  const store = withStableUids(() => (dataFile ? readSavedCluster(dataFile) : demoCluster()));
  return { settings: { url: await serve(writableServer(store)), context: dataFile ? "demo-data" : "demo" } };
}
