import { LabError } from "../errors.js";
import type { Instance } from "../lab/instance.js";
import type { Plugin } from "../plugin/plugin.js";
import { inlineSettings } from "../settings/file.js";
import { type InstanceSettings, readInstances } from "../settings/systems.js";
import type { RunProgram } from "../upstream/program.js";
import { serveStandIn } from "./serve.js";

interface DemoOptions {
  dataFile?: string;
  closing: AbortSignal;
  onSecret(value: string): void;
  instantiate(plugin: Plugin, settings: InstanceSettings, run: RunProgram): Instance;
}

const runNothing: RunProgram = (command) =>
  Promise.reject(new LabError("refused", `The demo lab does not run ${command}`));

/** Starts each plugin's stand-in and points its real client at it. The user's own settings play no part. */
export async function startDemo(
  plugins: Plugin[],
  { dataFile, closing, onSecret, instantiate }: DemoOptions,
): Promise<Instance[]> {
  // Someone's own data is shown alone, not beside invented systems.
  const chosen = plugins.filter((plugin) => !dataFile || plugin.takesDemoData);
  if (dataFile && chosen.length === 0)
    throw new LabError("input", "No system in this server reads --demo-data", { fix: "Use --demo." });
  const repaired = new Set<string>();
  const started = chosen.map(async (plugin) => {
    const demo = await plugin.demo?.({ dataFile, repaired, serve: (app) => serveStandIn(app, closing) });
    if (!demo) return [];
    const file = inlineSettings({ systems: { [plugin.id]: demo.settings } });
    const instances = readInstances({ ...plugin, detect: undefined }, { env: {}, file, isStandalone: false, onSecret });
    return instances.map((settings) => instantiate(plugin, settings, demo.run ?? runNothing));
  });
  return (await Promise.all(started)).flat();
}
