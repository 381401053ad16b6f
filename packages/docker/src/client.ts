import { isIP } from "node:net";
import {
  type Cached,
  cached,
  type ConnectContext,
  type Http,
  type HttpRequest,
  isLabError,
  splitLines,
  toolsFor,
  urlPath,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { ContainerSummary, Details, DiskUsage, Image, Info, Network, Version, Volume } from "./api.js";
import { resolveEndpoint } from "./connection/endpoint.js";
import { ownContainerIds } from "./connection/self.js";
import { openTransport } from "./connection/transport.js";
import { type Container, toContainer } from "./container.js";
import { maskOwnSecrets } from "./secrets.js";
import type { Settings } from "./settings.js";

/** Later versions reshape the answer of /system/df. */
const NEWEST_KNOWN_MINOR = 51;
/** An engine can be upgraded under a running server. */
const ENGINE_FACTS_LAST = 60_000;

const versionSchema = z.object({
  Version: z.string(),
  ApiVersion: z.string().regex(/^1\.\d+$/),
  MinAPIVersion: z.string().optional(),
  Components: z.array(z.object({ Name: z.string() })).optional(),
});

export interface Machine extends Info {
  /** Milliseconds by which the engine's clock is ahead of ours. */
  clockOffset: number;
}

export class DockerClient {
  readonly label: string;
  /** The address and the name by which the engine's machine is reached, where they are known. */
  readonly address?: string;
  readonly remoteName?: string;
  readonly version: Cached<Version>;
  readonly machine: Cached<Machine>;
  private readonly http: Http;
  private readonly ownIds: string[];

  constructor(
    settings: Settings,
    readonly context: ConnectContext,
  ) {
    const { url, agent, label, remoteHost = "" } = openTransport(resolveEndpoint(settings, context.env), context.env);
    this.label = label;
    this.address = settings.address ?? (isIP(remoteHost) ? remoteHost : undefined);
    this.remoteName = remoteHost && !isIP(remoteHost) ? remoteHost : undefined;
    this.http = context.http({ url, agent, name: `Docker at ${label}` });
    this.ownIds = ownContainerIds(context.env);
    this.version = cached(context.closing, ENGINE_FACTS_LAST, () =>
      this.http.json("/version", { schema: versionSchema }),
    );
    this.machine = cached(context.closing, ENGINE_FACTS_LAST, async () => {
      const info = await this.json<Info>("/info");
      return { ...info, clockOffset: Date.parse(info.SystemTime) - Date.now() || 0 };
    });
  }

  async json<T>(path: string, request?: Omit<HttpRequest, "accept">): Promise<T> {
    return this.http.json<T>(await this.versioned(path), request);
  }

  async stream(path: string, request?: HttpRequest): Promise<AsyncIterable<Buffer>> {
    return (await this.http.stream(await this.versioned(path), request)).body;
  }

  /** A stream of one JSON document a line. */
  async *documents<T>(path: string, request?: HttpRequest): AsyncGenerator<T> {
    for await (const lines of splitLines(await this.stream(path, request), Infinity)) {
      for (const line of lines) if (line.trim()) yield JSON.parse(line);
    }
  }

  /** A change whose answer has no body. 304 means that it was already so. */
  async send(method: "POST" | "DELETE", path: string, request?: HttpRequest): Promise<void> {
    await this.http.text(await this.versioned(path), { ...request, method, accept: [304] });
  }

  async containers(): Promise<Container[]> {
    const summaries = await this.json<ContainerSummary[] | null>("/containers/json", { query: { all: true } });
    return (summaries ?? []).map(toContainer).sort((a, b) => a.name.localeCompare(b.name));
  }

  /** From here on, the container's own secrets are masked in this call's answer. */
  async inspect(id: string): Promise<Details> {
    const details = await this.json<Details>(urlPath`/containers/${id}/json`);
    maskOwnSecrets(details.Config);
    return details;
  }

  image(reference: string): Promise<Image> {
    return this.json(urlPath`/images/${reference}/json`);
  }

  async volumes(): Promise<Volume[]> {
    return (await this.json<{ Volumes: Volume[] | null }>("/volumes")).Volumes ?? [];
  }

  networks(): Promise<Network[]> {
    return this.json("/networks");
  }

  /** Engines before API 1.42 ignore `type` and measure everything. */
  diskUsage(type?: "container" | "image" | "volume" | "build-cache"): Promise<DiskUsage> {
    return this.json("/system/df", { query: { type } });
  }

  async isPodman(): Promise<boolean> {
    return (await this.version()).Components?.some(({ Name }) => Name.includes("Podman")) ?? false;
  }

  /** Containers in one network namespace share the signs of identity, so all of them count. */
  isSelf({ id, networkMode }: Container): boolean {
    return this.ownIds.some((own) => id.startsWith(own) || networkMode.startsWith(`container:${own}`));
  }

  private async versioned(path: string): Promise<string> {
    const { ApiVersion, MinAPIVersion } = await this.version();
    const minorOf = (version = ""): number => Number(version.split(".")[1]) || 0;
    return `/v1.${Math.max(minorOf(MinAPIVersion), Math.min(minorOf(ApiVersion), NEWEST_KNOWN_MINOR))}${path}`;
  }
}

/** For `catch`: something that was listed a moment ago can be gone. */
export function ignoreMissing(error: unknown): undefined {
  if (!isLabError(error, "not-found")) throw error;
}

const tools = toolsFor<DockerClient>();
export const readTool: typeof tools.readTool = tools.readTool;
export const changeTool: typeof tools.changeTool = tools.changeTool;
