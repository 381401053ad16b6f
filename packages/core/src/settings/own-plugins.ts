import { existsSync } from "node:fs";
import { isRecord } from "../collections.js";
import type { Environment, Plugin } from "../plugin/plugin.js";
import { readSettingsFile, settingsPath } from "./file.js";
import { serverSettings } from "./server.js";
import { readValues } from "./values.js";

/** An aggregator's plugins, with those that the settings add. A standalone server stays as it is. */
export async function withOwnPlugins(builtIn: Plugin[], env: Environment, isDemo: boolean): Promise<Plugin[]> {
  // A file that is named and missing is reported later, unless init is about to make it.
  if (builtIn.length === 1 || (!env.HOMELAB_PLUGINS && !existsSync(settingsPath(env)))) return builtIn;
  const file = await readSettingsFile(env);
  if (!file.data.plugins && !env.HOMELAB_PLUGINS) return builtIn;
  const { plugins: sources, off } = readValues(
    serverSettings.pick({ plugins: true, off: true }),
    { plugins: file.data.plugins, off: file.data.off },
    { env, file, path: [], envPrefix: "HOMELAB", onSecret: () => {} },
  );
  const named = [...Object.keys(isRecord(file.data.systems) ? file.data.systems : {}), ...off];
  const folder = env.HOMELAB_PLUGINS ? process.cwd() : file.folder;
  const { addOwnPlugins } = await import("./load-plugins.js");
  return addOwnPlugins(builtIn, { sources, folder, named, env, isDemo });
}
