import { cpSync, existsSync, realpathSync } from "node:fs";
import { basename, delimiter, isAbsolute, join, relative, resolve } from "node:path";
import type { SetupInvocation } from "../cli/command.js";
import { isRecord } from "../collections.js";
import type { Environment, Plugin } from "../plugin/plugin.js";
import { homeOf, resolvePath } from "../settings/file.js";
import { setInEnv } from "./fields.js";
import type { SettingsDocument } from "./settings-document.js";

/** How a client starts this server. */
export interface ServerEntry {
  name: string;
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Folders that npm, pnpm and fnm put on the PATH for one run or one shell. */
const PASSING = /node_modules[\\/]\.bin|node-gyp-bin|fnm_multishells/;

/** Desktop apps have neither the shell's PATH nor its variables, so all is spelt out. No secret goes in. */
export async function entryFor(
  invocation: SetupInvocation,
  document: SettingsDocument,
): Promise<{ entry: ServerEntry; notes: string[] }> {
  const { plugins, env } = invocation.options;
  const notes: string[] = [];
  const folders = [...new Set(env.PATH?.split(delimiter))].filter(
    (folder) => isAbsolute(folder) && !PASSING.test(folder),
  );
  const checks = await Promise.all(plugins.map((plugin) => plugin.check?.()));
  const variables: Environment = {
    HOMELAB_CONFIG: existsSync(document.path) ? resolve(document.path) : undefined,
    // The approve command, run in the shell, must find the plans of this server.
    HOMELAB_STATE_DIR: env.HOMELAB_STATE_DIR && resolvePath(env.HOMELAB_STATE_DIR, ".", env),
    XDG_STATE_HOME: env.XDG_STATE_HOME,
    HOMELAB_OFF: env.HOMELAB_OFF,
    ...Object.assign({}, ...checks.map((check) => check?.environment?.(env))),
    ...Object.fromEntries(plugins.flatMap((plugin) => carried(plugin, document, env, notes))),
    PATH: folders.join(delimiter),
  };
  const entry = {
    name: invocation.name.replace(/^mcp-|-mcp$/, ""),
    command: lastingNode(folders),
    args: [lastingBin(invocation, notes)],
    env: Object.fromEntries(Object.entries(variables).filter((pair): pair is [string, string] => Boolean(pair[1]))),
  };
  return { entry, notes };
}

/** A system's variables that the shell sets and the file does not. */
function carried(plugin: Plugin, document: SettingsDocument, env: Environment, notes: string[]): [string, string][] {
  return setInEnv(plugin, env).flatMap(({ name, path, field, value }): [string, string][] => {
    if (document.get(["systems", plugin.id, ...path]) !== undefined) return [];
    if (isRecord(value)) return [[`${name}_FILE`, String(value.file)]];
    const text = [value].flat().join(",");
    // A map may hold headers, and a URL a password.
    if (!field.secret && field.type !== "object" && !/[^\s/:@]*:[^\s/]+@/.test(text)) return [[name, text]];
    notes.push(`${name} may hold a secret, so it is left out. Put it in the settings file; init does that.`);
    return [];
  });
}

/** A link on the PATH, such as Homebrew's, outlives the upgrade that removes the file behind it. */
function lastingNode(folders: string[]): string {
  const candidates = folders.map((folder) => join(folder, basename(process.execPath)));
  return candidates.find((path) => existsSync(path) && realpathSync(path) === process.execPath) ?? process.execPath;
}

/** What npx runs lies in a cache that may be cleared, so that installation is copied to where it stays. */
function lastingBin({ name, version, options: { env } }: SetupInvocation, notes: string[]): string {
  const bin = realpathSync(process.argv[1] ?? "");
  const installation = /^.*[\\/]_npx[\\/][^\\/]+/.exec(bin)?.[0];
  if (!installation) return bin;
  const copy = join(env.XDG_DATA_HOME || join(homeOf(env), ".local", "share"), "homelab-mcp", `${name}-${version}`);
  // Links in .bin are not needed, and cpSync refuses to replace them.
  cpSync(installation, copy, { recursive: true, dereference: true, filter: (path) => basename(path) !== ".bin" });
  notes.push(`npx runs from a cache, so ${name} was copied to ${copy}. To update it, run this command again.`);
  return join(copy, relative(installation, bin));
}
