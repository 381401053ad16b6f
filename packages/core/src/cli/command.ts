import { LabError } from "../errors.js";
import type { Arguments } from "../input/arguments.js";
import type { Homelab } from "../lab/homelab.js";
import type { LabOptions } from "../lab/open.js";
import type { Environment } from "../plugin/plugin.js";

export interface Invocation {
  homelab: Homelab;
  /** The words after the command's name. */
  words: string[];
  /** `--all` was given. */
  wantsAll: boolean;
}

export interface Command {
  usage: string;
  about: string;
  /** Gives the exit code. */
  run(invocation: Invocation): Promise<number>;
}

/** What a command gets that reads the settings itself, because they may not work yet. */
export interface SetupInvocation extends Omit<Invocation, "homelab"> {
  /** The bin's name and version. */
  name: string;
  version: string;
  options: LabOptions & { env: Environment };
}

export interface SetupCommand extends Omit<Command, "run"> {
  setUp(invocation: SetupInvocation): Promise<number>;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function argumentsIn(pairs: string[]): Arguments {
  const args = new Map<string, string>();
  for (const pair of pairs) {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!key) throw new LabError("input", `"${pair}" is not key=value`);
    if (args.has(key)) throw new LabError("input", `${key} is given twice`);
    args.set(key, value);
  }
  return Object.fromEntries(args);
}
