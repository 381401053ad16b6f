import { spawn } from "node:child_process";
import { once } from "node:events";
import { LabError, messageOf } from "../errors.js";
import { splitLines } from "../logs/lines.js";
import { currentScope } from "../scope.js";
import { codeOf } from "./failures.js";

export interface ProgramOptions {
  cwd?: string;
  /** Added to the server's own environment. */
  env?: Record<string, string | undefined>;
  input?: string;
  /** Takes standard output as it arrives, in place of the result's `stdout`. */
  onLines?(lines: string[]): void;
  /** Sees standard error as it arrives, which is still kept. If it throws, the program ends and the run fails with that. */
  onErrorLines?(lines: string[]): void;
}

export interface ProgramResult {
  /** Null if a signal ended it. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** Output was over the limit, and its oldest lines were dropped. */
  isCut: boolean;
}

/** Runs a program with an argument list and no shell. It ends, with its children, when the call does. */
export type RunProgram = (command: string, args: string[], options?: ProgramOptions) => Promise<ProgramResult>;

const MOST_OUTPUT = 32 * 1024 * 1024;
const TIME_TO_CLEAN_UP = 5000;

export function programRunner(baseEnv: Record<string, string | undefined>): RunProgram {
  return async (command, args, { cwd, env, input, onLines, onErrorLines } = {}) => {
    const { signal, onProgram } = currentScope();
    signal.throwIfAborted();
    onProgram?.();
    // Its own session: no terminal to prompt on, and one process group to end.
    const child = spawn(command, args, { cwd, env: { ...baseEnv, ...env }, detached: process.platform !== "win32" });
    const endGroup = (how: NodeJS.Signals): void => {
      try {
        if (child.pid) process.kill(-child.pid, how);
      } catch {
        child.kill(how);
      }
    };
    let lastResort: NodeJS.Timeout | undefined;
    const stop = (): void => {
      endGroup("SIGTERM");
      lastResort ??= setTimeout(() => endGroup("SIGKILL"), TIME_TO_CLEAN_UP);
    };
    signal.addEventListener("abort", stop);
    child.once("close", () => clearTimeout(lastResort));
    // A program may exit without reading its input.
    child.stdin.on("error", () => {}).end(input);
    try {
      const [[exitCode], stdout, stderr] = await Promise.all([
        once(child, "close"),
        newest(child.stdout, { onLines, isKept: !onLines }),
        newest(child.stderr, { onLines: onErrorLines, isKept: true }),
      ]);
      signal.throwIfAborted();
      return { exitCode, stdout: stdout.text, stderr: stderr.text, isCut: stdout.isCut || stderr.isCut };
    } catch (error) {
      if (child.pid) {
        if (child.exitCode === null && child.signalCode === null) stop();
        throw error;
      }
      const reason =
        codeOf(error) === "ENOENT" ? `it is not on the PATH${cwd ? `, or ${cwd} is missing` : ""}` : messageOf(error);
      throw new LabError("settings", `Cannot run ${command}: ${reason}`, { cause: error });
    } finally {
      signal.removeEventListener("abort", stop);
    }
  };
}

/** Keeps the end of the output, where a failure is explained. */
async function newest(
  output: AsyncIterable<Buffer>,
  { onLines, isKept }: Pick<ProgramOptions, "onLines"> & { isKept: boolean },
): Promise<{ text: string; isCut: boolean }> {
  const batches: string[] = [];
  let size = 0;
  let isCut = false;
  for await (const lines of splitLines(output, MOST_OUTPUT)) {
    onLines?.(lines);
    if (!isKept) continue;
    const batch = lines.join("\n");
    batches.push(batch);
    for (size += batch.length; size > MOST_OUTPUT; isCut = true) size -= batches.shift()?.length ?? size;
  }
  return { text: batches.join("\n"), isCut };
}
