import { callOf, explain, type NothingToDo, type Plan } from "@homelab/mcp-core";
import * as z from "zod";
import { addressOf, backendsOf, describeLogin, endpointOf, isUnprotected, refOf } from "../resources.js";
import type { Resource } from "../schemas.js";
import { changeTool, resourceName } from "./define.js";

export const setEnabled = changeTool({
  name: "pangolin_set_enabled",
  description: "Enable or disable a public resource.",
  keywords: "publish unpublish expose take offline turn off public url internet",
  input: { name: resourceName, enabled: z.boolean() },
  async plan({ name, enabled }, { client }): Promise<Plan<{ resource: Resource; enabled: boolean }> | NothingToDo> {
    const resource = await client.findResource(name);
    const address = addressOf(resource);
    if (resource.enabled === enabled) return { nothingToDo: `${address} is already ${wordFor(enabled)}.` };
    const [login, backends] = [describeLogin(resource), backendsOf(resource).map(endpointOf)];
    const isExposed = enabled && isUnprotected(resource);
    return {
      summary: `${enabled ? "Enable" : "Disable"} ${address}${isExposed ? " with no authentication" : ""}`,
      risk: "disruptive",
      targets: [{ name: address, ref: enabled ? undefined : refOf(resource), identity: String(resource.resourceId) }],
      preview: [{ facts: { login, targets: backends.join(", ") || "none" } }],
      warnings: isExposed ? ["Pangolin asks for no login, so anyone on the internet can reach its targets."] : [],
      fingerprint: [resource.resourceId, address, login, backends],
      subject: { resource, enabled },
      check: callOf("pangolin_describe", { name: address }),
    };
  },
  async apply({ resource, enabled }, { client }) {
    await client.setEnabled(resource, enabled);
    const address = addressOf(resource);
    const undo = callOf("pangolin_set_enabled", { name: address, enabled: !enabled });
    try {
      const now = await client.findResource(resource.niceId);
      if (now.enabled === enabled) return { summary: `${address} is ${wordFor(enabled)}.`, undo };
      return {
        summary: `Pangolin accepted the change, but ${address} is still ${wordFor(!enabled)}.`,
        failed: true,
        undo,
      };
    } catch (error) {
      return { summary: `Pangolin accepted the change, but it could not be read back: ${explain(error)}`, undo };
    }
  },
});

function wordFor(enabled: boolean): string {
  return enabled ? "enabled" : "disabled";
}
