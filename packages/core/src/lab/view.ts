import { isAlive } from "../changes/alive.js";
import { prefixOf } from "../plugin/plugin.js";
import type { LabView } from "../plugin/steps.js";
import type { Lab } from "./lab.js";

export function viewOf(lab: Lab, caller?: string): LabView {
  return {
    caller,
    prefixes: [lab.prefix, ...lab.instances.map(({ plugin }) => prefixOf(plugin))],
    toolArguments: () =>
      new Map(lab.plugins.flatMap(({ tools }) => tools.map(({ name, input }) => [name, Object.keys(input)] as const))),
    isRunning: (plan) => isAlive(lab.plans, plan),
  };
}
