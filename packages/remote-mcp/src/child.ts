import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { causeIn, LabError, messageOf, splitLines } from "@homelab/mcp-core";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";

export interface Command {
  command: string;
  args: string[];
  /** The program's whole environment. */
  env: Record<string, string | undefined>;
  cwd?: string;
}

const ERROR_LINES_KEPT = 50;
const HAS_PROCESS_GROUPS = process.platform !== "win32";
/** Waits until its input closes, which also happens when we are killed, and then ends the process group `$1`. */
const WATCHDOG = 'read _; kill -s 0 -- "-$1" && sleep 1 && kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

/** The SDK's stdio transport adds variables of ours, and ends neither grandchildren nor anything after a SIGKILL. */
export class ChildTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  /** How the program ended, once it has. */
  lastWords?: string;
  private child?: ChildProcessWithoutNullStreams;
  private endGroup?: () => void;
  private errorLines: string[] = [];

  constructor(private readonly program: Command) {}

  // The SDK knows a stdio transport by these two.
  readonly stderr = null;
  get pid(): number | undefined {
    return this.child?.pid;
  }

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.program;
    const child = (this.child = spawn(command, args, { cwd, env, detached: HAS_PROCESS_GROUPS }));
    if (child.pid) this.endGroup = HAS_PROCESS_GROUPS ? watchGroup(child.pid) : () => child.kill();
    child.stdin.on("error", () => {});
    const buffer = new ReadBuffer();
    child.stdout.on("data", (chunk: Buffer) => this.receive(buffer, chunk));
    const errorsRead = this.keepErrorLines(child.stderr).catch(() => {});
    // What it started may hold its pipes open.
    child.once("exit", () => this.endGroup?.());
    child.once("close", async (code, signal) => {
      await errorsRead;
      const cause = causeIn(this.errorLines);
      this.lastWords = `${signal ? `was ended by ${signal}` : `exited with code ${code}`}${cause ? `: "${cause}"` : ""}`;
      this.onclose?.();
    });
    await once(child, "spawn").catch((error: unknown) => {
      const fix = "Check its command and cwd settings, and that its environment has a PATH that holds it.";
      throw new LabError("settings", `Cannot run ${command}: ${messageOf(error)}`, { fix });
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    this.child?.stdin.end();
    this.endGroup?.();
  }

  private receive(buffer: ReadBuffer, chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch (error) {
      this.errorLines = [`Error: ${messageOf(error)}`];
      return void this.close();
    }
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers print banners or JSON logs among their messages.
      }
    }
  }

  private async keepErrorLines(stderr: AsyncIterable<Buffer>): Promise<void> {
    for await (const lines of splitLines(stderr)) {
      this.errorLines = [...this.errorLines, ...lines].slice(-ERROR_LINES_KEPT);
    }
  }
}

/** Gives the function that ends the group. */
function watchGroup(group: number): () => void {
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "watchdog", String(group)], {
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // A program that nothing could end must not run.
  watchdog.once("error", () => process.kill(-group, "SIGKILL")).unref();
  return () => watchdog.stdin.destroy();
}
