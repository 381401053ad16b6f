import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { delimiter, join, resolve } from "node:path";
import {
  cached,
  type Cached,
  type ConnectContext,
  LabError,
  type ProgramOptions,
  type ProgramResult,
} from "@homelab/mcp-core";
import { reasonIn } from "./failure.js";
import { type Host, inventorySchema, matchHosts } from "./inventory.js";
import { CALLBACK_NAME, CALLBACK_SOURCE } from "./run/callback.js";
import { type Play, playsIn } from "./run/listing.js";
import { Transcript } from "./run/transcript.js";
import { leavesOf, maskVariables } from "./secrets.js";
import type { Settings } from "./settings.js";

export interface PlaybookRun {
  playbook: string;
  /** Names from the inventory. Without it, the playbook's own hosts. */
  limit?: string[];
  tags?: string[];
  variables?: Record<string, unknown>;
}

export interface ModuleRun {
  module: string;
  hosts: string[];
  args?: Record<string, unknown>;
  become?: boolean;
}

const FIVE_MINUTES = 300_000;

const FIXED_ENV = {
  ANSIBLE_NOCOLOR: "1",
  ANSIBLE_FORCE_COLOR: "0",
  ANSIBLE_VERBOSITY: "0",
  ANSIBLE_RETRY_FILES_ENABLED: "0",
  // Otherwise an inventory that cannot be read is a warning, and looks like one without hosts.
  ANSIBLE_INVENTORY_UNPARSED_FAILED: "1",
};

export class Ansible {
  /** For facets: Ansible takes a while to start, and a dynamic inventory asks other systems. */
  readonly recentHosts: Cached<Host[]>;

  constructor(
    readonly settings: Settings,
    private readonly context: ConnectContext,
  ) {
    this.recentHosts = cached(context.closing, FIVE_MINUTES, () => this.hosts());
  }

  async hosts(pattern?: string): Promise<Host[]> {
    const output = await this.succeed("ansible-inventory", ["--list", `--playbook-dir=${this.settings.folder}`]);
    const hosts = parseInventory(output);
    for (const { variables } of hosts) maskVariables(leavesOf(variables));
    return pattern === undefined ? hosts : matchHosts(pattern, hosts);
  }

  /** The plays, hosts and tasks of a run. Nothing reaches a host. */
  list(run: PlaybookRun): Promise<Play[]> {
    return this.inScratch(async (scratch) => {
      const args = ["--list-hosts", "--list-tasks", ...(await this.playbookArguments(run, scratch))];
      return playsIn(await this.succeed("ansible-playbook", args));
    });
  }

  runPlaybook(run: PlaybookRun, { check = false } = {}): Promise<Transcript> {
    return this.inScratch(async (scratch) => {
      const args = [...(check ? ["--check", "--diff"] : []), ...(await this.playbookArguments(run, scratch))];
      return this.follow(args, scratch, new Transcript(false));
    });
  }

  /** As a playbook of one task, because `ansible -a` evaluates its text and shows it in the process list. */
  runModule({ module, hosts, args = {}, become }: ModuleRun): Promise<Transcript> {
    return this.inScratch(async (scratch) => {
      const variables = await literalYaml({ homelab_arguments: args });
      const templated = Object.keys(args).map((name) => [name, `{{ homelab_arguments['${name}'] }}`]);
      const task = { name: module, [module]: Object.fromEntries(templated) };
      const play = { hosts, gather_facts: false, become: become || undefined, tasks: [task] };
      const [playbook, extra] = [join(scratch, "play.yml"), join(scratch, "variables.yml")];
      await Promise.all([writeFile(playbook, JSON.stringify([play])), writeFile(extra, variables)]);
      // Ansible looks for these beside the playbook, and an ad hoc run should see the project's.
      for (const name of ["group_vars", "host_vars"])
        await symlink(join(this.settings.folder, name), join(scratch, name));
      return this.follow([`--extra-vars=@${extra}`, playbook], scratch, new Transcript(true));
    });
  }

  private async playbookArguments(
    { playbook, limit, tags, variables }: PlaybookRun,
    scratch: string,
  ): Promise<string[]> {
    const args = tags ? [`--tags=${tags.join(",")}`] : [];
    if (limit) {
      await writeFile(join(scratch, "limit"), limit.join("\n"));
      args.push(`--limit=@${join(scratch, "limit")}`);
    }
    if (variables) {
      await writeFile(join(scratch, "variables.yml"), await literalYaml(variables));
      args.push(`--extra-vars=@${join(scratch, "variables.yml")}`);
    }
    return [...args, resolve(this.settings.folder, playbook)];
  }

  private async follow(args: string[], scratch: string, transcript: Transcript): Promise<Transcript> {
    await writeFile(join(scratch, `${CALLBACK_NAME}.py`), CALLBACK_SOURCE);
    const plugins = [scratch, this.context.env.ANSIBLE_CALLBACK_PLUGINS].filter(Boolean).join(delimiter);
    const result = await this.run("ansible-playbook", args, {
      env: { ANSIBLE_STDOUT_CALLBACK: CALLBACK_NAME, ANSIBLE_CALLBACK_PLUGINS: plugins },
      onLines: (lines) => transcript.add(lines),
    });
    if (!transcript.recap || (result.exitCode !== 0 && !transcript.hasFailed)) transcript.error = reasonIn(result);
    return transcript;
  }

  async succeed(program: string, args: string[]): Promise<string> {
    const result = await this.run(program, args);
    if (result.exitCode !== 0) throw new LabError("upstream", `${program} failed: ${reasonIn(result)}`);
    return result.stdout;
  }

  private run(program: string, args: string[], options: ProgramOptions = {}): Promise<ProgramResult> {
    const { programFolder, inventory, folder } = this.settings;
    const command = programFolder ? join(programFolder, program) : program;
    return this.context.run(command, [...inventory.map((source) => `--inventory=${source}`), ...args], {
      ...options,
      cwd: folder,
      env: { ...FIXED_ENV, ...options.env },
    });
  }

  /** A folder that only this user can read, for the length of one run. */
  private async inScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
    await mkdir(this.context.stateDir, { recursive: true, mode: 0o700 });
    const scratch = await mkdtemp(join(this.context.stateDir, "run-"));
    return work(scratch).finally(() => rm(scratch, { recursive: true, force: true }));
  }
}

function parseInventory(output: string): Host[] {
  try {
    return inventorySchema.parse(JSON.parse(output));
  } catch {
    // The parser's own message would quote variables.
    throw new LabError("upstream", "ansible-inventory did not print the JSON that was expected");
  }
}

/** YAML in which every text is tagged `!unsafe`, which Ansible never evaluates. */
async function literalYaml(data: Record<string, unknown>): Promise<string> {
  const { Document, visit } = await import("yaml");
  const document = new Document(data);
  visit(document, {
    Scalar(key, node) {
      if (typeof node.value !== "string") return;
      node.type = "QUOTE_DOUBLE";
      // Ansible reads a tagged "1.10" or "no" as a number or a flag, so the tag goes only where a template could start.
      if (key !== "key" && /[{}#]/.test(node.value)) node.tag = "!unsafe";
    },
  });
  return document.toString({ lineWidth: 0 });
}
