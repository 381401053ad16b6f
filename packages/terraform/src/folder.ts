import { basename } from "node:path";
import {
  cached,
  type Cached,
  type ConnectContext,
  LabError,
  maskEnvSecrets,
  type ProgramOptions,
  type ProgramResult,
  quote,
} from "@homelab/mcp-core";
import * as z from "zod";
import { Events } from "./events.js";
import { type PlanData, planSchema } from "./model/plan.js";
import { Secrets } from "./model/secrets.js";
import { type State, stateSchema } from "./model/state.js";
import type { Settings } from "./settings.js";

const FIVE_MINUTES = 300_000;
const NEEDS_INIT = /(?:terraform|tofu) init\b|initialization required/i;
const versionSchema = z.object({ lineage: z.string().optional(), serial: z.number().optional() });

const FIXED_ENV = {
  TF_IN_AUTOMATION: "1",
  TF_INPUT: "0",
  CHECKPOINT_DISABLE: "1",
  // A debug log would put a provider's requests, secrets and all, in the error output.
  TF_LOG: undefined,
};

/** One listed root module. */
export class Folder {
  readonly name: string;
  readonly ref: string;
  /** For facets: reading the state starts every provider, and may ask a remote backend. */
  readonly recentState: Cached<State>;

  constructor(
    readonly path: string,
    private readonly settings: Settings,
    private readonly context: ConnectContext,
  ) {
    this.name = basename(path);
    this.ref = `terraform:folder/${this.name}`;
    this.recentState = cached(context.closing, FIVE_MINUTES, () => this.state());
  }

  state(): Promise<State> {
    return this.readJson(["show", "-json", "-no-color"], stateSchema);
  }

  /** Differs after every write to the state, and between workspaces. */
  stateVersion(): Promise<unknown> {
    return this.readJson(["state", "pull", "-no-color"], versionSchema);
  }

  /** Takes no lock, so that a cancelled plan leaves none. Applying takes one, and refuses a plan that is out of date. */
  async savePlan(file: string, { refreshOnly = false } = {}): Promise<void> {
    const mode = refreshOnly ? ["-refresh-only"] : [];
    const { result, events } = await this.follow(["plan", "-json", "-lock=false", ...mode, `-out=${file}`]);
    if (result.exitCode === 0) return;
    // A provider's error may quote a secret that the state knows, if the state can be read at all.
    await this.state().then(Secrets.inState, () => {});
    throw this.failure("plan", result, events);
  }

  readPlan(file: string): Promise<PlanData> {
    return this.readJson(["show", "-json", "-no-color", file], planSchema);
  }

  async apply(file: string): Promise<{ result: ProgramResult; events: Events }> {
    return this.follow(["apply", "-json", file]).finally(this.recentState.forget);
  }

  failure(command: string, { stderr, exitCode }: ProgramResult, events?: Events): LabError {
    const errors = events?.errorLines() ?? [];
    const lastError = stderr.slice(Math.max(stderr.lastIndexOf("Error: "), 0)).trim();
    const words = lastError.startsWith("Error: ") ? lastError : lastError.split("\n").at(-1);
    const reason = errors.length > 0 ? errors.join("; ") : quote(words || `exit ${exitCode}`, 400);
    const program = basename(this.settings.program);
    const needsInit = NEEDS_INIT.test(reason) || (errors.length === 0 && NEEDS_INIT.test(lastError));
    return new LabError("upstream", `${program} ${command} failed in ${this.name}: ${reason}`, {
      fix: needsInit ? `The operator must run \`${program} init\` in ${this.path}.` : undefined,
    });
  }

  private async follow(args: string[]): Promise<{ result: ProgramResult; events: Events }> {
    const events = new Events();
    return { result: await this.run(args, { onLines: (lines) => events.add(lines) }), events };
  }

  private async readJson<T>(args: string[], schema: z.ZodType<T>): Promise<T> {
    const [command = ""] = args;
    const result = await this.run(args);
    if (result.exitCode !== 0) throw this.failure(command, result);
    try {
      // An empty state is pulled as nothing at all.
      return schema.parse(JSON.parse(result.stdout.trim() || (command === "state" ? "{}" : "")));
    } catch {
      // The parser's own message would quote the state.
      throw new LabError("upstream", `The output of ${command} in ${this.name} is too large, or not the expected JSON`);
    }
  }

  run(args: string[], options: ProgramOptions = {}): Promise<ProgramResult> {
    // Providers take their credentials from the server's environment too.
    maskEnvSecrets(Object.entries(this.context.env).filter(([name]) => name !== "PWD"));
    const env = { ...this.settings.env, ...FIXED_ENV };
    return this.context.run(this.settings.program, args, { ...options, cwd: this.path, env });
  }
}
