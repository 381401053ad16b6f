import type * as z from "zod";
import type { Answer } from "../answer/answer.js";
import type { StandIn } from "../demo/serve.js";
import type { Http, HttpOptions } from "../upstream/http.js";
import type { RunProgram } from "../upstream/program.js";
import type { Check } from "./check.js";
import type { Facets, SshHost } from "./facets.js";
import type { Listeners } from "./listeners.js";
import type { LabView } from "./steps.js";
import type { Tool, ToolContext } from "./tool.js";

export type Environment = Record<string, string | undefined>;

/** What core lends a plugin to build its client from. */
export interface ConnectContext {
  /** The instance's name, where the settings give one. */
  name?: string;
  env: Environment;
  /** Aborts when the server stops. */
  closing: AbortSignal;
  /** A private folder for this instance's own files. It may not exist yet. */
  stateDir: string;
  http(options: HttpOptions): Http;
  run: RunProgram;
  /** Masks credentials that are not among the settings, such as a kubeconfig's, in every answer from now on. */
  maskCredentials(values: (string | undefined)[]): void;
  /** What another system's `sshHosts` facet lists. Ask only for a system that the operator has named. */
  sshHostsOf(system: string): Promise<SshHost[]>;
}

export interface DemoContext {
  /** Serves a stand-in for the upstream on the loopback address until the server stops, and gives its URL. */
  serve(app: StandIn): Promise<string>;
  /** The file given with `--demo-data`. */
  dataFile?: string;
  /** Public names that a change has brought back, so that the stand-ins which watch them can agree. */
  repaired: Set<string>;
}

export interface Demo<Settings> {
  settings: Settings;
  /** Stands in for the programs that the plugin runs. */
  run?: RunProgram;
}

export interface Resource<Client> {
  uri: string;
  name: string;
  description: string;
  read(context: ToolContext<Client>): Promise<Answer>;
}

export interface Prompt {
  name: string;
  title: string;
  description: string;
  /** Each required argument's description, by its name. */
  arguments?: Record<string, string>;
  text(args: Record<string, string>): string;
}

/**
 * A tool that only the upstream knows of. Core puts `<system>_<instance>_` before its name and quotes its
 * description. Its `input` only describes it: it gets the arguments exactly as given, and checks them itself.
 */
export type DiscoveredTool<Client> = Tool<Client> & {
  /** For its signature: "path: string, edits?: {line: number}[]". */
  parameters: string;
  /** What the upstream says of the arguments. */
  notes?: string;
};

export interface Plugin<Schema extends z.ZodObject = z.ZodObject, Client = unknown> {
  /** Lower case with hyphens. It gives the prefix of tools and of environment variables. */
  id: string;
  title: string;
  /** Each key is a YAML key and an environment variable: `caFile` is also `<ID>_CA_FILE`. */
  settings: Schema;
  /** Settings found the way that the system's own CLI finds them. Any result turns the plugin on. */
  detect?(env: Environment, server: { isStandalone: boolean }): Partial<z.input<Schema>> | undefined;
  /** Settings that are command-line options too: `context` gives `--context`. */
  flags?: string[];
  /** The default of the `protected` setting: globs of target names that no plan may touch. */
  protected?: string[];
  /** Called on first use, and again after a failure. */
  connect(settings: z.output<Schema>, context: ConnectContext): Client | Promise<Client>;
  /** Where this instance points, for plans and the overview: "context prod". */
  where?(client: Client): string;
  tools: Tool<Client>[];
  /** Further tools, which `_find` and `_call` reach. Asked on every use, so it should cache. */
  discover?(context: ToolContext<Client> & { lab?: LabView }): Promise<DiscoveredTool<Client>[]>;
  /** Discovery makes no request and gives each tool's `input`, so `HOMELAB_TOOLS=all` lists those tools too. */
  listsDiscovered?: boolean;
  facets?: Facets<Client>;
  /** For `doctor` and `init`. Load it with `import()`. */
  check?(): Promise<Check<Client>>;
  resources?(settings: z.output<Schema>): Resource<Client>[];
  prompts?: Prompt[];
  /** Further prompts, asked for when a client lists them. */
  discoverPrompts?(context: ToolContext<Client> & { lab: LabView }): Promise<Prompt[]>;
  listeners?: Listeners<z.output<Schema>, Client>;
  /** It works only through other systems, so in an aggregator it is on only beside one. */
  isCompanion?: boolean;
  /** Its part of the demo lab. Load it with `import()`, so that real servers do not. */
  demo?(context: DemoContext): Promise<Demo<z.input<Schema>>>;
  /** The demo can be built from a `--demo-data` file. */
  takesDemoData?: boolean;
}

export function definePlugin<Schema extends z.ZodObject, Client>(plugin: Plugin<Schema, Client>): Plugin {
  return plugin as unknown as Plugin;
}

/** `home-assistant` gives `home_assistant`. */
export function prefixOf(plugin: Pick<Plugin, "id">): string {
  return plugin.id.replaceAll("-", "_");
}
