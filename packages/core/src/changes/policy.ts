import { LabError } from "../errors.js";
import type { Arguments } from "../input/arguments.js";
import type { Lab } from "../lab/lab.js";
import { type Plugin, prefixOf } from "../plugin/plugin.js";
import type { ChangeTool, Target } from "../plugin/tool.js";
import { MASK } from "../secrets/shapes.js";

/** Why `HOMELAB_WRITES` or the caller's rights do not allow this tool, if they do not. */
export function refusalOf(tool: ChangeTool<unknown>, plugin: Plugin, { settings, rights }: Lab): string | undefined {
  const enabling = tool.mustBeNamed ? [tool.name] : [tool.name, plugin.id, prefixOf(plugin), "all"];
  if (!settings.writes.some((name) => enabling.includes(name))) {
    const names = tool.mustBeNamed ? `${tool.name} by name` : `${plugin.id} or ${tool.name}`;
    return `Nothing has changed: ${tool.name} is off. Only the operator can turn it on, by adding ${names} to HOMELAB_WRITES.`;
  }
  if (!rights || rights.writes.some((name) => enabling.includes(name))) return undefined;
  return `Nothing has changed: your token may not use ${tool.name}. Only the operator can grant that.`;
}

/** What was read back with its secrets masked must not be written over the real ones. */
export function refuseMaskedArguments(given: Arguments): void {
  const spellings = [MASK, Buffer.from(MASK).toString("base64"), encodeURIComponent(MASK)];
  const name = Object.keys(given).find((key) => spellings.some((mask) => JSON.stringify(given[key]).includes(mask)));
  if (!name) return;
  throw new LabError("refused", `Nothing has changed: ${name} contains ${MASK}, which would overwrite a hidden value`, {
    fix: "Send only the fields that should change.",
  });
}

export async function refuseProtected(targets: Target[], globs: string[]): Promise<void> {
  const self = targets.find((target) => target.isSelf);
  if (self) throw new LabError("refused", `Nothing has changed: this server runs in ${self.name}, so it is protected.`);
  const { default: picomatch } = await import("picomatch");
  for (const glob of globs) {
    // Protecting a name protects what is inside it: kube-system covers kube-system/coredns.
    const isCovered = picomatch([glob, `${glob}/**`], { dot: true, nocase: true });
    const target = targets.find(({ name }) => isCovered(name));
    if (!target) continue;
    throw new LabError("refused", `Nothing has changed: ${target.name} is protected by "${glob}"`, {
      fix: "Only the operator can lift that, in the protected setting.",
    });
  }
}
