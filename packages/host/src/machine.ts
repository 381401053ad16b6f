import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { isIP } from "node:net";
import { setImmediate } from "node:timers/promises";
import { type Identity, cached, type Cached, type ConnectContext, LabError } from "@homelab/mcp-core";
import type { Login } from "./logins.js";
import { entriesFor, nameOf, type Settings } from "./settings.js";
import { type Probe, scriptOf, Transcript } from "./shell/script.js";
import { Ssh } from "./shell/ssh.js";
import { identity, type MachineIdentity } from "./system/identity.js";
import { smart, type SmartReport } from "./system/smart.js";

type Answers<Probes> = { [Name in keyof Probes]: Probes[Name] extends Probe<infer T> ? T : never };

const FIVE_MINUTES = 300_000;

let lastTurn = Promise.resolve();

/** Starting a process blocks this one for milliseconds, so other systems' requests get a turn between two starts. */
function turnToStart(): Promise<void> {
  return (lastTurn = lastTurn.then(() => setImmediate()));
}

/** One listed host. */
export class Machine {
  readonly name: string;
  readonly ref: string;
  /** The words that go before a command that needs root. */
  readonly asRoot: string[];
  readonly identity: Cached<MachineIdentity>;
  /** Asking every disk can take longer than an overview waits, so its answer is kept for the next one. */
  readonly smart: Cached<SmartReport>;
  private readonly ssh?: Ssh;
  private lastIdentity?: MachineIdentity;

  constructor(
    private readonly login: Login,
    private readonly settings: Settings,
    private readonly context: ConnectContext,
  ) {
    this.name = login.name;
    this.ref = `host:machine/${this.name}`;
    this.asRoot = settings.sudo ? ["sudo", "-n"] : [];
    this.ssh = login.isLocal ? undefined : new Ssh(login, settings, context);
    this.identity = cached(context.closing, FIVE_MINUTES, async () => {
      this.lastIdentity = (await this.askLast({ identity })).identity;
      return this.lastIdentity;
    });
    this.smart = cached(
      context.closing,
      FIVE_MINUTES,
      async () => (await this.askLast({ smart: smart(this.asRoot) })).smart,
    );
  }

  get isLocal(): boolean {
    return !this.ssh;
  }

  unitRef(unit: string): string {
    return `host:unit/${this.name}/${unit}`;
  }

  /** What other systems know it by. What it last said of itself still holds when it is down. */
  keys(): Identity {
    const { uuid, macs, ips = [], hostname } = this.lastIdentity ?? {};
    const listed = this.isLocal ? [] : [...new Set([this.name, nameOf(this.login.destination)])];
    const [listedIps, listedNames] = [listed.filter((name) => isIP(name)), listed.filter((name) => !isIP(name))];
    return { ref: this.ref, uuid, mac: macs, ip: [...ips, ...listedIps], host: [hostname, ...listedNames] };
  }

  allowed(setting: "services" | "restartable" | "files"): string[] {
    return entriesFor(this.name, this.settings[setting]);
  }

  /** Whether this server is one of the unit's processes, so that restarting the unit would end it. */
  async isServerIn(unit: string): Promise<boolean> {
    return this.isLocal && (await readFile("/proc/self/cgroup", "utf8")).split(/[/\n]/).includes(unit);
  }

  /** For what is kept and serves the next call too: it waits once more, behind what every host is asked just now. */
  private async askLast<Probes extends Record<string, Probe<unknown>>>(probes: Probes): Promise<Answers<Probes>> {
    await turnToStart();
    return this.ask(probes);
  }

  /** Runs the probes in order, in one round trip. */
  async ask<Probes extends Record<string, Probe<unknown>>>(probes: Probes): Promise<Answers<Probes>> {
    const mark = randomUUID();
    const transcript = new Transcript(mark);
    const options = { input: scriptOf(mark, probes), onLines: (lines: string[]) => transcript.add(lines) };
    await turnToStart();
    const result = await (this.ssh?.run(["sh", "-s"], options) ?? this.context.run("sh", ["-s"], options));
    if (this.ssh && transcript.outputs.size === 0) throw this.ssh.failure(this.name, result);
    transcript.addErrors(result.stderr);
    const answers = Object.entries(probes).map(([name, probe]) => {
      const output = transcript.outputs.get(name);
      if (output?.exitCode === undefined) throw new LabError("unreachable", `${this.name} stopped answering midway`);
      return [name, probe.read(output)];
    });
    return Object.fromEntries(answers);
  }
}
