import {
  clip,
  hideSecrets,
  LabError,
  notFound,
  type Plugin,
  quote,
  type Risk,
  type Tool,
  toolsFor,
} from "@homelab/mcp-core";
import { checkArguments } from "../arguments.js";
import type { Classified, Upstream } from "../client.js";
import { notesOf, parametersOf } from "../parameters.js";
import { sectionsOf, textsOf } from "../results.js";

const { readTool, changeTool } = toolsFor<Upstream>();

/** The server's tools as our own. */
export const discover: NonNullable<Plugin<never, Upstream>["discover"]> = async ({ client }) => {
  const { tools } = await client.listing();
  return tools.map((tool) => {
    const { inputSchema, title } = tool.remote;
    return {
      ...(tool.kind === "read" ? asRead(tool) : asChange(tool, tool.kind)),
      keywords: title,
      parameters: parametersOf(inputSchema),
      notes: notesOf(inputSchema),
    };
  });
};

function asRead(tool: Classified): Tool<Upstream> {
  return readTool({
    name: tool.name,
    description: tool.remote.description ?? "",
    input: {},
    async run(given, { client }) {
      const result = await client.call(tool, await checkArguments(given, tool.remote.inputSchema));
      if (result.isError)
        throw new LabError(
          "upstream",
          `${tool.name} on ${client.title} failed: ${quote(textsOf(result).join(" "), 1500)}`,
        );
      return { summary: `${tool.name} on ${client.title}.`, sections: sectionsOf(result) };
    },
  });
}

function asChange({ name, remote }: Classified, risk: Risk): Tool<Upstream> {
  return changeTool({
    name,
    description: remote.description ?? "",
    input: {},
    async plan(given, { client }) {
      // Asking anew replaces a stale connection now, since the change itself is never sent twice.
      const { tools } = await client.listing({ isFresh: true });
      const tool = tools.find((candidate) => candidate.remote.name === remote.name);
      if (!tool)
        throw notFound(
          "tool",
          name,
          tools.map((other) => other.name),
        );
      const { description = "", inputSchema } = tool.remote;
      const args = await checkArguments(given, inputSchema);
      const shown = hideSecrets(args);
      return {
        summary: `Run ${name} with ${clip(JSON.stringify(shown), 150)}`,
        risk,
        targets: [{ name }],
        preview: [
          { lines: [`Its effect cannot be previewed. The server says: ${quote(description, 300)}`] },
          {
            title: "Arguments",
            quoted: Object.entries(shown).map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
          },
        ],
        fingerprint: [remote.name, description, inputSchema, args, client.destination],
        subject: { tool, args },
        check: "one of that server's read tools",
      };
    },
    async apply({ tool, args }, { client }) {
      const result = await client.call(tool, args);
      return {
        summary: result.isError
          ? `${name} on ${client.title} reported an error, and may have done part of its work.`
          : `${name} ran on ${client.title}.`,
        sections: sectionsOf(result),
        failed: result.isError,
        undo: "not known to the gateway.",
      };
    },
  });
}
