import type { Plugin } from "@homelab/mcp-core";
import { isRequired } from "./format/parameters.js";
import { type Library, missingTools, toolNameOf } from "./library.js";

/** Each runbook that can run is a prompt, which most clients offer as a slash command. */
export const discoverPrompts: NonNullable<Plugin<never, Library>["discoverPrompts"]> = async ({ client, lab }) =>
  (await client.files()).flatMap((file) => {
    const { runbook } = file;
    if (!runbook || missingTools(runbook, lab).length > 0) return [];
    const required = Object.entries(runbook.parameters).filter(([, parameter]) => isRequired(parameter));
    const [prefix] = lab.prefixes;
    return {
      name: toolNameOf(file),
      title: runbook.title ?? file.name,
      description: runbook.description,
      arguments: Object.fromEntries(required.map(([name, { description }]) => [name, description ?? name])),
      text: (args) =>
        `Call ${prefix}_call with name ${toolNameOf(file)} and args ${JSON.stringify(args)}. That only previews the runbook. Show me its steps and warnings, and confirm it if I agree. Follow it to its end; if a step fails, tell me why and what was cleaned up before you resume it.`,
    };
  });
