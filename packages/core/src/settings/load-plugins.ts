import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as z from "zod";
import { isRecord } from "../collections.js";
import { LabError, messageOf } from "../errors.js";
import { shapeOf } from "../input/schema.js";
import { type Environment, type Plugin, prefixOf } from "../plugin/plugin.js";
import { withDeadline } from "../scope.js";
import { codeOf } from "../upstream/failures.js";
import { readText, resolvePath } from "./file.js";
import { instanceSchemaOf } from "./systems.js";

const LONGEST_LOAD = 10_000;

export interface OwnPlugins {
  /** Package names and paths, as the `plugins` setting lists them. */
  sources: string[];
  /** Where they are resolved from. */
  folder: string;
  /** The systems that the settings mention. */
  named: string[];
  env: Environment;
  isDemo: boolean;
}

/** The built-in plugins and the user's own. One that fails to load becomes a system that says why. */
export async function addOwnPlugins(builtIn: Plugin[], own: OwnPlugins): Promise<Plugin[]> {
  const plugins = [...builtIn];
  const failures: Plugin[] = [];
  for (const source of own.isDemo ? [] : new Set(own.sources)) {
    try {
      plugins.push(...(await withDeadline("it", LONGEST_LOAD, () => load(source, plugins, own))));
    } catch (error) {
      failures.push(absent(`plugin ${source}`, `did not load: ${messageOf(error).split("\n")[0]}`));
    }
  }
  // Settings that may belong to a plugin that is not here must not pass for a mistake that stops the server.
  const orphans = new Set(own.named.filter((id) => !plugins.some((plugin) => plugin.id === id)));
  const excused = own.isDemo || failures.length > 0 ? [...orphans] : [];
  return [
    ...plugins,
    ...failures,
    ...excused.map((id) => absent(id, "has settings, but no plugin of that name loaded")),
  ];
}

async function load(source: string, present: Plugin[], { folder, env }: OwnPlugins): Promise<Plugin[]> {
  const exported: Record<string, unknown> = await import(/* @vite-ignore */ await locate(source, folder, env));
  const found = [...new Set(Object.values(exported).flat().filter(isPlugin))];
  if (found.length === 0) throw new Error("it exports no plugin. Export what definePlugin returns.");
  found.forEach((plugin, index) => {
    refuseClash(plugin, [...present, ...found.slice(0, index)]);
    // What would otherwise throw while the server starts.
    shapeOf(instanceSchemaOf(plugin));
    for (const { input } of plugin.tools) shapeOf(z.object(input));
    plugin.detect?.(env, { isStandalone: false });
  });
  return found;
}

async function locate(source: string, folder: string, env: Environment): Promise<string> {
  const isPath = /^[.~]/.test(source) || isAbsolute(source) || /^[^@].*\.[cm]?[jt]s$/.test(source);
  if (!isPath) return resolvePackage(source, folder);
  const path = resolvePath(source, folder, env);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`${path} does not exist`);
  if (!stats.isDirectory()) return pathToFileURL(path).href;
  const { name, exports } = JSON.parse(readText(join(path, "package.json")));
  return exports ? resolvePackage(name, path) : pathToFileURL(createRequire(import.meta.url).resolve(path)).href;
}

async function resolvePackage(name: string, folder: string): Promise<string> {
  // Node's own import.meta.resolve cannot start from another folder.
  const { resolve } = await import("import-meta-resolve");
  try {
    const url = resolve(name, pathToFileURL(join(folder, "/")).href);
    statSync(fileURLToPath(url));
    return url;
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new Error(`it is not installed. Run: npm install --prefix ${folder} ${name}`, { cause: error });
  }
}

function isPlugin(value: unknown): value is Plugin {
  return isRecord(value) && typeof value.id === "string" && "settings" in value && Array.isArray(value.tools);
}

function refuseClash(plugin: Plugin, others: Plugin[]): void {
  const { id, tools } = plugin;
  if (!/^[a-z][a-z\d-]*$/.test(id)) throw new Error(`its id, ${id}, must be lower case with hyphens`);
  if (["lab", "homelab", "all", ...others.map((other) => other.id)].includes(id))
    throw new Error(`the id ${id} is taken`);
  const taken = new Set(others.flatMap((other) => other.tools.map(({ name }) => name)));
  for (const { name } of tools) {
    if (!name.startsWith(`${prefixOf(plugin)}_`))
      throw new Error(`its tool ${name} must start with ${prefixOf(plugin)}_`);
    if (taken.has(name)) throw new Error(`two tools are named ${name}`);
    taken.add(name);
  }
}

/** A system that is always on and never answers, so that the overview and doctor both report it. */
function absent(id: string, why: string): Plugin {
  const fail = (): never => {
    throw new LabError("settings", `${id} ${why}`);
  };
  return {
    id,
    title: id,
    settings: z.looseObject({}),
    detect: () => ({}),
    connect: fail,
    tools: [],
    facets: { health: fail },
  };
}
