import {
  callOf,
  duration,
  explain,
  findOne,
  LabError,
  type NothingToDo,
  type Outcome,
  type Plan,
  progress,
  waitUntil,
} from "@homelab/mcp-core";
import * as z from "zod";
import { describeCheck, updateCall } from "../checks.js";
import type { PangolinClient } from "../client.js";
import { addressOf, endpointOf, isUnprotected, refOf } from "../resources.js";
import type { Resource, Target } from "../schemas.js";
import { changeTool, resourceName } from "./define.js";
import { bodyOf, changesTo, describeChange, fieldArguments, type FieldChange, reversalOf } from "./target-fields.js";

interface Update {
  resource: Resource;
  target: Target;
  changes: FieldChange[];
}

const LONGEST_WATCH = 120_000;

export const updateTarget = changeTool({
  name: "pangolin_update_target",
  description: "Change where a resource's target points, or what its health check asks.",
  keywords: "fix health check port path backend upstream address move repoint",
  input: {
    name: resourceName,
    target: z.string().optional().describe("Target id or host:port, if there are several"),
    ...fieldArguments.shape,
  },
  async plan({ name, target: which, ...fields }, { client }): Promise<Plan<Update> | NothingToDo> {
    const resource = await client.findResource(name);
    const target = pick(await client.targets(resource), which, resource);
    const changes = changesTo(target, fields);
    const address = addressOf(resource);
    if (changes.length === 0) return { nothingToDo: `The target of ${address} already has those settings.` };
    const after = { ...target, ...bodyOf(changes) };
    return {
      summary: `Update target ${endpointOf(target)} of ${address}: ${changes.map(describeChange).join(", ")}`,
      risk: "disruptive",
      targets: [{ name: address, ref: refOf(resource), identity: String(resource.resourceId) }],
      preview: [{ facts: { "health check will be": describeCheck(after) } }],
      warnings: warningsFor(resource, target, after),
      fingerprint: { ...target, hcHealth: undefined, hcHeaders: undefined, isOpen: isUnprotected(resource) },
      subject: { resource, target, changes },
      check: callOf("pangolin_describe", { name: address }),
    };
  },
  async apply({ resource, target, changes }, { client }) {
    await client.updateTarget(target, bodyOf(changes));
    const seen = await watch(client, resource, target, bodyOf(changes)).catch((error: unknown) => ({
      summary: `The target is updated, but could not be read back: ${explain(error)}`,
    }));
    return { ...seen, undo: updateCall(resource, target, reversalOf(changes)) };
  },
});

function pick(targets: Target[], which: string | undefined, resource: Resource): Target {
  const label = (target: Target): string => `${target.targetId} (${endpointOf(target)})`;
  const names = (target: Target): string[] => [String(target.targetId), endpointOf(target), target.ip];
  if (which) return findOne(which, targets, { what: `target of ${addressOf(resource)}`, names, label });
  if (targets.length === 1 && targets[0]) return targets[0];
  const fix = targets.length > 0 ? `Give target: ${targets.map(label).join(" or ")}.` : "Add one in the dashboard.";
  throw new LabError("input", `${addressOf(resource)} has ${targets.length} targets`, { fix });
}

function warningsFor(resource: Resource, before: Target, after: Target): string[] {
  const isNewlyServed = after.enabled && (!before.enabled || endpointOf(before) !== endpointOf(after));
  const isLast = !resource.targets.some(({ targetId, enabled }) => enabled && targetId !== before.targetId);
  const isExposed = isNewlyServed && resource.enabled && isUnprotected(resource);
  return [
    isExposed && `Pangolin asks for no login, so anyone on the internet can reach ${endpointOf(after)}.`,
    before.enabled && !after.enabled && isLast && "No enabled target is left, so the resource goes down.",
    after.hcEnabled && !before.hcEnabled && "The target gets no traffic until its first check passes.",
  ].filter((warning) => typeof warning === "string");
}

async function watch(
  client: PangolinClient,
  resource: Resource,
  before: Target,
  sent: Partial<Target>,
): Promise<Omit<Outcome, "undo">> {
  progress("Waiting for the health check");
  const rounds = before.hcHealthyThreshold ?? 1;
  const limit = Math.min(LONGEST_WATCH, ((before.hcUnhealthyInterval ?? 30) * rounds + (before.hcTimeout ?? 5)) * 1000);
  const isFailing = (target?: Target): boolean => Boolean(target?.enabled) && target?.hcHealth === "unhealthy";
  const { value: now, milliseconds } = await waitUntil(
    async () => (await client.targets(resource)).find(({ targetId }) => targetId === before.targetId),
    (target) => !isFailing(target),
    limit,
  );
  const isKept = Object.entries(sent).every(([field, value]) => now?.[field as keyof Target] === value);
  if (!now || !isKept)
    return { summary: "Pangolin accepted the update, but the target does not show it.", failed: true };

  const updated = `Target ${endpointOf(now)} of ${addressOf(resource)} is updated`;
  if (isFailing(now)) {
    return {
      summary: `${updated}, but after ${duration(milliseconds)} its check still fails: ${describeCheck(now)}.`,
      failed: true,
    };
  }
  if (!now.enabled || now.hcHealth !== "healthy")
    return { summary: `${updated}. No health check confirms that it works.` };
  if (before.hcHealth !== "healthy") return { summary: `${updated} and healthy.` };
  return {
    summary: `${updated}. It shows healthy, but the first check since may take ${now.hcInterval ?? 30}s.`,
    next: [callOf("pangolin_describe", { name: addressOf(resource) })],
  };
}
