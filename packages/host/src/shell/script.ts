// Several commands travel as one POSIX script on standard input. That takes one round trip, and the login
// shell, which may be fish or csh, parses nothing but `sh -s`.
import { clip } from "@homelab/mcp-core";
import { join, quote } from "shlex";

export interface Output {
  lines: string[];
  stderr: string;
  /** Absent if the script ended before this command did. */
  exitCode?: number;
}

/** A question for a host: the shell code that asks it, and how to read what that prints. */
export interface Probe<T> {
  script: string;
  read(output: Output): T;
}

export const NOT_INSTALLED = 127;
/** GNU's timeout exits with 124; BusyBox's lets the signal show. */
export const TIMED_OUT = [124, 137, 143];
const MOST_CHARACTERS = 64 * 1024 * 1024;
const PRELUDE = 'export LC_ALL=C SYSTEMD_COLORS=0 SYSTEMD_PAGER= PATH="$PATH:/usr/local/sbin:/usr/sbin:/sbin"';

/** A template tag for shell code, in which every value stays one word. A list gives one word for each item. */
export function sh(parts: TemplateStringsArray, ...values: (string | number | string[])[]): string {
  return String.raw(parts, ...values.map((value) => (Array.isArray(value) ? join(value) : quote(String(value)))));
}

/** A probe whose output is read by its caller. */
export function plain(script: string): Probe<Output> {
  return { script, read: (output) => output };
}

/** `mark` is random, so that no output can pose as the end of its own part. */
export function scriptOf(mark: string, probes: Record<string, Probe<unknown>>): string {
  const parts = Object.entries(probes).map(
    ([name, { script }]) =>
      `echo ${mark} begin ${name}; echo ${mark} begin ${name} >&2\n(\n${script}\n) </dev/null\necho ${mark} end $?`,
  );
  // The braces make the shell read it all before it runs any, so a broken connection cannot run half a command.
  return ["{", PRELUDE, ...parts, "}", ""].join("\n");
}

/** Sorts a script's output by command. What comes before the first mark, such as a greeting, is dropped. */
export class Transcript {
  readonly outputs = new Map<string, Output>();
  private current?: Output;
  private characters = 0;

  constructor(private readonly mark: string) {}

  add(lines: string[]): void {
    for (const line of lines) {
      const [text = "", signal] = line.split(`${this.mark} `);
      if (text || signal === undefined) this.keep(text);
      const [word, value = ""] = signal?.split(" ") ?? [];
      if (word === "begin") this.outputs.set(value, (this.current = { lines: [], stderr: "" }));
      if (word === "end" && this.current) this.current.exitCode = Number(value);
    }
  }

  addErrors(stderr: string): void {
    for (const part of stderr.split(`${this.mark} begin `).slice(1)) {
      const [name = "", ...lines] = part.split("\n");
      const output = this.outputs.get(name);
      if (output) output.stderr = lines.join("\n").trim();
    }
  }

  private keep(line: string): void {
    this.characters += line.length + 1;
    if (this.characters > MOST_CHARACTERS) throw new Error("The command printed more than 64Mi");
    this.current?.lines.push(line);
  }
}

/** Why a command gave no answer. */
export function reasonOf(program: string, { exitCode = 0, stderr }: Output): string {
  if (exitCode === NOT_INSTALLED) return `${program} is not installed`;
  if (TIMED_OUT.includes(exitCode)) return `${program} gave no answer in time`;
  return clip(stderr.split("\n")[0] || `${program} exited with ${exitCode}`, 140);
}

/** What follows `key ` on each line that starts with it. */
export function tagged(lines: string[], key: string): string[] {
  return lines.filter((line) => line.startsWith(`${key} `)).map((line) => line.slice(key.length + 1).trim());
}
