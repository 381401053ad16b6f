import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isRecord } from "../collections.js";
import { LabError, messageOf } from "../errors.js";
import type { Environment } from "../plugin/plugin.js";

export interface SettingsFile {
  data: Record<string, unknown>;
  /** Where its relative paths start. */
  folder: string;
  /** "config.yaml line 12" for a key that is in the file. */
  locate(path: PropertyKey[]): string | undefined;
}

// Every scalar stays text until its schema reads it, so that a password such as 007 or 1e3 is kept as typed.
// Pretty errors would quote the line, which may hold a secret.
export const YAML_OPTIONS = { schema: "failsafe", customTags: ["null" as const], merge: true, prettyErrors: false };

export function homeOf(env: Environment): string {
  return env.HOME || homedir();
}

export function resolvePath(path: string, folder: string, env: Environment): string {
  return resolve(folder, path.replace(/^~(?=[/\\]|$)/, homeOf(env)));
}

export function settingsPath(env: Environment): string {
  if (env.HOMELAB_CONFIG) return resolvePath(env.HOMELAB_CONFIG, ".", env);
  return join(env.XDG_CONFIG_HOME || join(homeOf(env), ".config"), "homelab-mcp", "config.yaml");
}

/** Settings that are given in code, or none. */
export function inlineSettings(data: Record<string, unknown> = {}): SettingsFile {
  return { data, folder: process.cwd(), locate: () => undefined };
}

// A start reads the file twice: for the user's plugins, then for everything else.
let lastRead: { path: string; text: string; file: SettingsFile } | undefined;

export async function readSettingsFile(env: Environment): Promise<SettingsFile> {
  const path = settingsPath(env);
  if (!env.HOMELAB_CONFIG && !existsSync(path)) return inlineSettings();
  const text = readYamlText(path);
  if (lastRead?.path !== path || lastRead.text !== text) lastRead = { path, text, file: await parse(path, text) };
  return lastRead.file;
}

async function parse(path: string, text: string): Promise<SettingsFile> {
  const [{ isNode, LineCounter, parseDocument }, { firstMistake }] = await Promise.all([
    import("yaml"),
    import("./yaml-mistakes.js"),
  ]);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...YAML_OPTIONS, lineCounter });
  const lineAt = (offset: number): string => `${path} line ${lineCounter.linePos(offset).line}`;
  const mistake = firstMistake(text, document);
  if (mistake) throw new LabError("settings", `${lineAt(mistake.offset)}: ${mistake.message}`);
  const data: unknown = document.toJS() ?? {};
  if (!isRecord(data)) throw new LabError("settings", `${path} must hold keys and values, such as "systems:"`);
  return {
    data,
    folder: dirname(path),
    locate(keys) {
      const node = document.getIn(keys, true);
      return isNode(node) && node.range ? lineAt(node.range[0]) : undefined;
    },
  };
}

/** The parser ends no line at a lone CR, so one comment would swallow the whole file. */
export function readYamlText(path: string): string {
  return readText(path).replace(/\r\n?/g, "\n");
}

export function readText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new LabError("settings", `Cannot read ${path}: ${messageOf(error)}`);
  }
}
