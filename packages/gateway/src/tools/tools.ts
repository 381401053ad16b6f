import { type Answer, count, findOne, list, some, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { Classified, Listing, Upstream } from "../client.js";

const { readTool } = toolsFor<Upstream>();

export const tools = readTool({
  name: "gateway_tools",
  description: "The other MCP servers' tools and how each is classified, or one tool's whole schema.",
  keywords: "mcp remote upstream classification",
  input: { name: z.string().optional().describe("A tool, for its full description and schema") },
  async run({ name }, { client }) {
    const listing = await client.listing({ isFresh: true });
    const fullName = (tool: Classified): string => `${client.prefix}_${tool.name}`;
    if (!name) return describeAll(client.title, listing, fullName);
    const tool = findOne(name, listing.tools, { what: "tool", names: (one) => [fullName(one), one.name] });
    const { $schema: _, ...schema } = tool.remote.inputSchema;
    return {
      summary: `${fullName(tool)} is classified as ${tool.kind}.`,
      sections: [
        { title: "Description", quoted: [tool.remote.description ?? ""] },
        { title: "Schema", quoted: [JSON.stringify(schema)] },
      ],
    };
  },
});

function describeAll(title: string, listing: Listing, fullName: (tool: Classified) => string): Answer {
  const { summary, sections = [] } = list(`tools of ${title}`, listing.tools, (tool) => ({
    name: fullName(tool),
    class: tool.kind,
  }));
  const notes = [
    listing.hiddenCount > 0 && `Hidden by the settings: ${count(listing.hiddenCount, "tool")}.`,
    listing.unmatched.length > 0 && `Globs in the settings that match no tool: ${some(listing.unmatched)}.`,
  ];
  return { summary, sections: [...sections, { lines: notes.filter((note) => note !== false) }] };
}
