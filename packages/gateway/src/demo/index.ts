import type { Demo, DemoContext } from "@homelab/mcp-core";
import { createMcpHandler } from "@modelcontextprotocol/server";
import type * as z from "zod";
import type { settings } from "../settings.js";
import { demoPages, wikiServer } from "./wiki.js";

const TOKEN = "canary-wiki-token-5d1c";

export async function demo({ serve }: DemoContext): Promise<Demo<z.input<typeof settings>>> {
  const pages = demoPages();
  const handler = createMcpHandler(() => wikiServer(pages));
  const url = await serve({
    fetch: (request) =>
      request.headers.get("authorization") === `Bearer ${TOKEN}`
        ? handler.fetch(request)
        : Response.json({ error: "invalid token" }, { status: 401 }),
  });
  const wiki = {
    url: `${url}/mcp`,
    token: TOKEN,
    read: ["search_*", "read_*"],
    irreversible: ["delete_*"],
    hidden: ["export_*"],
  };
  // Named instances are a key of the settings file, above the schema of one.
  return { settings: { instances: { wiki } } as z.input<typeof settings> };
}
