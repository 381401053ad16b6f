import * as z from "zod";
import { quote } from "../answer/format.js";
import { refusalOf } from "../changes/policy.js";
import { propose } from "../changes/propose.js";
import { LabError } from "../errors.js";
import { didYouMean } from "../input/names.js";
import { type DiscoveredTool, type Plugin, prefixOf } from "../plugin/plugin.js";
import { isChangeTool } from "../plugin/tool.js";
import { withDeadline } from "../scope.js";
import type { Entry } from "./call.js";
import { gather, type Gathered } from "./fan-out.js";
import type { Instance } from "./instance.js";
import type { Lab } from "./lab.js";
import { viewOf } from "./view.js";

const ANY_ARGUMENTS = z.looseObject({});

/** The tools that instances have right now beyond the catalogue, and the instances that did not say. */
export async function discoverAll(
  lab: Lab,
  milliseconds: number,
  instances = discovering(lab),
): Promise<{ entries: Entry[]; failures: Gathered<unknown>["failures"] }> {
  const { results, failures } = await gather(instances, milliseconds, (_, instance) => entriesOf(lab, instance));
  return { entries: results.flatMap(({ value }) => value), failures };
}

/** The discovered tools that a list of the whole catalogue shows, each with the schema that describes it. */
export async function discoverListed(lab: Lab): Promise<Entry[]> {
  if (lab.settings.tools !== "all") return [];
  const instances = lab.instances.filter(({ plugin }) => plugin.listsDiscovered);
  const { entries } = await discoverAll(lab, lab.settings.timeout * 1000, instances);
  return entries
    .filter(({ refusal }) => !refusal)
    .map((entry) => ({ ...entry, schema: z.object(entry.discovered?.tool.input) }));
}

/** Asks only the instance that the name points to. Undefined if it points to none. */
export async function discoverOne(lab: Lab, name: string): Promise<Entry | undefined> {
  const instance = discovering(lab).find((candidate) => name.startsWith(`${groupOf(candidate)}_`));
  if (!instance) return undefined;
  const entries = await withDeadline(instance.label, lab.settings.timeout * 1000, () => entriesOf(lab, instance));
  const entry = entries.find((candidate) => candidate.name === name);
  if (entry) return entry;
  const names = [...entries, ...instance.plugin.tools].map((tool) => tool.name);
  const fix = didYouMean(name, names).trim() || `${lab.prefix}_find searches for tools.`;
  throw new LabError("input", `No tool named ${quote(name, 60)}`, { fix });
}

/** Whether a name in `HOMELAB_WRITES` could be that of a tool that is yet to be discovered. */
export function mayBeDiscovered(lab: Lab, name: string): boolean {
  return discovering(lab).some((instance) => `${name}_`.startsWith(`${groupOf(instance)}_`));
}

/** Whether policy could allow a change tool that is yet to be discovered. */
export function mayDiscoverChanges(lab: Lab): boolean {
  return discovering(lab).some(({ plugin }) => {
    const isEnabling = (name: string): boolean =>
      ["all", plugin.id, prefixOf(plugin)].includes(name) || mayBeDiscovered(lab, name);
    return lab.settings.writes.some(isEnabling) && (lab.rights?.writes.some(isEnabling) ?? true);
  });
}

function discovering(lab: Lab): Instance[] {
  return lab.instances.filter(({ plugin }) => plugin.discover);
}

/** `<system>_<instance>`. An instance's name keeps no underscore, so that a tool's name points to one instance. */
export function discoveredPrefixOf(plugin: Pick<Plugin, "id">, name?: string): string {
  return name ? `${prefixOf(plugin)}_${name.replace(/[^a-z0-9]/gi, "-")}` : prefixOf(plugin);
}

function groupOf({ plugin, name }: Instance): string {
  return discoveredPrefixOf(plugin, name);
}

async function entriesOf(lab: Lab, instance: Instance): Promise<Entry[]> {
  const tools = (await instance.plugin.discover?.({ ...(await instance.context()), lab: viewOf(lab) })) ?? [];
  return tools.map((tool) => entryOf(lab, instance, { ...tool, name: `${groupOf(instance)}_${tool.name}` }));
}

function entryOf(lab: Lab, instance: Instance, tool: DiscoveredTool<unknown>): Entry {
  const { plugin } = instance;
  // Naming the group allows all of that instance's tools.
  const isOff = isChangeTool(tool) && refusalOf({ ...tool, name: groupOf(instance) }, plugin, lab) !== undefined;
  return {
    name: tool.name,
    description: tool.description,
    keywords: tool.keywords,
    schema: ANY_ARGUMENTS,
    effect: isChangeTool(tool) ? "plan" : "read",
    plugin,
    discovered: { tool, instance },
    isListed: false,
    refusal: isOff ? refusalOf(tool, plugin, lab) : undefined,
    async run(args, call) {
      if (isChangeTool(tool)) return propose(tool, instance, args, call);
      const limit = Math.max(tool.timeout ?? 0, lab.settings.timeout) * 1000;
      return withDeadline(instance.label, limit, async () => tool.run(args, await instance.context()));
    },
  };
}
