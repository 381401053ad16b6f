import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { Agent } from "node:http";
import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { clip, type Environment, LabError } from "@homelab/mcp-core";

/** By default sshd starts to drop connections when ten are logging in at once. */
const MOST_CONNECTIONS = 6;
const IDLE_MILLISECONDS = 60_000;

/** Reaches the engine as the CLI does, so ~/.ssh/config, the agent and known_hosts all apply. */
export class SshAgent extends Agent {
  private readonly args: string[];

  constructor(
    address: URL,
    private readonly env: Environment,
  ) {
    super({ keepAlive: true, maxSockets: MOST_CONNECTIONS });
    this.args = sshArguments(address);
  }

  override createConnection(): Duplex {
    return new SshConnection(spawn("ssh", this.args, { env: this.env }));
  }
}

export function sshArguments({ username, password, hostname, port, pathname }: URL): string[] {
  if (password) throw new LabError("settings", "An ssh:// address cannot hold a password", { fix: "Use a key." });
  const socket = pathname.length > 1 ? decodeURIComponent(pathname) : "";
  // The remote shell reads the command.
  if (/[^\w./@+-]/.test(socket)) throw new LabError("settings", `${socket} is not a plain socket path`);
  return [
    ...["BatchMode=yes", "ConnectTimeout=10", "ServerAliveInterval=15"].flatMap((option) => ["-o", option]),
    "-T",
    ...(username ? ["-l", decodeURIComponent(username)] : []),
    ...(port ? ["-p", port] : []),
    "--",
    hostname.replace(/^\[|\]$/g, ""),
    `docker ${socket && `--host unix://${socket} `}system dial-stdio`,
  ];
}

/** An ssh process's input and output, with the methods that an agent calls on a socket. */
class SshConnection extends Duplex {
  private idleTimer?: NodeJS.Timeout;

  constructor(private readonly ssh: ChildProcessWithoutNullStreams) {
    super({ allowHalfOpen: false });
    let complaint = "";
    ssh.stderr.on("data", (chunk) => (complaint = (complaint + chunk).slice(-2000)));
    ssh.stdout.on("data", (chunk) => this.push(chunk) || ssh.stdout.pause());
    // When ssh has gone, its exit says why.
    ssh.stdin.on("error", () => {});
    ssh.on("error", (error) => this.destroy(new LabError("settings", `Cannot run ssh: ${error.message}`)));
    ssh.on("close", (exitCode) => {
      if (exitCode === 0) return void this.push(null);
      const fix = "Check that `docker info` works over ssh as that user, with no prompt.";
      this.destroy(
        new LabError("unreachable", `ssh to Docker failed: ${clip(complaint) || "no reason given"}`, { fix }),
      );
    });
  }

  override _read(): void {
    this.ssh.stdout.resume();
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.ssh.stdin.write(chunk, () => done());
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearTimeout(this.idleTimer);
    this.ssh.kill();
    for (const pipe of this.pipes()) pipe.destroy();
    done(error);
  }

  ref(): void {
    clearTimeout(this.idleTimer);
    for (const handle of [this.ssh, ...this.pipes()]) handle.ref();
  }

  unref(): void {
    this.idleTimer = setTimeout(() => this.destroy(), IDLE_MILLISECONDS).unref();
    for (const handle of [this.ssh, ...this.pipes()]) handle.unref();
  }

  setKeepAlive(): void {}

  setTimeout(): void {}

  private pipes(): Socket[] {
    return [this.ssh.stdin, this.ssh.stdout, this.ssh.stderr] as Socket[];
  }
}
