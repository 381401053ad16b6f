import { basename } from "node:path";
import {
  type Cached,
  cached,
  type ConnectContext,
  discoveredPrefixOf,
  hideSecrets,
  maskEnvSecrets,
} from "@homelab/mcp-core";
import { type CallResult, type Endpoint, RemoteServer, type RemoteTool } from "@homelab/remote-mcp";
import { classOf, type ToolClass, unmatchedGlobs } from "./classes.js";
import type { Settings } from "./settings.js";

export interface Classified {
  remote: RemoteTool;
  /** The server's name for it, in the characters that a tool's name may have. */
  name: string;
  kind: Exclude<ToolClass, "hidden">;
}

export interface Listing {
  tools: Classified[];
  hiddenCount: number;
  unmatched: string[];
}

const LISTING_KEPT = 30_000;

/** One MCP server behind the gateway. */
export class Upstream {
  /** Its origin or program. A path, query or argument may hold a credential. */
  readonly where: string;
  readonly name?: string;
  readonly title: string;
  /** What core puts before its tools' names. */
  readonly prefix: string;
  readonly url?: URL;
  /** Tells two servers on one origin, or of one program, apart. Never shown. */
  readonly destination: unknown;
  private readonly server: RemoteServer;
  private readonly kept: Cached<RemoteTool[]>;
  private readonly variables: [name: string, value: string | undefined][];

  constructor(
    private readonly settings: Settings,
    lent: ConnectContext,
  ) {
    const { url, command = "", args, cwd, passEnv } = settings;
    this.url = url ? new URL(url) : undefined;
    this.where = this.url?.origin ?? basename(command);
    this.name = lent.name;
    this.prefix = discoveredPrefixOf({ id: "gateway" }, lent.name);
    this.title = `MCP server ${lent.name ?? this.where}`;
    this.destination = [url, command, args, cwd];
    const passed = Object.fromEntries(passEnv.map((name) => [name, lent.env[name]]));
    const env = { ...passed, ...settings.env, ...settings.secretEnv };
    this.variables = [...Object.entries(env), ...(this.url?.searchParams ?? [])];
    lent.maskCredentials(secretsAmong(args));
    const endpoint = this.url ? this.overHttp(this.url, lent) : { command, args, cwd, env };
    this.server = new RemoteServer(this.title, endpoint, lent.closing);
    this.kept = cached(lent.closing, LISTING_KEPT, () => this.server.tools());
  }

  /** `isFresh` asks the server, and so shows that it answers now. */
  async listing({ isFresh = false } = {}): Promise<Listing> {
    maskEnvSecrets(this.variables);
    if (isFresh) this.kept.forget();
    const all = await this.kept();
    const tools = all.flatMap((remote): Classified[] => {
      const kind = classOf(remote.name, this.settings);
      return kind === "hidden" ? [] : [{ remote, kind, name: remote.name.replace(/[^\w.-]/g, "_").slice(0, 128) }];
    });
    const names = all.map(({ name }) => name);
    return { tools, hiddenCount: all.length - tools.length, unmatched: unmatchedGlobs(names, this.settings) };
  }

  call({ remote, kind }: Classified, args: Record<string, unknown>): Promise<CallResult> {
    maskEnvSecrets(this.variables);
    return this.server.call(remote, args, { isRead: kind === "read" });
  }

  private overHttp(url: URL, { http }: ConnectContext): Endpoint {
    const root = new URL("/", url);
    return {
      url: new URL(url.pathname + url.search, url.origin),
      http: http({ ...this.settings, url: root.href, name: this.title }),
    };
  }
}

/** The values of such as `--token x` and `--api-key=x`. */
function secretsAmong(args: string[]): string[] {
  const shown = hideSecrets(["program", ...args]).slice(1);
  return args.filter((arg, index) => arg !== shown[index]).map((arg) => arg.replace(/^[\w-]+=(?!=*$)/, ""));
}
