import type { Homelab } from "../lab/homelab.js";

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

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}
