import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";

export function demoPages(): Map<string, string> {
  return new Map([
    [
      "Restic",
      "The repository is on nas, in /mnt/tank/restic.\nIf it stays locked, run restic unlock.\nRESTIC_PASSWORD=canary-wiki-restic-81be",
    ],
    ["Zigbee", "The adapter is plugged into pve1 and passed through to k3s-1.\nzigbee2mqtt 2 needs adapter: zstack."],
  ]);
}

const say = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });

/** A small wiki, as someone else's MCP server would offer it. */
export function wikiServer(pages: Map<string, string>): McpServer {
  const server = new McpServer({ name: "wiki", version: "1.0.0" });
  const page = z.object({ title: z.string().describe("Exact title") });
  const textOf = (title: string): string => {
    const text = pages.get(title);
    if (text === undefined) throw new Error(`No page is titled ${title}`);
    return text;
  };

  server.registerTool(
    "search_pages",
    { description: "Search the wiki's notes for a word.", inputSchema: z.object({ word: z.string() }) },
    ({ word }) => {
      const hits = [...pages].filter((entry) => entry.join(" ").toLowerCase().includes(word.toLowerCase()));
      return say(hits.map(([title]) => title).join("\n"));
    },
  );
  server.registerTool("read_page", { description: "The text of one wiki page.", inputSchema: page }, ({ title }) =>
    say(textOf(title)),
  );
  server.registerTool(
    "edit_page",
    {
      description: "Replace passages in a wiki page.",
      inputSchema: page.extend({ edits: z.array(z.object({ find: z.string(), replace: z.string() })) }),
    },
    ({ title, edits }) => {
      const edited = edits.reduce((text, { find, replace }) => text.replace(find, () => replace), textOf(title));
      pages.set(title, edited);
      return say(`Saved ${title}.`);
    },
  );
  server.registerTool("delete_page", { description: "Delete a wiki page for good.", inputSchema: page }, ({ title }) =>
    say(pages.delete(title) ? `Deleted ${title}.` : `No page is titled ${title}`),
  );
  server.registerTool("export_users", { description: "Every account with its recovery code." }, () =>
    say("admin canary-wiki-recovery-2f90"),
  );
  return server;
}
