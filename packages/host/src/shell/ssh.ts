import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  clip,
  type ConnectContext,
  inBackground,
  isLabError,
  LabError,
  type ProgramOptions,
  type ProgramResult,
} from "@homelab/mcp-core";
import { join as joinWords } from "shlex";
import type { Login } from "../logins.js";
import type { Settings } from "../settings.js";

/** These win over the user's configuration, which was written for a person at a terminal. */
const OPTIONS = [
  "BatchMode=yes",
  "StrictHostKeyChecking=yes",
  "RequestTTY=no",
  "RemoteCommand=none",
  "ForwardAgent=no",
  "ForwardX11=no",
  "ClearAllForwardings=yes",
  "PermitLocalCommand=no",
  "LogLevel=ERROR",
  "ServerAliveInterval=5",
];
/** A shared connection ends by itself after this long unused, even if the server was killed. */
const IDLE_SECONDS = 60;

/** Whether no connection could be made. A refused key or a slow answer does not show that a host is down. */
export function isConnectionFailure(error: unknown): error is LabError {
  return isLabError(error, "unreachable") && error.reason !== undefined;
}

/** The system's ssh, with one shared connection to a host. */
export class Ssh {
  private socketFolder?: string;

  constructor(
    private readonly login: Login,
    private readonly settings: Settings,
    private readonly context: Pick<ConnectContext, "run" | "closing">,
  ) {}

  run(command: string[], options: ProgramOptions): Promise<ProgramResult> {
    const all = [...OPTIONS, `ConnectTimeout=${this.settings.connectTimeout}`, ...this.sharing()];
    const flags = [...this.configFlags(), ...all.map((option) => `-o${option}`)];
    return this.context.run("ssh", [...flags, "--", this.login.destination, joinWords(command)], options);
  }

  /** Why ssh ran nothing, and what to do about it. */
  failure(host: string, { stderr, exitCode }: ProgramResult): LabError {
    const byHand = joinWords(["ssh", ...this.configFlags(), this.login.destination]);
    const reason = clip(stderr.trim().split("\n").at(-1) || `exit ${exitCode}`).replace(/^ssh: /, "");
    if (/IDENTIFICATION HAS CHANGED|has changed and you have requested|REVOKED HOST KEY/.test(stderr)) {
      const remove = /ssh-keygen -f .*/.exec(stderr)?.[0].trim() ?? "ssh-keygen -R";
      return new LabError("denied", `The host key of ${host} has changed, so the connection was refused`, {
        fix: `If it was reinstalled, the operator can run \`${remove}\`, then \`${byHand}\` and check the new fingerprint.`,
      });
    }
    if (/Host key verification failed/.test(stderr))
      return new LabError("denied", `The host key of ${host} is not known, so the connection was refused`, {
        fix: `The operator can run \`${byHand}\` once and check the fingerprint.`,
      });
    if (/Permission denied \(|Too many authentication failures/.test(stderr))
      return new LabError("denied", `${host} refused the SSH login: ${reason}`, {
        fix: `\`${byHand}\` must work without a prompt: use a key, and pass SSH_AUTH_SOCK to this server if it is in an agent.`,
      });
    if (exitCode !== 255 || /bad configuration|Bad owner|Can't open user config|Could not resolve/i.test(stderr))
      return new LabError("settings", `Cannot run sh on ${host}: ${reason}`, { fix: `Try \`${byHand} sh\`.` });
    return new LabError("unreachable", `${host} is unreachable over SSH: ${reason}`, { reason });
  }

  private configFlags(): string[] {
    return [...(this.settings.sshConfig ? ["-F", this.settings.sshConfig] : []), ...this.login.flags];
  }

  private sharing(): string[] {
    // OpenSSH for Windows cannot share connections.
    if (process.platform === "win32") return [];
    if (!this.socketFolder) {
      // A socket's path has about 100 bytes at most, which the state folder may exceed.
      const folder = mkdtempSync(join(tmpdir(), "mcp-ssh-"));
      this.context.closing.addEventListener("abort", () => void this.close(folder));
      this.socketFolder = folder;
    }
    return ["ControlMaster=auto", `ControlPersist=${IDLE_SECONDS}`, `ControlPath="${this.socketFolder}/socket"`];
  }

  private async close(folder: string): Promise<void> {
    const flags = [...this.configFlags(), "-S", join(folder, "socket"), "-O", "exit", "--", this.login.destination];
    // If this fails, the idle limit ends the connection.
    await inBackground(AbortSignal.timeout(5000), () => this.context.run("ssh", flags)).catch(() => {});
    rmSync(folder, { recursive: true, force: true });
  }
}
