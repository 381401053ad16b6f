import * as z from "zod";
import { LabError } from "../errors.js";
import { didYouMean } from "../input/names.js";
import { call } from "../tools/call.js";
import { find } from "../tools/find.js";
import { coreTools } from "../tools/index.js";
import type { Entry } from "./call.js";
import { mayBeDiscovered, mayDiscoverChanges } from "./discovered.js";
import type { Lab } from "./lab.js";
import { pluginEntry } from "./plugin-tools.js";

/** Every tool that this server knows, listed or not. It never changes while the server runs. */
export function buildCatalogue(lab: Lab): Map<string, Entry> {
  const fromPlugins = lab.plugins.flatMap((plugin) => plugin.tools.map((tool) => pluginEntry(lab, plugin, tool)));
  const canChange = fromPlugins.some((entry) => entry.effect === "plan" && !entry.refusal) || mayDiscoverChanges(lab);
  const catalogue = new Map<string, Entry>();
  for (const entry of [...coreTools(lab, canChange), ...waysToDiscovered(lab), ...fromPlugins]) {
    if (catalogue.has(entry.name)) throw new LabError("settings", `Two tools are named ${entry.name}`);
    catalogue.set(entry.name, entry);
  }
  warnOfUnknownWrites(lab, fromPlugins);
  return catalogue;
}

/** A standalone server lists all its tools, so it needs `_find` and `_call` only for those that it discovers. */
function waysToDiscovered({ isStandalone, plugins, prefix }: Lab): Entry[] {
  if (!isStandalone || !plugins.some((plugin) => plugin.discover)) return [];
  return [find, call].map((tool) => ({
    ...tool,
    name: `${prefix}_${tool.name}`,
    description: tool.description.replaceAll("lab_", `${prefix}_`),
    schema: z.object(tool.input),
    effect: "read",
    isListed: true,
  }));
}

/** A standalone server shares its settings with others, so it cannot tell a mistake from their systems. */
function warnOfUnknownWrites(lab: Lab, entries: Entry[]): void {
  if (lab.isStandalone || lab.rights) return;
  const known = ["all", ...lab.plugins.map(({ id }) => id), ...entries.map(({ name }) => name)];
  for (const name of lab.settings.writes.filter(
    (written) => !known.includes(written) && !mayBeDiscovered(lab, written),
  )) {
    lab.log("warn", `HOMELAB_WRITES names ${name}, which is no system or tool.${didYouMean(name, known)}`);
  }
}
