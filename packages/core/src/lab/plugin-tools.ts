import * as z from "zod";
import { secretMaskerOf } from "../across/own-secrets.js";
import { surroundingsOf } from "../across/surroundings.js";
import { refusalOf } from "../changes/policy.js";
import { propose } from "../changes/propose.js";
import type { Plugin } from "../plugin/plugin.js";
import { isChangeTool, type Tool } from "../plugin/tool.js";
import { notConfigured } from "../settings/systems.js";
import type { Entry } from "./call.js";
import { combine, gatherByName } from "./fan-out.js";
import type { Instance } from "./instance.js";
import type { Lab } from "./lab.js";
import { viewOf } from "./view.js";

/** A plugin's tool as a catalogue entry, which runs it on the instances that a call means. */
export function pluginEntry(lab: Lab, plugin: Plugin, tool: Tool<unknown>): Entry {
  const instances = lab.instances.filter((instance) => instance.plugin === plugin);
  const isChange = isChangeTool(tool);
  const refusal = isChange ? refusalOf(tool, plugin, lab) : undefined;
  const isShown =
    lab.isStandalone ||
    (instances.length > 0 && (lab.settings.tools === "all" || (!isChange && tool.featured === true)));
  let schema: z.ZodObject | undefined;
  return {
    name: tool.name,
    description: tool.description,
    keywords: tool.keywords,
    effect: isChange ? "plan" : "read",
    plugin,
    refusal,
    isListed: isShown && !refusal,
    // Built on first use, since most of a large catalogue is never called.
    get schema() {
      return (schema ??= schemaOf(tool, instances));
    },
    async run({ instance: name, ...args }, call) {
      const chosen = instances.filter((instance) => name === undefined || instance.name === name);
      if (!chosen[0]) throw notConfigured(plugin);
      if (isChange) return propose(tool, chosen[0], args, call);
      const limit = Math.max(tool.timeout ?? 0, lab.settings.timeout) * 1000;
      const gathered = await gatherByName(chosen, limit, (context, instance) =>
        tool.run(args, {
          ...context,
          lab: viewOf(lab, call.reader.caller),
          surroundingsOf: (entities) => surroundingsOf(lab, instance, entities),
          maskSecretsOf: secretMaskerOf(lab),
        }),
      );
      return combine(gathered, chosen.length > 1);
    },
  };
}

function schemaOf(tool: Tool<unknown>, instances: Instance[]): z.ZodObject {
  if (instances.length < 2) return z.object(tool.input);
  const names = z.enum(instances.map(({ name }) => name ?? ""));
  return z.object({ ...tool.input, instance: isChangeTool(tool) ? names : names.optional().describe("default all") });
}
